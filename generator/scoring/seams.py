"""A seam should join passages that share tokens, and are alike in their clauses and nearby words."""

from typing import Any, NamedTuple

import numpy as np

from verseloom.corpora.arrays import Floats
from verseloom.index.classes import CLASSES
from verseloom.index.clauses import COSTS, clause_states
from verseloom.index.indexed import IndexedCorpus
from verseloom.scoring.term import Options, Term

_BY_LENGTH = (7.0, 2.6, 1.0, 0.3, 0.1, 0.0)
"""The cost of a seam at which 0, 1, 2, 3, 4 and more tokens are shared."""
_DEAREST = 30.0
"""The most that a seam can cost, so that one which a rule needs stays within reach."""
_STOCK, _TELLING = 1.5, 16.0
"""Sharing a stock phrase says little about two passages, so it adds up to `_STOCK` to the cost.

That falls to nothing as the surprise of the shared tokens rises to `_TELLING` nats.
"""
_NEXT_WORD, _SKIPPED_WORD = 1.4, 0.4
"""For wholly different classes of word beside the shared run, and one word further."""


class _Tables(NamedTuple):
    """What a seam's cost is worked out from, as arrays or as memory views."""

    states: Any
    """For each gap, the state of its clause, as bits."""
    differences: Any
    """The cost of each set of bits in which two states differ."""
    classes: Any
    """For each position, the class of its word."""
    distances: Any
    """How unlike two classes are, at `first * CLASSES + second`."""
    information: Any
    """For each gap, the surprise of all the tokens before it."""
    by_length: Any


class Judge:
    """Gives the cost of seams. Many at once use arrays, and one uses memory views, which index faster."""

    def __init__(self, index: IndexedCorpus) -> None:
        corpus, classes = index.corpus, index.classes
        distances = np.zeros((CLASSES, CLASSES))
        distances[: len(classes.distances), : len(classes.distances)] = classes.distances
        differences = np.zeros(1)
        for cost in COSTS.values():
            differences = np.concatenate([differences, differences + cost])
        self._arrays = _Tables(
            clause_states(index),
            differences,
            index.tables.get(
                "classes", lambda: np.append(classes.of_token[corpus.tokens], [0] * 2).astype(np.int16)
            ),
            distances.ravel(),
            index.tables.get("information", lambda: np.append(0, np.cumsum(index.surprise[corpus.tokens]))),
            np.array(_BY_LENGTH),
        )
        self._usual = float(self._arrays.information[-1]) / len(corpus.tokens)
        self._views = _Tables(*(array.data for array in self._arrays))

    def least(self, shared: int) -> float:
        """The least that a seam with so many shared tokens can cost."""
        return _BY_LENGTH[min(shared, len(_BY_LENGTH) - 1)]

    def richness(self, start: int, size: int) -> float:
        """By how many nats each token of a run is rarer than the usual one."""
        information = self._views.information
        start = min(max(start, 0), len(information) - 1)
        stop = min(start + size, len(information) - 1)
        return float((information[stop] - information[start]) / size - self._usual)

    def passes(self, own: int, peer: int, shared: int, most: float) -> bool:
        """Does one seam cost at most `most`?

        Its clauses are tested first, as most seams fail on those alone.
        """
        states, differences = self._views.states, self._views.differences
        if differences[states[own] ^ states[peer]] + self.least(shared) > most:
            return False
        return bool(_cost(own, peer, min(shared, len(_BY_LENGTH) - 1), self._views) <= most)

    def of_many(self, own: Any, peers: Any, shared: Any) -> Floats:
        """The cost of each seam from a gap in `own` to its peer."""
        return np.asarray(_cost(own, peers, np.minimum(shared, len(_BY_LENGTH) - 1), self._arrays))


def _cost(own: Any, peer: Any, shared: Any, tables: _Tables) -> Any:
    """The cost of going on from the gap `peer` in place of `own`, after `shared` equal tokens.

    It takes numbers and arrays alike, so the lesser of two values is written with `abs`.
    """
    states, differences, classes, distances, information, by_length = tables
    ours, theirs = own - shared, peer - shared
    before = _NEXT_WORD * distances[classes[ours - 1] * CLASSES + classes[theirs - 1]]
    before += _SKIPPED_WORD * distances[classes[ours - 2] * CLASSES + classes[theirs - 2]]
    after = _NEXT_WORD * distances[classes[own] * CLASSES + classes[peer]]
    after += _SKIPPED_WORD * distances[classes[own + 1] * CLASSES + classes[peer + 1]]
    # Either side is enough to show that the shared words play one part in both passages.
    unlike = (before + after - abs(before - after)) / 2
    stock = 1 - (information[peer] - information[theirs]) / _TELLING
    return (
        by_length[shared]
        + _STOCK * (stock + abs(stock)) / 2
        + unlike
        + differences[states[own] ^ states[peer]]
    )


class Seams(Term):
    is_of_places = True

    def __init__(self, index: IndexedCorpus, orders: range, weight: float) -> None:
        self.weight = weight
        self._judge = index.derive(Judge)
        self._most = max(orders[-1] - 1, 1)

    def score(self, options: Options) -> Floats:
        own = np.array([draft.gap for draft in options.drafts])[options.rows]
        shared = np.minimum(options.shared, np.minimum(options.positions, self._most))
        # A text may open as any sentence does, and has nothing yet to be compared with.
        is_first = np.array([not draft.pieces for draft in options.drafts])[options.rows]
        own = np.where(is_first, np.where(shared > 0, options.positions, 1), own)
        costs = self._judge.of_many(own, options.positions, shared)
        return np.asarray(
            -np.minimum(self.weight * costs, _DEAREST) * (options.is_seam & ~(is_first & (shared > 0)))
        )
