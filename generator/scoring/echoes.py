"""A text should not repeat two or three words in a row, a rare word, or a sentence's first word."""

import numpy as np

from verseloom.corpora.arrays import Floats
from verseloom.corpora.tokens import BOUNDARY
from verseloom.index.indexed import IndexedCorpus
from verseloom.scoring.term import Options, Term

_TRIPLE, _PAIR, _OPENING = 9.0, 0.8, 0.8
_SMALL, _TELLING = 4.8, 7.0
"""In nats of surprise.

A word is repeated at no cost up to the first, and at the full cost from the second.
"""
_LATELY = 10
"""A repeat within so many words costs once more."""


class Echoes(Term):
    def __init__(self, index: IndexedCorpus, word: float) -> None:
        """`word` is the cost of repeating a rare word."""
        self._word = word
        self._is_word = index.is_word
        self._telling = np.clip((index.surprise - _SMALL) / (_TELLING - _SMALL), 0, 1) * index.is_word

    def score(self, options: Options) -> Floats:
        history, rows, ids = options.history, options.rows, options.ids
        # Marks between words do not hide an echo, so each row's words are moved up to its end.
        is_word = self._is_word[history]
        words = np.take_along_axis(history * is_word, np.argsort(is_word, 1, kind="stable"), 1)
        follows_one = words[:, :-1] == words[:, -1:]
        follows_two = follows_one[:, 1:] & (words[:, :-2] == words[:, -2:-1])
        size = len(self._is_word)

        def count(earlier: np.ndarray, where: np.ndarray) -> np.ndarray:
            """For each option: how often its token is in its draft's row of `earlier`, within `where`."""
            codes = np.sort((earlier + size * np.arange(len(earlier))[:, None])[where])
            return codes.searchsorted(rows * size + ids, "right") - codes.searchsorted(rows * size + ids)

        opens = (history[:, :-1] == BOUNDARY.id) & (history[:, -1:] == BOUNDARY.id)
        costs = _TRIPLE * count(words[:, 2:], follows_two) + _PAIR * count(words[:, 1:], follows_one)
        is_recent = (words[rows, -_LATELY:] == ids[:, None]).any(1)
        costs += self._word * self._telling[ids] * (count(words, words > 0) + is_recent)
        costs += _OPENING * count(history[:, 1:], opens)
        return np.asarray(-self.weight * costs * self._is_word[ids])
