"""Grammar lies in small words and marks, so it costs extra when the guide finds one of those unlikely.

A guide also favours words that put off any meaning, as in "and the sea, and the stars of the night", so those
have a cost of their own.
"""

import numpy as np

from verseloom.corpora.arrays import Floats
from verseloom.corpora.marks import STOPS
from verseloom.index.indexed import IndexedCorpus
from verseloom.scoring.term import Options, Term

_SMALL_WORD, _MARK, _STOP = 0.4, 0.7, 1.4
"""The extra cost of each kind of token, for each nat by which the guide's opinion is below `_NO_DOUBT`."""
_NO_DOUBT = -1.5
_PADDING = {"and": 1.8, "or": 2.0, "of": 1.0, "it": 0.7}


class Grammar(Term):
    def __init__(self, index: IndexedCorpus) -> None:
        small = _SMALL_WORD * ~(index.is_telling | index.is_name)
        self._doubts = np.where(index.is_word, small, np.where(index.listed(STOPS), _STOP, _MARK))
        self._padding = np.sum([cost * index.listed([word]) for word, cost in _PADDING.items()], 0)

    def score(self, options: Options) -> Floats:
        doubt = np.maximum(_NO_DOUBT - options.opinions, 0)
        return np.asarray(-self.weight * (self._doubts[options.ids] * doubt + self._padding[options.ids]))
