"""Word classes, learnt from the small words and marks that stand on each side of a word."""

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.corpus import Corpus
from verseloom.index.suffixes import Ints

CLASSES = 32
_NEIGHBOURS = 48
"""Only so many of the commonest tokens count as neighbours."""
_LEARNT_FROM = 1500
_ROUNDS = 6
_ENDING_WEIGHT = 3
"""A word counts as seen this often more, in the company that words with its ending keep."""
_SCALE = 64

Floats = NDArray[np.float32]


class WordClasses:
    """k-means on the Hellinger distance, after Schütze (1995), "Distributional part-of-speech tagging"."""

    def __init__(self, corpus: Corpus) -> None:
        uses = np.bincount(corpus.tokens, minlength=len(corpus.vocabulary))
        commonest = np.argsort(-uses, kind="stable")
        company = _company(corpus.tokens, commonest)
        company += _ENDING_WEIGHT * _company_of_endings(corpus, company)
        self.vectors: Floats = _rounded(np.sqrt(company))
        """Per token. Alike words have a large dot product."""
        centres = _centres(self.vectors[commonest[: min(_LEARNT_FROM, np.count_nonzero(uses))]])
        self.of_token: NDArray[np.uint8] = (self.vectors @ centres.T).argmax(1).astype(np.uint8)
        self.distances: Floats = np.clip(1 - centres @ centres.T / _SCALE**2, 0, 1)
        """Between classes, from 0 to 1."""


def _company(tokens: Ints, commonest: NDArray[np.intp]) -> Floats:
    """How often each common token stands before each token, and how often after."""
    size, width = len(commonest), _NEIGHBOURS + 1
    columns = np.full(size, _NEIGHBOURS, np.int32)
    columns[commonest[:_NEIGHBOURS]] = np.arange(min(_NEIGHBOURS, size))
    neighbours, rows = columns[tokens], tokens.astype(np.intp) * width
    sides = (rows[1:] + neighbours[:-1], rows[:-1] + neighbours[1:])
    counts = [np.bincount(side, minlength=size * width).reshape(size, width) for side in sides]
    return np.concatenate(counts, axis=1, dtype=np.float32)


def _company_of_endings(corpus: Corpus, company: Floats) -> Floats:
    endings: dict[tuple[str, bool], int] = {}
    keys = [(token.text[-2:], token.text[:1].isupper()) for token in corpus.vocabulary]
    ending_of = np.array([endings.setdefault(key, len(endings)) for key in keys])
    shares = company / np.maximum(company.sum(1, keepdims=True) / 2, 1)
    order, sizes = np.argsort(ending_of, kind="stable"), np.bincount(ending_of)
    means = np.add.reduceat(shares[order], np.cumsum(sizes) - sizes) / sizes[:, None]
    return np.asarray(means[ending_of], np.float32)


def _rounded(vectors: Floats) -> Floats:
    """Whole numbers, so that a product is exact in whatever order a machine adds it up."""
    lengths = np.maximum(np.sqrt((vectors * vectors).sum(1, keepdims=True)), np.float32(1e-9))
    rounded: Floats = np.rint(vectors * (_SCALE / lengths))
    return rounded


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
