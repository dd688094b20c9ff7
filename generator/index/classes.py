"""Word classes, learnt from the small words and marks that stand on each side of a word."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.arrays import number
from verseloom.corpora.corpus import Corpus
from verseloom.index.suffixes import Ints
from verseloom.index.tables import Tables, table_property

CLASSES = 32
_NEIGHBOURS = 48
"""Only so many of the commonest tokens count as neighbours."""
_LEARNT_FROM = 1500
_ROUNDS = 6
_ENDING_WEIGHT = 3
"""Each word gets so many extra sightings, with the usual neighbours of words that end as it does."""
_SCALE = 64

Floats = NDArray[np.float32]


class WordClasses:
    """k-means on the Hellinger distance, after Schütze (1995), "Distributional part-of-speech tagging"."""

    def __init__(self, corpus: Corpus, uses: NDArray[np.int64], tables: Tables) -> None:
        self._corpus, self._uses, self.tables = corpus, uses, tables
        self._used = np.flatnonzero(uses)

    @table_property
    def of_token(self) -> NDArray[np.uint8]:
        return np.asarray((self._vectors @ self._centres.T).argmax(1).astype(np.uint8)[self._rows])

    @cached_property
    def distances(self) -> Floats:
        """Between classes, from 0 to 1."""
        return np.asarray(np.clip(1 - self._centres @ self._centres.T / _SCALE**2, 0, 1))

    @cached_property
    def _rows(self) -> Ints:
        """Per token id: its row of `_vectors`. Unused tokens have no row, and share a neighbour's."""
        return np.cumsum(self._uses > 0, dtype=np.int32) - 1

    @cached_property
    def _commonest(self) -> NDArray[np.intp]:
        return np.argsort(-self._uses[self._used], kind="stable")

    @cached_property
    def _vectors(self) -> Floats:
        company = _company(self._rows.take(self._corpus.tokens), self._commonest)
        company += _company_of_endings(
            [self._corpus.vocabulary[id_].text for id_ in self._used.tolist()], company
        )
        return _rounded(np.sqrt(company, out=company))

    @table_property
    def _centres(self) -> Floats:
        return _centres(self._vectors[self._commonest[:_LEARNT_FROM]])

    def most_like(self, id_: int, count: int) -> list[int]:
        """The tokens that keep most nearly the same company as one that the corpus uses."""
        likeness = self._vectors @ self._vectors[self._used.searchsorted(id_)]
        return [int(self._used[row]) for row in np.argsort(-likeness, kind="stable")[:count]]


def _company(tokens: Ints, commonest: NDArray[np.intp]) -> Floats:
    """How often each common token stands before each token, and how often after."""
    size, width = len(commonest), _NEIGHBOURS + 1
    columns = np.full(size, _NEIGHBOURS, np.int32)
    columns[commonest[:_NEIGHBOURS]] = np.arange(min(_NEIGHBOURS, size))
    neighbours, rows = columns.take(tokens), tokens.astype(np.intp) * (2 * width)
    counts = np.zeros(size * 2 * width, np.float32)
    np.add.at(counts, rows[1:] + neighbours[:-1], np.float32(1))
    np.add.at(counts, rows[:-1] + width + neighbours[1:], np.float32(1))
    return counts.reshape(size, 2 * width)


def _company_of_endings(texts: list[str], company: Floats) -> Floats:
    ending_of, _ = number([text[-2:] + "^" * text[:1].isupper() for text in texts], "")
    order, sizes = np.argsort(ending_of, kind="stable"), np.bincount(ending_of)
    shares = company[order]
    shares /= np.maximum(shares.sum(1, keepdims=True) / 2, 1)
    means = np.add.reduceat(shares, np.cumsum(sizes) - sizes) / sizes[:, None]
    return (_ENDING_WEIGHT * means.astype(np.float32))[ending_of]


def _rounded(vectors: Floats) -> Floats:
    """The vectors scaled and rounded in place. Products of whole numbers are the same on any machine."""
    lengths = np.maximum(np.sqrt((vectors * vectors).sum(1, keepdims=True)), np.float32(1e-9))
    vectors *= _SCALE / lengths
    return np.rint(vectors, out=vectors)


def _centres(vectors: Floats) -> Floats:
    # Begin with common words that are unlike each other.
    seeds, nearest = [0], vectors[:300] @ vectors[0]
    while len(seeds) < min(CLASSES, len(vectors)):
        seeds.append(int((nearest + 4 * np.arange(len(nearest))).argmin()))
        nearest = np.maximum(nearest, vectors[:300] @ vectors[seeds[-1]])
    centres = vectors[seeds]
    for _ in range(_ROUNDS):
        members = (vectors @ centres.T).argmax(1) == np.arange(len(centres))[:, None]
        centres = _rounded(members.astype(np.float32) @ vectors + centres)
    return centres
