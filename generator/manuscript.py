"""A poet's own string, and where its title, lines, words and gaps stand in it. It is never made again."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import regex

from verseloom.constraints.templates import GAPS
from verseloom.corpora.tokenize import tokenize
from verseloom.corpora.words import WORD, fold, normalize, words

_HEADING = re.compile(r"#{1,6}\s")
_FRONT_MATTER = re.compile(r"---\r?\n\w+:.*\n(?:.+\n){0,50}?---\r?\n")
_BYLINE = regex.compile(r"[Bb]y(?: \p{Lu}[\w.'’-]*){1,4}[^\S\n]*\n[^\S\n]*\n")
_CREDITS = re.compile(r"\n\n(?:A cento: .*\n)?(?:From .*, (?:lines? [\d, ]+|[\d,]+ of its lines)\.\n?)+\s*\Z")
"""The credits at the end of a page that Verseloom saved."""
_CHARACTER = regex.compile(r"\x1b\[[0-9;]*m|\X")
_MAY_BE_IN_A_WORD = re.compile(r"'(?!\w)|(?<!\w)'|\.")


class Range(NamedTuple):
    """The characters from `start` up to `stop`."""

    start: int
    stop: int

    def of(self, text: str) -> str:
        return text[self.start : self.stop]

    @property
    def places(self) -> range:
        return range(self.start, self.stop)


@dataclass(frozen=True)
class Line:
    """A row without its indent and the spaces at its end. Its ranges count from the manuscript's start."""

    start: int
    text: str
    indent: str = ""

    @property
    def range(self) -> Range:
        return Range(self.start, self.start + len(self.text))

    @cached_property
    def words(self) -> list[Range]:
        return [Range(self.start + start, self.start + stop) for start, stop in word_ranges(self.text)]

    @cached_property
    def gaps(self) -> list[Range]:
        """Each ___ and ... that stands for words to be found."""
        found = [Range(self.start + gap.start(), self.start + gap.end()) for gap in GAPS.finditer(self.text)]
        # The underscores of a link or a handle are part of that word.
        return [
            gap for gap in found if not any(word.start < gap.start < word.stop - 1 for word in self.words)
        ]

    @cached_property
    def parts(self) -> list[Range]:
        """Its words and gaps, which have the odd numbers, and all that lies before, between and after."""
        words = [word for word in self.words if not any(word.start in gap.places for gap in self.gaps)]
        edges = [
            self.start,
            *(edge for word in sorted([*words, *self.gaps]) for edge in word),
            self.range.stop,
        ]
        return [Range(*pair) for pair in pairwise(edges)]

    @cached_property
    def spelling(self) -> tuple[str, ...]:
        """Its words and gaps, folded. Two places of a refrain that agree in this show the same line."""
        return tuple(
            fold(self.text[start - self.start : stop - self.start]) for start, stop in self.parts[1::2]
        )


@dataclass(frozen=True)
class Manuscript:
    text: str
    title: Line | None
    lines: tuple[Line, ...]
    """The rows that hold a word or a gap, but for the title, a byline, credits and Markdown's own."""

    @classmethod
    def read(cls, text: str, has_title: bool = False) -> "Manuscript":
        """A Markdown heading at the top is a title in any case, and so is a row above a byline.

        >>> poem = Manuscript.read("Dusk\\n\\n  An owl,\\n* * *\\nand then ___", has_title=True)
        >>> poem.title.text, [(line.start, line.text) for line in poem.lines]
        ('Dusk', [(8, 'An owl,'), (22, 'and then ___')])
        """
        start = front.end() if (front := _FRONT_MATTER.match(text)) else 0
        stop = credits.start() if (credits := _CREDITS.search(text)) else len(text)
        rows = [row for row in rows_of(text) if start <= row.start < stop and (words(row.text) or row.gaps)]
        if len(rows) > 2 and _BYLINE.match(text, rows[1].start):
            rows, has_title = [rows[0], *rows[2:]], True
        lines = tuple(row for row in rows if not _HEADING.match(row.text))
        if rows and _HEADING.match(rows[0].text):
            return cls(text, rows[0], lines)
        if has_title:
            return cls(text, lines[0], lines[1:])
        return cls(text, None, lines)

    @property
    def body(self) -> Line:
        """All the lines as one, which is how prose is read."""
        return Line(self.lines[0].start, self.text[self.lines[0].start : self.lines[-1].range.stop])


def word_ranges(text: str) -> list[Range]:
    """Where each of `words(text)` is typed, with any apostrophe or dot that is part of it.

    >>> [word.of("’Tis Mr. Hale.") for word in word_ranges("’Tis Mr. Hale.")]
    ['’Tis', 'Mr.', 'Hale']
    """
    plain, typed = _plain(text)
    found = [Range(*word.span()) for word in WORD.finditer(plain)]
    if _MAY_BE_IN_A_WORD.search(plain):
        spelt = [token.text for token in tokenize(plain) if token.word]
        if len(spelt) == len(found):
            found = [_widened(plain, word, whole) for word, whole in zip(found, spelt, strict=True)]
    return [Range(typed[start].start, typed[stop - 1].stop) for start, stop in found]


def spliced(text: str, edits: Iterable[tuple[Range, str]]) -> str:
    """The text with each of these ranges, which are in order, replaced.

    >>> spliced("the cold moon", [(Range(4, 8), "pale")])
    'the pale moon'
    """
    parts, place = [], 0
    for (start, stop), new in edits:
        parts += [text[place:start], new]
        place = stop
    return "".join([*parts, text[place:]])


def _plain(text: str) -> tuple[str, list[Range]]:
    """The normalized text, and for each of its characters the typed ones that it stands for."""
    if (plain := normalize(text)) == text:
        return plain, [Range(place, place + 1) for place in range(len(text))]
    characters = [(normalize(found[0]), Range(*found.span())) for found in _CHARACTER.finditer(text)]
    return "".join(plain for plain, _ in characters), [typed for plain, typed in characters for _ in plain]


def _widened(plain: str, word: Range, whole: str) -> Range:
    start = word.start - whole.find(word.of(plain))
    return Range(start, start + len(whole)) if start >= 0 and plain.startswith(whole, start) else word


def rows_of(text: str) -> Iterator[Line]:
    start = 0
    for row in text.splitlines(keepends=True):
        indent = row[: len(row) - len(row.lstrip())]
        yield Line(start + len(indent), row.strip(), indent)
        start += len(row)
