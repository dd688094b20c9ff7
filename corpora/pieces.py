"""Pieces: words and marks as they were typed, before they become tokens.

A lexicon numbers the distinct pieces, and a stream is a text as arrays of those numbers. Python looks
at each distinct piece once and NumPy does the rest, which is what makes reading fast.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count, repeat
from operator import itemgetter

import numpy as np
import regex
from numpy.typing import NDArray

from verseloom.corpora.lines import Flags
from verseloom.corpora.marks import KINDS, SPELLINGS, Kind
from verseloom.corpora.words import WORD, normalize

Places = NDArray[np.intp]

_NEW_LINE = "\0"  # Stands for a line end, which splitting on white space would lose.
_MARK = regex.escape("".join(KINDS), special_only=True)
# The first branch is a shortcut: most chunks are plain letters up to the next space.
_PIECE = regex.compile(rf"[ ]|[a-zA-Z]++(?=[ ,.;])|{WORD.pattern}|[{_MARK}]", regex.V1)
_EMPHASIS = re.compile(r"_(?:(?<![^\W_]_)|(?![^\W_]))")


class Lexicon:
    """The distinct pieces of a text. Piece 0 is the blank that stands beyond both ends."""

    def __init__(self, pieces: Sequence[str]) -> None:
        self.texts = list(pieces)
        self._ids = dict(zip(pieces, count()))
        self._kinds = bytearray(map(KINDS.get, pieces, repeat(Kind.WORD)))
        self._kinds[0] = Kind.NONE
        self._lower = bytearray(map(str.islower, map(itemgetter(0), pieces)))

    def __contains__(self, text: str) -> bool:
        return text in self._ids

    def id(self, text: str) -> int:
        """The number of a piece, which is added if it is new."""
        if text not in self._ids:
            self._ids[text] = len(self.texts)
            self.texts.append(text)
            self._kinds.append(KINDS.get(text, Kind.WORD))
            self._lower.append(text.lstrip("'")[:1].islower())
        return self._ids[text]

    def kinds(self) -> NDArray[np.uint8]:
        return np.frombuffer(bytes(self._kinds), np.uint8)

    def lower_case(self) -> Flags:
        """Which pieces begin with a small letter."""
        return np.frombuffer(bytes(self._lower), np.bool_)

    def among(self, texts: Sequence[str] | frozenset[str]) -> Flags:
        """Which pieces are one of these."""
        found = np.zeros(len(self.texts), np.bool_)
        found[[self._ids[text] for text in texts if text in self._ids]] = True
        return found


@dataclass
class Stream:
    """A text as parallel arrays. A blank at each end gives every real piece two neighbours."""

    lexicon: Lexicon
    pieces: NDArray[np.int32]
    lines: NDArray[np.int32]
    """The line that holds each piece, from 0."""
    spaced: Flags
    """White space comes before the piece."""

    def kinds(self) -> NDArray[np.uint8]:
        return self.lexicon.kinds().take(self.pieces)

    def texts(self, places: Places) -> list[str]:
        texts = self.lexicon.texts
        return [texts[piece] for piece in self.pieces[places].tolist()]

    def find(self, text: str) -> Places:
        return np.flatnonzero(self.pieces == self.lexicon.id(text))

    def remove(self, places: Places | list[int]) -> None:
        if len(places):
            keep = np.ones(len(self.pieces), np.bool_)
            keep[places] = False
            self.pieces, self.lines, self.spaced = self.pieces[keep], self.lines[keep], self.spaced[keep]

    def insert(self, places: Places, pieces: NDArray[np.int32] | int, beside: Places) -> None:
        """Put pieces before these places, each on the line of the piece at `beside`."""
        if len(places):
            self.lines = np.insert(self.lines, places, self.lines[beside])
            self.pieces = np.insert(self.pieces, places, pieces)
            self.spaced = np.insert(self.spaced, places, True)

    def respell(self, place: int, before: str = "", after: str = "") -> None:
        """Make neighbouring marks part of the word at this place."""
        self.pieces[place] = self.lexicon.id(before + self.lexicon.texts[self.pieces[place]] + after)


def scan(lines: Sequence[str]) -> Stream:
    """Cut lines into pieces. Whatever is neither a word nor a known mark is left out."""
    chunks, distinct = _number(_chunks(lines), _NEW_LINE)
    line_of_chunk = np.cumsum(chunks == 0, dtype=np.int32)

    # One search over all distinct chunks. The spaces that part them come back as piece 0.
    found, texts = _number(_PIECE.findall(_plain(" ".join(["", *distinct[1:], ""]))), " ")
    chunk_ends = np.flatnonzero(found == 0).astype(np.int32)
    sizes = np.diff(chunk_ends, prepend=-1) - 1

    size = sizes.take(chunks)
    ends = np.cumsum(size)
    total = int(size.sum())
    pieces = found.take(np.repeat(chunk_ends.take(chunks) - ends, size) + np.arange(total))
    spaced = np.zeros(total + 2, np.bool_)
    spaced[0] = spaced[1] = spaced[ends + 1] = True
    line = np.pad(np.repeat(line_of_chunk, size), 1, constant_values=(0, max(len(lines) - 1, 0)))
    return Stream(Lexicon(texts), np.pad(pieces, 1), line, spaced)


def _chunks(lines: Sequence[str]) -> Iterator[str]:
    """What stands between white space. Splitting a few lines at a time keeps it in the processor's cache."""
    blocks = ("\n".join([*lines[start : start + 200], ""]) for start in range(0, len(lines), 200))
    return chain.from_iterable(
        block.replace(_NEW_LINE, "").replace("\n", f" {_NEW_LINE} ").split() for block in blocks
    )


def _number(items: Iterable[str], zero: str) -> tuple[NDArray[np.int32], list[str]]:
    """Number items in order of first appearance, and list the distinct ones."""
    numbers: dict[str, int] = defaultdict(count(1).__next__, {zero: 0})
    return np.fromiter(map(numbers.__getitem__, items), np.int32), list(numbers)


def _plain(text: str) -> str:
    text = _EMPHASIS.sub("", normalize(text)).replace("--", "—")
    for variant, mark in SPELLINGS.items():
        text = text.replace(variant, mark)
    return text
