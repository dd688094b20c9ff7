"""Looks ahead by growing text backwards from the anchors.

From each occurrence of an anchor, the corpus's own run is followed leftwards for as long as it fits the
measure. A table then says, for each word and slot, how likely a text is to cross over onto such a run. So a
line grows from both of its ends and meets at a crossover, and its last words are a writer's own.

The tables know the measure and the barred tokens, and nothing of the other rules. They only steer.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verseloom.constraints.forms.measures import Hearing, Measure
from verseloom.corpora.arrays import Flags, Floats, Longs
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.suffixes import Ints
from verseloom.search.sieve import allowed_by
from verseloom.search.steps import MARK, Steps

HOPELESS = -24.0
"""The outlook where no way is known. It is finite, since the tables do not know every way."""
_HUBS = 300
"""So many of the commonest tokens have a column, or hub, of their own. Others share one by kind."""
_RUN = 7
"""The tokens of a run that are looked along."""
_MOST_OCCURRENCES = 1500
_MOST_WEIGHED, _MOST_PAIRS = 60_000, 500_000
"""Larger corpora are sampled evenly, down to so many occurrences and so many pairs of tokens."""
_ALONG, _ACROSS = 0.7, 0.35
"""Each word on the way to an anchor multiplies its chance by this: along a run, and across a seam."""


class Goal(NamedTuple):
    """An anchor, with the tables that say how to reach it."""

    holds: Callable[[Longs], Flags] | None
    """Which of some positions are the anchor's occurrences. None if it has none."""
    values: NDArray[np.float32] | None
    """Per position of the corpus: the logarithm of how good it is to end there. None if all are alike."""
    table: Floats
    """By state and hub: the outlook of crossing over there."""
    approaches: Longs
    """Sorted codes of a state and a rank. From that state, the run after that rank leads to the anchor."""


class Lookahead:
    """The tables of one measure, over the tokens that a sieve allows."""

    kept = 16
    """`IndexedCorpus.derive` caches so many of these."""

    def __init__(
        self, index: IndexedCorpus, measure: Measure, ear: Hearing | None, sieve: bytes, given: frozenset[str]
    ) -> None:
        """`given` has the words that the user may set down, and that the corpus lacks."""
        self._index, self._tokens = index, index.corpus.tokens
        self.steps = Steps(index, measure, ear, allowed_by(index, sieve), given)
        self._kind, self._steps, self._is_whole = self.steps.kind, self.steps.table, self.steps.is_whole
        common = np.argsort(-index.uses, kind="stable")[:_HUBS]
        self._hub = self._kind + len(common)
        self._hub[common] = np.arange(len(common))
        self._hub_kinds = np.concatenate([self._kind[common], np.arange(self._steps.shape[1])])
        stride, count = len(self._tokens) // _MOST_PAIRS + 1, len(self._hub_kinds)
        codes = self._hub[self._tokens[:-1:stride]] * count + self._hub[self._tokens[1::stride]]
        pairs = stride * np.bincount(codes, minlength=count * count).reshape(count, count)
        self._hub_uses = np.maximum(pairs.sum(1), 1)
        self._following = (pairs / self._hub_uses[:, None]).T.astype(np.float32)

    def step(self, states: Longs, ids: Ints) -> Longs:
        return self._steps[states, self._kind[ids]]

    def goal_at(self, positions: Ints, values: NDArray[np.float32] | None) -> Goal:
        """The goal of ending the measure on the token at one of these positions."""
        ordered = np.sort(positions)

        def holds(asked: Longs) -> Flags:
            return np.asarray(ordered.take(ordered.searchsorted(asked), mode="clip") == asked)

        return Goal(holds if len(positions) else None, values, *self._tables(positions, 1, values))

    def goal_on(self, words: frozenset[str] | None, values: NDArray[np.float32] | None) -> Goal:
        """The goal of ending it on one of these words, or on any. Large corpora are sampled."""
        index = self._index
        if words is None:
            every = len(index.words.positions) // _MOST_WEIGHED + 1
            is_anchor, positions = index.is_word, index.words.positions[::every]
        else:
            places, every = index.words.sample(sorted(words), _MOST_WEIGHED)
            is_anchor, positions = index.listed(words), index.words.positions[places]
        holds = (lambda asked: is_anchor[self._tokens[asked]]) if len(positions) else None
        return Goal(holds, values, *self._tables(positions, every, values))

    def _tables(
        self, positions: Ints, every: int, values: NDArray[np.float32] | None
    ) -> tuple[Floats, Longs]:
        """A goal's table and approaches, from one in `every` of the anchor's occurrences."""
        chances = np.ones(len(positions)) if values is None else np.exp(values[positions].astype(float))
        worthy = np.flatnonzero(chances >= chances.max(initial=0) / 20)
        stride = len(worthy) // _MOST_OCCURRENCES + 1
        ends, chances = positions[worthy[::stride]], every * stride * chances[worthy[::stride]]
        states, hubs = len(self._steps), len(self._hub_kinds)
        table, approaches = np.zeros(states * hubs), []
        fits, rows = np.tile(self._is_whole, (len(ends), 1)), states * np.arange(len(ends))[:, None]
        for length in range(_RUN):
            at = np.maximum(ends - length, 1)
            fits = fits.take(rows + self._steps.T[self._kind[self._tokens[at]]])
            runs, starts = np.nonzero(fits)
            before = at[runs] - 1
            cells = starts * hubs + self._hub[self._tokens[before]]
            table += np.bincount(cells, chances[runs] * _ALONG**length, len(table))
            approaches.append(starts * len(self._tokens) + self._index.tokens.ranks[before])
        chance = (table.reshape(states, hubs) / self._hub_uses).astype(np.float32)
        self._add_seams(chance)
        outlook = np.log(np.maximum(chance, np.exp(HOPELESS)))
        return outlook, np.sort(np.concatenate(approaches))

    def _add_seams(self, chance: NDArray[np.float32]) -> None:
        """To each state and hub's chance, add that of getting there by way of further seams."""
        hubs = len(self._hub_kinds)
        marks = np.flatnonzero(self._hub_kinds == MARK)
        for layer in self.steps.layers:
            onward = chance[self._steps[layer][:, self._hub_kinds], np.arange(hubs)] * (
                self._hub_kinds != MARK
            )
            by_word = chance[layer] + _ACROSS * onward @ self._following
            # Twice, for a stop and the boundary after it.
            by_mark = by_word + _ACROSS * by_word[:, marks] @ self._following[marks]
            chance[layer] = np.minimum(by_word + _ACROSS * by_mark[:, marks] @ self._following[marks], 1)

    def outlook(self, goal: Goal, states: Longs, positions: Longs, room: Longs) -> Floats:
        """The best outlook from taking the token at each position, and up to `room` more after it."""
        along = np.arange(_RUN)[:, None]
        window = np.minimum(positions + along, len(self._tokens) - 1)
        ids = self._tokens[window]
        reached = self._kind[ids]
        for row in reached:
            row[:] = states = self._steps[states, row]
        outlook = goal.table[reached, self._hub[ids]]
        if goal.holds:
            whole = np.flatnonzero(self._is_whole[reached])
            ends = window.take(whole)
            is_anchor = goal.holds(ends)
            outlook.put(whole[is_anchor], 0 if goal.values is None else goal.values[ends[is_anchor]])
        best: Floats = np.where(along <= room, outlook + along * np.log(_ALONG), HOPELESS).max(0)
        return best
