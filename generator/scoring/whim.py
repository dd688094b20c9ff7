"""Each text has dislikes of its own, so that seeds do not all find the same favourite lines."""

from random import Random

import numpy as np

from verseloom.corpora.arrays import Floats
from verseloom.index.indexed import IndexedCorpus
from verseloom.scoring.term import Options, Term

_DISLIKED, _DISLIKE = 0.18, 6.0
"""The share of pairs of words that a text would rather not use, and what each costs."""
_OPENING_WORD, _OF_OPENINGS = 2, 0.65
"""After so many words of a sentence, this larger share is disliked.

There is most choice there, so a guide's favourites would win for every seed.
"""
_AT_A_LINE_END = 2.5
"""The most that a line's last word may cost besides, so that seeds choose different rhymes."""
_SMALL = 5.0
"""A word with less surprise, in nats, is not disliked: avoiding "of the" would bend the grammar all through.
"""
_MIXER = 1_000_003


class Whim(Term):
    def __init__(self, index: IndexedCorpus, will: float) -> None:
        """A greater `will` makes more pairs disliked. A short text needs that to differ from others."""
        self._is_word, self._share = index.is_word, _DISLIKED * will**0.5
        self._may_dislike = (index.surprise > _SMALL) & index.is_word

    def begin(self, random: Random, effort: int) -> None:
        self._draws = np.random.default_rng(random.getrandbits(64)).random(len(self._is_word))
        self._at_an_end = _AT_A_LINE_END * self._is_word * self._draws * (1 + effort)

    def score(self, options: Options) -> Floats:
        ids, previous = options.ids, options.previous
        draws = self._draws[(previous.astype(np.int64) * _MIXER + ids) % len(self._draws)]
        is_opening = (options.words_in_sentence == _OPENING_WORD) & self._is_word[ids]
        is_disliked = draws < np.where(is_opening, _OF_OPENINGS, self._share * self._may_dislike[ids])
        return np.asarray(-self.weight * (_DISLIKE * is_disliked + self._at_an_end[options.ending]))
