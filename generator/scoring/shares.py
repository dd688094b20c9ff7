"""Gives each weighted source its share of a batch, by always turning to the one that is owed most."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from verseloom.corpora.arrays import Floats
from verseloom.draft import Piece
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.suffixes import Ints
from verseloom.scoring.term import Options, Term

_LEEWAY, _SHARE_OF_LEEWAY = 3, 0.07
"""A source may fall behind by so many words, or by so much of all that has been written."""
_PER_WORD_OWED, _MOST_PER_WORD = 0.8, 4.0


class Part(NamedTuple):
    """A stretch of the corpus that has a weight of its own."""

    span: tuple[int, int]
    pool: memoryview
    """The ranks of its positions in the suffix array, sorted."""


class Shares(Term):
    is_of_places = True

    def __init__(self, index: IndexedCorpus, shares: Sequence[tuple[int, float]], random: Random) -> None:
        """`shares` has each part's first position and its share."""
        self._index = index
        self._starts, self._shares = [start for start, _ in shares], [share for _, share in shares]
        spans = list(zip(self._starts, [*self._starts[1:], len(index.corpus.tokens) - 1], strict=True))
        self.pools = [index.derive(_ranks, *span) for span in spans]
        self._parts = [Part(span, pool.data) for span, pool in zip(spans, self.pools, strict=True)]
        # One part begins with a word owed, at random, so that the shares also hold across single texts.
        first = random.choices(range(len(spans)), self._shares)[0]
        self._owed = [float(number == first) for number in range(len(spans))]
        self._written, self._pressure = 0, 1.0

    def begin(self, random: Random, effort: int) -> None:
        self._pressure = 1 + effort

    def score(self, options: Options) -> Floats:
        is_word, starts = self._index.is_word, np.array(self._starts)
        parts = np.where(is_word[options.history], starts.searchsorted(options.trails, "right") - 1, -1)
        supplied = (parts[:, :, None] == np.arange(len(starts))).sum(1)
        owed = self._owed + supplied.sum(1, keepdims=True) * np.array(self._shares) - supplied
        own = owed[options.rows, starts.searchsorted(options.positions, "right") - 1]
        pull = np.clip(_PER_WORD_OWED * own, -_MOST_PER_WORD, _MOST_PER_WORD)
        return np.asarray(self.weight * self._pressure * pull * is_word[options.ids])

    def most_owed(self, pieces: Iterable[Piece]) -> Part:
        """The part that would be furthest behind its share, if these pieces were written."""
        owed, _ = self._after(pieces)
        return self._parts[owed.index(max(owed))]

    def allows(self, pieces: Iterable[Piece]) -> bool:
        """Would every part stay near enough to its share, if these pieces were written?"""
        owed, written = self._after(pieces)
        return max(owed) <= max(_LEEWAY, _SHARE_OF_LEEWAY * written)

    def record(self, pieces: Sequence[Piece]) -> bool:
        """Count a text as written and return True, unless it would leave a part too far behind."""
        if is_allowed := self.allows(pieces):
            self._owed, self._written = self._after(pieces)
        return is_allowed

    def _after(self, pieces: Iterable[Piece]) -> tuple[list[float], int]:
        """The words owed to each part and the words written in all, if these pieces were written."""
        places, supplied = self._index.words.places.data, [0] * len(self._starts)
        for piece in pieces:
            if isinstance(piece, tuple):
                supplied[bisect_right(self._starts, piece[0]) - 1] += abs(places[piece[1]] - places[piece[0]])
        total = sum(supplied)
        debts = zip(self._owed, self._shares, supplied, strict=True)
        return [debt + total * share - words for debt, share, words in debts], self._written + total


def _ranks(index: IndexedCorpus, start: int, stop: int) -> Ints:
    return np.sort(index.tokens.ranks[start:stop])
