"""What each line is about, as the sum of its telling words' vectors."""

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.arrays import Floats, Longs, runs
from verseloom.guides.builtin import builtin
from verseloom.guides.choice import is_english
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.meanings import unit
from verseloom.search.cento.lines import Lines

_Rows = NDArray[np.float32]
_WIDTH = 128


class Vectors:
    """Word vectors: in English the built-in guide's. Elsewhere random, so only equal words are alike."""

    def __init__(self, index: IndexedCorpus) -> None:
        self._tokens, self._lines, vocabulary = (
            index.corpus.tokens,
            index.derive(Lines),
            index.corpus.vocabulary,
        )
        if index.derive(is_english):
            vectors = builtin().directions(vocabulary)
        else:
            vectors = unit(np.random.default_rng(0).standard_normal((len(vocabulary), _WIDTH), np.float32))
        self._vectors: _Rows = vectors * index.is_telling[:, None]
        self.weights = np.sqrt(self._lines.total(np.asarray(self._vectors.any(1))[self._tokens]) + 1)
        """Per line: about the length of its sum."""

    def of_words(self, ids: Longs) -> _Rows:
        return unit(self._vectors[ids].sum(0))

    def of_lines(self, lines: Longs) -> _Rows:
        starts = self._lines.starts[lines]
        sizes = self._lines.stops[lines] - starts
        return unit(np.add.reduceat(self._vectors[self._tokens[runs(starts, sizes)]], sizes.cumsum() - sizes))

    def likeness(self, vector: _Rows) -> Floats:
        """Each line's likeness to a unit vector."""
        return np.asarray(
            self._lines.total((self._vectors @ vector).astype(float)[self._tokens]) / self.weights
        )
