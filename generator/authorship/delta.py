"""Delta: distances between the standardised rates of the commonest words."""

from collections import Counter
from collections.abc import Sequence
from itertools import filterfalse

import numpy as np

from verseloom.authorship.works import Passage, Work, count_authors, folded
from verseloom.corpora.arrays import Floats
from verseloom.corpora.marks import KINDS


class WordRates:
    """The rates of the commonest words, in standard deviations from their mean over the works."""

    def __init__(self, works: Sequence[Passage], words: int) -> None:
        tallies = list(map(_tally, works))
        total: Counter[str] = Counter()
        for tally in tallies:
            total.update(tally)
        self.words = [word for word, _ in total.most_common(words)]
        self._columns = {word: column for column, word in enumerate(self.words)}
        self.raw = rates = self._rates(tallies)
        """For each work and word, the word's share of the work's words."""
        self._means = rates.mean(axis=0)
        # A few works can agree on a rate by chance, so no word is held steadier than sampling allows.
        chance = np.sqrt(self._means * len(works) / max(total.total(), 1))
        self._deviations = np.maximum(rates.std(axis=0), chance)
        self.works: Floats = (rates - self._means) / self._deviations

    def of(self, passages: Sequence[Passage]) -> Floats:
        standard: Floats = (self._rates(list(map(_tally, passages))) - self._means) / self._deviations
        return standard

    def _rates(self, tallies: Sequence[Counter[str]]) -> Floats:
        rates = np.zeros((len(tallies), len(self._columns)))
        for row, tally in zip(rates, tallies, strict=True):
            shared = tally.keys() & self._columns.keys()
            row[list(map(self._columns.__getitem__, shared))] = list(map(tally.__getitem__, shared))
            row /= max(tally.total(), 1)
        return rates


class _Delta:
    def __init__(self, works: Sequence[Work], words: int) -> None:
        self._rates = WordRates([work.passage for work in works], words)
        authors = np.array([work.author for work in works])
        self._profiles = np.array(
            [self._rates.works[authors == author].mean(axis=0) for author in range(count_authors(works))]
        )


class BurrowsDelta(_Delta):
    """Burrows (2002): the mean absolute difference from an author's mean. The score is its negative."""

    def __init__(self, works: Sequence[Work], words: int = 500) -> None:
        super().__init__(works, words)

    def scores(self, passages: Sequence[Passage]) -> Floats:
        rates = self._rates.of(passages)
        distances = [np.abs(rates - profile).sum(axis=1) for profile in self._profiles]
        scores: Floats = np.array(distances).T / -max(rates.shape[1], 1)
        return scores


class CosineDelta(_Delta):
    """Smith and Aldridge (2011): the cosine of the angle to an author's mean."""

    def __init__(self, works: Sequence[Work], words: int = 5000) -> None:
        super().__init__(works, words)

    def scores(self, passages: Sequence[Passage]) -> Floats:
        return unit_rows(self._rates.of(passages)) @ unit_rows(self._profiles).T


def unit_rows(matrix: Floats) -> Floats:
    scaled: Floats = matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-12)
    return scaled


def _tally(passage: Passage) -> Counter[str]:
    return Counter(map(folded, filterfalse(KINDS.__contains__, passage)))
