"""The features of a piece of text: runs of tokens, each token seen in one of a few ways.

A feature is known by a hash, so a saved file holds no list of them. Any change to a key or a value here
changes what saved weights mean: raise `RECIPE` in `saved.py` with it.
"""

from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import chain, count
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from verseloom.authorship.masks import NAME, Masks
from verseloom.authorship.works import Passage, folded, is_word

Keys = NDArray[np.uint64]
Singles = NDArray[np.float32]

_ENDINGS = ("ing", "ed", "ly", "s", "ion", "y", "er", "t", "e", "al")
_COUNT_POWER = 0.3  # A word's second use in a piece tells less than its first.
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio, as in Knuth's multiplicative hashing.
_PIECE_BITS = np.uint64(24)  # A key and the number of its piece share one integer, so one sort tallies them.


class View(IntEnum):
    SPELLING = 0
    WORD = 1
    FRAME = 2
    """A common word or a mark. Of any other word only its ending, which hints at its part of speech."""
    SHAPE = 3
    """A mark. All words look alike."""
    HEAD = 4
    """The first letters and the last say something even of a word that was never seen."""
    TAIL = 5


class Kind(NamedTuple):
    view: View
    length: int
    weight: float
    """The usual length of a piece's vector of this kind. The squares add up to about 1."""


WORDS = Kind(View.WORD, 1, 0.3)
"""Learnt through the words' meanings. The other kinds are learnt feature by feature."""
KINDS = (
    WORDS,
    Kind(View.SPELLING, 1, 0.5),
    Kind(View.WORD, 2, 0.5),
    Kind(View.WORD, 3, 0.25),
    Kind(View.FRAME, 2, 0.25),
    Kind(View.FRAME, 3, 0.25),
    Kind(View.FRAME, 4, 0.2),
    Kind(View.SHAPE, 4, 0.25),
    Kind(View.SHAPE, 7, 0.15),
    Kind(View.HEAD, 1, 0.15),
    Kind(View.TAIL, 1, 0.15),
)


class Tally(NamedTuple):
    """A sparse matrix by columns, with a row for each piece and a column for each feature."""

    keys: Keys
    """By column, in order."""
    starts: NDArray[np.intp]
    """Where each column's entries begin, and then where the last one's end."""
    pieces: NDArray[np.int32]
    values: Singles


class Pieces:
    """Passages cut into pieces of about `size` tokens, which are what is learnt and scored."""

    def __init__(self, passages: Sequence[Passage], masks: Masks, size: int) -> None:
        lengths = np.array([len(passage) for passage in passages])
        counts = np.maximum(np.rint(lengths / size), 1).astype(np.int64)
        self.passages = np.repeat(np.arange(len(passages)), counts)
        """The passage that each piece is from."""
        places = np.arange(counts.sum()) - (np.cumsum(counts) - counts)[self.passages]
        sizes = (lengths[self.passages] + places) // counts[self.passages]
        self._piece_of = np.repeat(np.arange(len(sizes), dtype=np.uint64), sizes)
        self._scales = (size / np.maximum(sizes, 1)).astype(np.float32)

        numbers: dict[str, int] = defaultdict(count().__next__)
        self._tokens = np.fromiter(map(numbers.__getitem__, chain.from_iterable(passages)), np.intp)
        self._views = _masked_views(list(numbers), masks)

    def tally(self, kind: Kind) -> Tally:
        codes = self._views[kind.view].take(self._tokens)
        runs = max(len(codes) - kind.length + 1, 0)
        keys = _keys([codes[offset : offset + runs] for offset in range(kind.length)])
        pieces = self._piece_of[:runs]
        entries = np.sort((keys << _PIECE_BITS | pieces)[pieces == self._piece_of[kind.length - 1 :]])
        firsts = _changes(entries)
        entries, counts = entries[firsts[:-1]], np.diff(firsts).astype(np.float32)
        keys = entries >> _PIECE_BITS
        rows, starts = (entries - (keys << _PIECE_BITS)).astype(np.int32), _changes(keys)
        return Tally(keys[starts[:-1]], starts, rows, counts**_COUNT_POWER * self._scales.take(rows))


def word_keys(words: Sequence[str]) -> Keys:
    """The keys that `WORDS` has for these folded words."""
    return _keys([np.fromiter(map(_code, words), np.uint64, len(words))])


def _keys(columns: Sequence[Keys]) -> Keys:
    keys = np.zeros_like(columns[0])
    for codes in columns:
        keys += codes
        keys *= _MIXER
    return keys >> _PIECE_BITS


def _changes(ordered: Keys) -> NDArray[np.intp]:
    """Where each run of equal values begins, and then where the last one ends."""
    is_edge = np.ones(len(ordered) + 1, np.bool_)
    is_edge[1:-1] = ordered[1:] != ordered[:-1]
    return np.flatnonzero(is_edge)


def _masked_views(spellings: Sequence[str], masks: Masks) -> Keys:
    """A row for each view and a column for each spelling."""
    views = (
        np.fromiter(chain.from_iterable(map(_views, spellings)), np.uint64).reshape(-1, len(View)).T.copy()
    )
    is_common = np.fromiter(map(masks.common.__contains__, map(folded, spellings)), np.bool_)
    views[View.FRAME, is_common] = views[View.WORD, is_common]
    is_name = np.fromiter(map(masks.is_name, spellings), np.bool_)
    for view in set(View) - {View.SHAPE}:
        views[view, is_name] = _code(NAME)
    return views


@lru_cache(1 << 18)
def _views(spelling: str) -> tuple[int, ...]:
    if not is_word(spelling):
        return (_code(spelling),) * len(View)
    word = folded(spelling)
    ending = next(filter(word.endswith, _ENDINGS), "")
    return tuple(map(_code, (spelling, word, f"*{ending}", "*", word[:4], word[-3:])))


def _code(text: str) -> int:
    return crc32(text.encode("utf-8", "surrogatepass"))
