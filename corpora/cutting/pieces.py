"""Pieces: words and marks as they were typed, before they become tokens.

A lexicon numbers the distinct pieces, and a stream is a text as arrays of those numbers. Python looks
at each distinct piece once and NumPy does the rest, which is what makes reading fast.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, count, repeat
from operator import itemgetter, not_

import numpy as np
import regex
from numpy.typing import NDArray

from verseloom.corpora.arrays import Flags, Places, number, runs
from verseloom.corpora.cutting.chunks import cut_chunks
from verseloom.corpora.cutting.verbatim import HIDDEN, hide_verbatim
from verseloom.corpora.marks import DASH, GLUE, KINDS, SIGN, SPELLINGS, Kind, kind_of_mark
from verseloom.corpora.words import AND, PLAIN_WORD, WORD, normalize

_MARK = regex.escape("".join(KINDS), special_only=True)
# The first branch is a shortcut: most chunks are plain letters up to the next space.
_PIECE = regex.compile(
    rf"[ ]|[a-zA-Z]++(?=[ ,.;])|{PLAIN_WORD.pattern}|[{_MARK}]|{HIDDEN}|{SIGN.pattern}", regex.V1
)
_EN_DASH = re.compile(r"–(?:(?<!\d.)|(?!\d))")  # That of "1914–1918" is a sign.
_APOSTROPHE = re.compile(r" ’(?=\w)")
_EMPHASIS = re.compile(r"_(?:(?<![^\W_]_)|(?![^\W_]))")


def kind_of(piece: str) -> int:
    if piece[0].isalnum():
        return Kind.WORD
    return KINDS.get(piece) or (Kind.WORD if WORD.search(piece.strip(GLUE + AND)) else kind_of_mark(piece))


class Lexicon:
    """The distinct pieces of a text. Piece 0 is the blank that stands beyond both ends."""

    def __init__(self, pieces: Sequence[str] = (" ",)) -> None:
        self.texts = list(pieces)
        self._ids = dict(zip(pieces, count()))
        self._kinds = bytearray([Kind.WORD]) * len(pieces)
        for index in compress(count(), map(not_, map(str.isalnum, pieces))):
            self._kinds[index] = kind_of(pieces[index])
        self._kinds[0] = Kind.NONE
        self._lower = bytearray(map(str.islower, map(itemgetter(0), pieces)))

    def __contains__(self, text: str) -> bool:
        return text in self._ids

    def id(self, text: str) -> int:
        """The number of a piece, which is added if it is new."""
        if text not in self._ids:
            self._ids[text] = len(self.texts)
            self.texts.append(text)
            self._kinds.append(kind_of(text))
            self._lower.append(text.lstrip("'")[:1].islower())
        return self._ids[text]

    def take_in(self, other: "Lexicon") -> NDArray[np.int32]:
        """Add the pieces of another lexicon, and return the number that each of them has in this one."""
        ids = np.fromiter(map(self._ids.get, other.texts, repeat(-1)), np.int32, len(other.texts))
        is_new = ids < 0
        new = list(compress(other.texts, is_new.tolist()))
        ids[is_new] = np.arange(len(new)) + len(self.texts)
        self._ids.update(zip(new, count(len(self.texts))))
        self.texts += new
        self._kinds += other.kinds()[is_new].tobytes()
        self._lower += other.lower_case()[is_new].tobytes()
        return ids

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

    def touching(self, places: Places, sorts: NDArray[np.integer]) -> tuple[Places, Places]:
        """For each place, the start and end of its run of unspaced pieces that have equal `sorts`."""
        starts_run = self.spaced[places] | (sorts[places - 1] != sorts[places])
        ends_run = self.spaced[places + 1] | (sorts[places + 1] != sorts[places])
        run = np.cumsum(starts_run) - 1
        return places[starts_run][run], places[ends_run][run] + 1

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
    """Cut lines into pieces. Only what cannot be seen is left out, and the underscores of _emphasis_."""
    lines, hidden = hide_verbatim(lines)
    chunks = cut_chunks(lines)

    # One search over all distinct chunks. The spaces that part them come back as piece 0.
    found, texts = number(_PIECE.findall(_plain(chunks.distinct)), " ")
    texts = [hidden.get(text, text) for text in texts] if hidden else texts
    ends = np.flatnonzero(found == 0).astype(np.int32)
    sizes = np.diff(ends, prepend=np.int32(-1)) - 1

    size = sizes.take(chunks.numbers)
    pieces = np.pad(found.take(runs((ends - sizes).take(chunks.numbers), size)), 1)
    spaced = np.zeros(len(pieces), np.bool_)
    spaced[[0, 1, -1]] = True
    spaced[(np.cumsum(size, dtype=np.int32) - size + 1).compress(chunks.spaced)] = True
    line = np.pad(np.repeat(chunks.lines, size), 1, constant_values=(0, max(len(lines) - 1, 0)))
    return Stream(Lexicon(texts), pieces, line, spaced)


def _plain(text: str) -> str:
    """The text with one spelling for each mark, and without the underscores of emphasis.

    >>> _plain("„_so_“ -- it’s")
    '"so" — it\\'s'
    """
    text = text.replace("\xad ", "- ")  # A soft hyphen shows where it ends a line.
    # Typed like this at the start of a word, a single quote can only be an apostrophe.
    text = " ’".join(map(normalize, _APOSTROPHE.split(f" {text}")))[1:]
    text = _EN_DASH.sub(DASH, _EMPHASIS.sub("", text)).replace("--", DASH)
    for variant, mark in SPELLINGS.items():
        text = text.replace(variant, mark)
    return text
