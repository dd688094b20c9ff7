"""What every kind of page needs to know about its poems: their text, their type and their credits."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from verseloom.corpora.words import with_line_feeds

SERIF = "'Iowan Old Style','Palatino Linotype',Palatino,Charter,Georgia,serif"
MONOSPACE = "Menlo,Consolas,'DejaVu Sans Mono','Liberation Mono',monospace"
TYPED_SPACE, HANG = 0.5, 2.25
"""In ems: how far each space indents a line, and how much further the rest of a long line goes.
No number of spaces looks like a hang."""
_LONGEST_NAME = 60
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_MOST_LINES_CREDITED = 80


class Credited(Protocol):
    @property
    def text(self) -> str: ...
    @property
    def source(self) -> str | None: ...
    @property
    def line(self) -> int | None: ...


class Printable(Protocol):
    """A poem, or the like. It may also have a `title`, and `on_grid` to ask for letters of equal width."""

    @property
    def text(self) -> str: ...
    @property
    def spans(self) -> Sequence[Credited]: ...


class Stanza(NamedTuple):
    lines: list[str]
    blanks: int
    """How many blank lines stand above it."""


class Printed(NamedTuple):
    text: str
    on_grid: bool
    """Its columns must line up."""
    title: str = ""

    @property
    def name(self) -> str:
        """Its title, or else its first words."""
        opening = self.text if self.on_grid else self.text.split("\n")[0]
        short = textwrap.shorten(opening, _LONGEST_NAME, placeholder="…")
        return self.title or (short if short != "…" else one_line(opening)[:_LONGEST_NAME] + "…")

    def stanzas(self) -> list[Stanza]:
        return [
            Stanza(lines.split("\n"), max(len(feeds) - 1, 0))
            for feeds, lines in re.findall(r"(\n*)(.+(?:\n.+)*)", self.text)
        ]


def printed(poem: Printable) -> Printed:
    lines = [line.rstrip() for line in with_line_feeds(poem.text).expandtabs().split("\n")]
    text = printable("\n".join(lines)).strip("\n")
    return Printed(text, getattr(poem, "on_grid", False), one_line(getattr(poem, "title", None) or ""))


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def file_name(source: str) -> str:
    """A page is for publishing, and the folders above a file are its owner's business."""
    return one_line(re.split(r"[/\\]", source.rstrip("/\\"))[-1])


def credit_lines(poems: Iterable[Printable]) -> list[str]:
    """One for each source, in the order of their first use, after any `notice` that a poem has."""
    poems = list(poems)
    notices = dict.fromkeys(filter(None, [getattr(poem, "notice", "") for poem in poems]))
    used: dict[str, set[int]] = {}
    for poem in poems:
        for span in poem.spans:
            if span.source is not None:
                used.setdefault(span.source, set()).update([span.line] if span.line else [])
    credits = [f"From {file_name(source)}{_line_list(sorted(lines))}." for source, lines in used.items()]
    return [*notices, *credits]


def _line_list(lines: Sequence[int]) -> str:
    if len(lines) > _MOST_LINES_CREDITED:
        return f", {len(lines):,} of its lines"
    return f", line{'s' * (len(lines) > 1)} {', '.join(map(str, lines))}" if lines else ""


def printable(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def is_right_to_left(text: str) -> bool:
    """Its first letter decides."""
    directions = (each for each in map(unicodedata.bidirectional, text) if each in ("L", "R", "AL"))
    return next(directions, "L") != "L"
