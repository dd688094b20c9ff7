"""A cost for using the old words again. The guide liked them in this very place, and would repeat them."""

from collections.abc import Iterable

import numpy as np

from verseloom.corpora.arrays import Floats
from verseloom.index.indexed import IndexedCorpus
from verseloom.scoring.term import Options, Term

_COMMONEST = 4.5
"""In nats. A word with less surprise, such as "the", may always come again."""


class Afresh(Term):
    weight = 2.0

    def __init__(self, index: IndexedCorpus, words: Iterable[str]) -> None:
        self._index = index
        self._times = np.zeros(len(index.corpus.vocabulary))
        self.shun(words)

    def shun(self, words: Iterable[str]) -> None:
        """Raise the cost of these words by one step."""
        self._times += self._index.listed(words) & (self._index.surprise > _COMMONEST)

    def score(self, options: Options) -> Floats:
        return np.asarray(-self.weight * self._times[options.ids])
