"""How a source is laid out: verse or prose, sentences or bare lines, and where its paragraphs begin."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, compress
from typing import Final

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.arrays import Flags
from verseloom.corpora.asides import Aside, Reading
from verseloom.corpora.layout.boilerplate import strip_boilerplate
from verseloom.corpora.layout.counting import set_margins_aside
from verseloom.corpora.layout.headings import find_counted, find_titles
from verseloom.corpora.layout.lines import NO_WORDS, Lines
from verseloom.corpora.layout.notes import set_notes_aside
from verseloom.corpora.layout.speakers import set_speakers_aside
from verseloom.corpora.marks import EMOJI
from verseloom.corpora.words import WORD, with_line_feeds

_LONGEST_VERSE_LINE = 110
_SHORTEST_TURNOVER = 55  # A printer breaks a line of verse only when it is at least this long.
_INNER_STOP = re.compile(r"[.!?](?<=[^\W\d]{3}.)[\"'”’)]*\s|[。！？]")


class Parting:
    """What parts a line from the one before it."""

    NONE: Final = 0
    PARAGRAPH: Final = 1
    """A new paragraph or stanza."""
    SECTION: Final = 2
    """A heading or a new source: no sentence runs across it."""


@dataclass(frozen=True)
class Layout:
    """The lines that belong to the text, as parallel arrays."""

    texts: list[str]
    numbers: NDArray[np.int32]
    partings: NDArray[np.uint8]
    verse: Flags
    turnover: Flags
    """The line only carries on a line of verse that was too long for the page."""
    by_line: Flags
    """The line is a unit."""
    opens_unit: Flags
    """A unit surely begins with the line, so a batch may be cut before it."""
    lengths: NDArray[np.int32]

    def paragraphs(self) -> NDArray[np.int32]:
        """A number for each line's paragraph."""
        return np.cumsum(self.partings > Parting.NONE, dtype=np.int32)

    def part(self, first: int, beyond: int) -> "Layout":
        return Layout(*(column[first:beyond] for column in vars(self).values()))

    @classmethod
    def join(cls, layouts: Sequence["Layout"]) -> "Layout":
        texts, *arrays = zip(*(vars(layout).values() for layout in layouts), strict=True)
        return cls(list(chain.from_iterable(texts)), *map(np.concatenate, arrays))


def lay_out(text: str, unit: str, known_headings: Iterable[tuple[int, str]] = ()) -> tuple[Layout, Reading]:
    """Read the layout of one source. It has at least one line, which may hold no word."""
    text = with_line_feeds(text).replace("\ufeff", "")
    text = strip_boilerplate(unicodedata.normalize("NFC", text))
    running, set_aside = set_notes_aside(text)
    if not WORD.search(running):  # If there is nothing but notes, they are the text.
        running, set_aside = text if text.strip() else NO_WORDS, []
    lines = Lines.of(running)
    headings, numbers = find_counted(lines)
    set_margins_aside(lines, ~headings & ~numbers)
    spoken = set_speakers_aside(lines)
    if lines.set_aside:
        set_aside += lines.set_aside
        lines = Lines(lines.texts, lines.numbers, lines.marked)

    punctuated = _is_punctuated(lines)
    by_line = unit == "line" or (unit == "auto" and not punctuated)
    verse = _is_verse(lines) or (by_line and bool(np.median(lines.lengths) <= _LONGEST_VERSE_LINE))
    wordless = _wordless(lines)
    headings |= find_titles(lines, headings | numbers | wordless, verse, punctuated and not by_line)
    if lines.marked.mean() > 0.5:  # These are the rows of a table, and a row may well be a title.
        headings &= ~(lines.marked & np.append(lines.marked[1:], True))
    if (headings | numbers | wordless).all():
        headings[:] = numbers[:] = False
        wordless[0] &= not wordless.all()
    set_aside += _whole_lines_aside(lines, headings, numbers, wordless)
    set_aside[:0] = (Aside(line, heading, "heading") for line, heading in known_headings)
    set_aside.sort(key=lambda aside: (aside.place(), aside.line))
    reading = Reading("line" if by_line else "sentence", tuple(set_aside))
    turnovers = _turnovers(lines, running) if verse and not by_line else np.zeros(len(lines), np.bool_)
    return _running_text(lines, headings, numbers | wordless, turnovers, spoken, verse, by_line), reading


def _whole_lines_aside(lines: Lines, headings: Flags, numbers: Flags, wordless: Flags) -> Iterator[Aside]:
    """The headings, bare numbers and lines of emoji. Ornaments such as "* * *" are not worth listing."""
    emoji = wordless.copy()
    emoji[wordless] = [bool(EMOJI.search(lines.texts[index])) for index in np.flatnonzero(wordless)]
    for reason, found in ("heading", headings & ~wordless & ~numbers), ("number", numbers), ("emoji", emoji):
        yield from (Aside(int(lines.numbers[at]), lines.texts[at], reason) for at in np.flatnonzero(found))


def _running_text(
    lines: Lines,
    headings: Flags,
    numbers: Flags,
    turnovers: Flags,
    spoken: list[int],
    verse: bool,
    by_line: bool,
) -> Layout:
    """The layout of the lines that are not set aside.

    `numbers` includes ornaments, which part a text alike.
    """
    kept = ~(headings | numbers)
    partings = _partings(lines, verse, headings, numbers)
    partings[spoken] = partings[lines.marked] = Parting.SECTION
    # A line that is set aside hands its parting on to the next line that is kept.
    places = np.flatnonzero(kept)
    partings = np.maximum.reduceat(partings[: places[-1] + 1], np.append([0], places[:-1] + 1))
    after_stop = np.append(True, lines.stopped[places[:-1]])
    if not verse:
        # A page number may fall in the middle of a sentence.
        unfinished = ~after_stop & ~lines.marked[places]
        follows_number = np.append(False, numbers[places[1:] - 1])
        partings[unfinished & (lines.small[places] | follows_number)] = Parting.NONE
    partings[0] = Parting.SECTION
    opens_paragraph = (partings == Parting.PARAGRAPH) & after_stop & ~lines.small[places]
    return Layout(
        list(compress(lines.texts, kept.tolist())),
        lines.numbers[kept],
        partings,
        np.full(len(places), verse),
        turnovers[kept] & (partings == Parting.NONE),
        np.full(len(places), by_line),
        by_line | (partings == Parting.SECTION) | opens_paragraph,
        lines.lengths[kept],
    )


def _turnovers(lines: Lines, text: str) -> Flags:
    """Which lines only carry on a long line of verse.

    They can be told only where verse has a capital on each line: by a small letter, or by an indent of their
    own.
    """
    after_long = np.append([0], lines.lengths[:-1]) >= _SHORTEST_TURNOVER
    small = lines.small & after_long & (lines.capital.sum() > lines.small.sum())
    if not small.any():
        return np.asarray(small)
    indents = np.array([len(line) - len(line.lstrip()) for line in text.split("\n")])[lines.numbers - 1]
    hangs = indents == np.bincount(indents[small]).argmax()
    return np.asarray(small | (hangs & after_long & (2 * small[hangs].sum() > hangs.sum())))


def _wordless(lines: Lines) -> Flags:
    wordless = ~lines.opens_on_word
    wordless[wordless] = [not WORD.search(lines.texts[index]) for index in np.flatnonzero(wordless).tolist()]
    return wordless


def _is_punctuated(lines: Lines) -> bool:
    """Do sentences end in stops? The odd question mark of a song does not make it so."""
    if lines.stopped.mean() >= 0.25:
        return True
    if lines.stopped.mean() >= 0.02 and lines.stopped[lines.before_gap].mean() >= 0.5:
        return True
    if lines.stopped.mean() >= 0.08 and lines.stopped[-1]:
        return True
    probe = lines.texts[:: len(lines) // 500 + 1]
    inner = sum(len(_INNER_STOP.findall(text, 0, 10_000)) for text in probe)
    return bool(inner / len(probe) + lines.stopped.mean() >= (0.1 if len(lines) > 40 else 0.25))


def _is_verse(lines: Lines) -> bool:
    """Did the writer choose where the lines break, and not the width of the page?"""
    if len(lines) < 2:
        return False
    # Only a line that breaks inside a sentence says anything about why it broke.
    inside = ~lines.stopped[:-1] & (lines.blanks[1:] <= 0) & ~lines.marked[1:]
    if (lines.lengths > _LONGEST_VERSE_LINE).mean() > 0.1 and inside.mean() < 0.3:
        return False
    if not inside.any():
        return bool(np.median(lines.lengths) <= 60)
    capitals, smalls = lines.capital[1:][inside].sum(), lines.small[1:][inside].sum()
    if capitals > 1.5 * smalls:
        return True
    # Wrapped prose breaks a line only when the next word would not fit on it.
    breaks = np.flatnonzero(inside)[:: len(lines) // 500 + 1]
    filled = lines.lengths[breaks] + [len(lines.texts[index + 1].partition(" ")[0]) + 1 for index in breaks]
    # One overlong line must not pass for the width of the page.
    width = np.quantile(lines.lengths, 0.95, method="higher" if len(lines) < 6 else "lower")
    paused = lines.paused[breaks].mean()
    if width >= 60 or (width >= 50 and paused < 0.25):
        return bool((filled >= 0.85 * width).mean() < 0.6)
    # Lines of even measure also fill a narrow page, so here the fit has to be exact.
    return bool(width < 28 or (filled > width).mean() < 0.85 or paused > 0.6)


def _partings(lines: Lines, verse: bool, headings: Flags, numbers: Flags) -> NDArray[np.uint8]:
    """The `Parting` before each line."""
    parted = lines.blanks > 0
    if not verse:
        # Without blank lines, a paragraph shows by a last line that is short, or is its only line.
        width = np.quantile(lines.lengths, 0.9)
        if width > 2 * _LONGEST_VERSE_LINE:
            parted[1:] |= ~lines.small[1:]
        else:
            parted[1:] |= lines.stopped[:-1] & (lines.lengths[:-1] < 0.75 * width) & ~lines.small[1:]
    partings = parted.astype(np.uint8)
    partings[headings | (numbers & parted & verse)] = Parting.SECTION
    return partings
