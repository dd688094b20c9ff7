"""A poem that must have so many words should spread them evenly over its lines."""

from random import Random

import numpy as np

from verseloom.corpora.arrays import Floats
from verseloom.index.indexed import IndexedCorpus
from verseloom.scoring.term import Options, Term

_PER_WORD_OFF, _MOST = 0.7, 5.0
"""What a word gains for each word that the poem is behind its pace, or loses if ahead, and the most."""
_INSIDE = 0.07
"""The share of the length by which the aim lies inside each end of the range."""
WORDS_PER_SYLLABLE = 0.75


class Length(Term):
    def __init__(self, index: IndexedCorpus, least: float, most: float, lines: int) -> None:
        # The pull grows only once a poem is off its pace, so it aims well inside the range.
        inside = min(_INSIDE * max(least, most if most < np.inf else 0), (most - least) / 2)
        self._is_word = index.is_word
        self._least, self._most = (least + inside) / lines, (most - inside) / lines

    def begin(self, random: Random, effort: int) -> None:
        self._pressure = 1 + effort

    def score(self, options: Options) -> Floats:
        # All drafts get the same pull, or one would gain by falling behind.
        projected = options.words_in_text + 1 + WORDS_PER_SYLLABLE * options.left
        words, lines = projected.sum() / max(len(projected), 1), options.line + 1
        short = np.maximum(self._least * lines - words, 0) - np.maximum(words - self._most * lines, 0)
        pull = np.clip(_PER_WORD_OFF * short, -_MOST, _MOST)
        return np.asarray(self.weight * self._pressure * pull * self._is_word[options.ids])


class Brevity(Term):
    """A cost for each word. It keeps a replacement short in prose, where no meter limits its length."""

    weight = 4.0

    def __init__(self, index: IndexedCorpus) -> None:
        self._is_word = index.is_word

    def score(self, options: Options) -> Floats:
        return np.asarray(-self.weight * self._is_word[options.ids])
