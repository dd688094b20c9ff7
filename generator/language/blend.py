"""Following a corpus's weights: each part has its own model, and a probability is their weighted mean."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

import numpy as np

from verseloom.corpora.arrays import Floats, Longs
from verseloom.index.indexed import IndexedCorpus
from verseloom.language.estimator import Estimator, Method

Shares = tuple[tuple[int, float], ...]
"""Each part's first position, with its share. Empty if the corpus has no weights."""


class Blend:
    """The weighted mean of the parts' models, leaving out any that has no distribution for a context."""

    def __init__(self, index: IndexedCorpus, shares: Shares, method: Method) -> None:
        parts = index.derive(_parts, tuple(start for start, _ in shares)) if shares else [index]
        self._estimators = [part.derive(Estimator, method) for part in parts]
        self._shares = [share for _, share in shares]

    def following(self, context: list[int]) -> Floats:
        """Every outcome's probability after a context that is shorter than the order."""
        return self._mean(each.following(context) for each in self._estimators)

    def probabilities(self, context: list[int], ids: Longs, lengths: Longs) -> Floats:
        """Each token's probability, for texts that lie end to end in `ids` and each follow `context`."""
        return self._mean(each.probabilities(context, ids, lengths) for each in self._estimators)

    def _mean(self, estimates: Iterable[Floats]) -> Floats:
        if not self._shares:
            [only] = estimates
            return np.fmax(only, 0)
        total = weight = np.zeros(1)
        for share, estimate in zip(self._shares, estimates, strict=True):
            total = total + share * np.fmax(estimate, 0)
            weight = weight + share * ~np.isnan(estimate)
        return total / np.where(weight, weight, 1)


def _parts(index: IndexedCorpus, starts: tuple[int, ...]) -> list[IndexedCorpus]:
    """An index for each part, from the boundary before it to its last. All keep the whole vocabulary."""
    corpus, parts = index.corpus, []
    for start, stop in pairwise([*starts, len(corpus.tokens)]):
        span = slice(start - 1, stop)
        part = replace(
            corpus,
            tokens=corpus.tokens[span],
            line_starts=corpus.line_starts[span],
            stanza_starts=corpus.stanza_starts[span],
            nesting=corpus.nesting[span],
            line_numbers=corpus.line_numbers[span],
            source_starts=(corpus.source_starts - span.start).clip(1, stop - start),
        )
        parts.append(IndexedCorpus(part))
    return parts
