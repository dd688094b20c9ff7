"""A rarer word gets a reward. A guide prefers stock phrases, which would crowd out the corpus's own words."""

import numpy as np

from verseloom.corpora.arrays import Floats
from verseloom.index.indexed import IndexedCorpus
from verseloom.scoring.term import Options, Term

_COMMON, _RAREST = 5.0, 11.0
"""In nats: the surprise at which the reward begins, and at which it stops growing."""


class Rarity(Term):
    weight = 0.55

    def __init__(self, index: IndexedCorpus) -> None:
        is_plain_word = index.is_word & ~index.is_name
        self._surprise = (np.clip(index.surprise, _COMMON, _RAREST) - _COMMON) * is_plain_word

    def score(self, options: Options) -> Floats:
        return np.asarray(self.weight * self._surprise[options.ids])
