"""The lines of a source that are not blank, and what can be seen of each at a glance."""

from collections.abc import Callable
from functools import cached_property
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.arrays import Flags
from verseloom.corpora.asides import Aside
from verseloom.corpora.marks import STOPS
from verseloom.corpora.source import SECTION_MARK

NO_WORDS = "*"
"""Holds the place of a line that has nothing left."""
_OPENING = "\"'“‘„«‹([_*—–-¿¡「『’ "
_CLOSING = "\"'”’“‘»›)]_*」』） "
_SPEECH_MARKS = "\"“'‘«„—"
_PAUSES = ",;:—–-，、；："


class Lines:
    """Parallel arrays, with one entry for each line.

    Looking past quotes and brackets, a line is `stopped` if it ends on a stop, `paused` if on a comma or the
    like, and otherwise `bare`. It opens on a `capital` or a `small` letter, and is `numbered` if it has a
    digit at either end. It stands `alone` if it has blank lines both above and below.
    """

    def __init__(self, texts: list[str], numbers: NDArray[np.int32], marked: Flags) -> None:
        self.texts = texts
        self.numbers = numbers
        """From 1, as in the file."""
        self.marked = marked
        """A reader has said that a section begins here."""
        self.set_aside: list[Aside] = []
        """The parts that have been cut from `texts`. The other arrays do not show the change."""
        self.lengths = np.fromiter(map(len, texts), np.int32, len(texts))
        openers = _codes(texts, 0)
        firsts, lasts = _edges(texts, openers, 0, _OPENING), _edges(texts, _codes(texts, -1), -1, _CLOSING)
        self.stopped = _test(lasts, STOPS.__contains__)
        self.paused = _test(lasts, _PAUSES.__contains__)
        self.bare = ~self.stopped & ~self.paused
        self.capital = _test(firsts, str.isupper)
        self.small = _test(firsts, str.islower)
        self.opens_on_word = _test(firsts, str.isalnum)
        self.spoken = _test(openers, _SPEECH_MARKS.__contains__) & ~self.bare
        """It opens as speech does, and ends on a mark."""
        self.numbered = _test(firsts, str.isdigit) | _test(lasts, str.isdigit)
        self.blanks = np.diff(numbers, prepend=numbers[:1]) - 1
        """How many blank lines come before each, beyond the spacing of the whole source."""
        if len(texts) > 1:
            self.blanks -= np.sort(self.blanks[1:])[(len(texts) - 1) // 20]
            self.blanks[0] = 1
        self.before_gap = np.append(self.blanks[1:] > 0, True)
        self.alone = (self.blanks > 0) & self.before_gap

    @classmethod
    def of(cls, text: str) -> "Lines":
        raw = text.split("\n")
        stripped = list(map(str.strip, raw))
        places = np.flatnonzero(np.fromiter(map(bool, stripped), np.bool_, len(raw)))
        marked = np.zeros(len(places) + 1, np.bool_)
        if SECTION_MARK in text:
            marks = [place for place, line in enumerate(raw) if line.startswith(SECTION_MARK)]
            marked[np.searchsorted(places, marks)] = True
        return cls(list(filter(None, stripped)), places.astype(np.int32) + 1, marked[:-1])

    @cached_property
    def curt(self) -> Flags:
        """Which lines are much shorter than most."""
        return np.asarray(self.lengths < 0.7 * np.sort(self.lengths)[len(self) // 2])

    @cached_property
    def upper(self) -> Flags:
        """Which lines are all in capitals. None count as such if most lines are."""
        upper = np.fromiter(map(str.isupper, self.texts), np.bool_, len(self))
        return upper if 2 * upper.sum() <= len(self) else np.zeros_like(upper)

    def set_part_aside(self, index: int, span: tuple[int, int], reason: str) -> None:
        """Cut off the start or the end of a line, or all of it."""
        text, (start, stop) = self.texts[index], span
        rest = (text[:start] + text[stop:]).strip()
        part = "line" if not rest else "end" if start else "start"
        self.set_aside.append(Aside(int(self.numbers[index]), text[start:stop].strip(), reason, part))
        self.texts[index] = rest or NO_WORDS

    def __len__(self) -> int:
        return len(self.texts)


def _codes(texts: list[str], end: int) -> NDArray[np.uint32]:
    """The code of the first (`end` 0) or last (-1) character of each line."""
    return np.frombuffer("".join(map(itemgetter(end), texts)).encode("utf-32-le", "surrogatepass"), np.uint32)


def _edges(texts: list[str], codes: NDArray[np.uint32], end: int, skipped: str) -> NDArray[np.uint32]:
    """The `codes` from `_codes`, but looking past any `skipped` characters at that end of a line."""
    codes = codes.copy()
    covered = np.flatnonzero(_test(codes, skipped.__contains__))
    codes[covered] = [ord((texts[index].strip(skipped) or " ")[end]) for index in covered.tolist()]
    return codes


def _test(codes: NDArray[np.uint32], test: Callable[[str], bool]) -> Flags:
    """Apply a test of one character to many, once for each distinct one."""
    size = int(codes.max(initial=0)) + 1
    passes = np.zeros(size, np.bool_)
    seen = np.flatnonzero(np.bincount(codes))
    passes[seen] = [test(chr(code)) for code in seen.tolist()]
    return passes[codes]
