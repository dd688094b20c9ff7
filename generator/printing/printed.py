"""What every kind of page needs to know about its poems: their text, their type and their credits."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from verseloom.corpora.words import with_line_feeds

SERIF = "'Iowan Old Style','Palatino Linotype',Palatino,Charter,Georgia,serif"
MONOSPACE = "Menlo,Consolas,'DejaVu Sans Mono','Liberation Mono',monospace"
MONOSPACE_WIDTH = 0.61
"""The width of a letter in those fonts, in ems."""
TYPED_SPACE, HANG = 0.5, 2.25
"""In ems: the indent for each leading space, and the further indent of the rest of a long line.

`HANG` is no whole number of spaces, so that a reader can tell the two apart.
"""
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
    """A poem's text and title, made ready for any kind of page."""
    lines = [line.rstrip() for line in with_line_feeds(poem.text).expandtabs().split("\n")]
    text = xml_safe("\n".join(lines)).strip("\n")
    return Printed(text, getattr(poem, "on_grid", False), one_line(getattr(poem, "title", None) or ""))


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def file_name(source: str) -> str:
    """A source's name without its folders, which are private and do not belong on a published page.

    >>> file_name("/home/me/poems/owl.txt")
    'owl.txt'
    """
    return one_line(re.split(r"[/\\]", source.rstrip("/\\"))[-1])


def credit_lines(poems: Iterable[Printable]) -> list[str]:
    """A line for each source, in the order of their first use, after any `notice` that a poem has."""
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


def xml_safe(text: str) -> str:
    """The text with U+FFFD in place of each character that XML cannot hold."""
    return _NOT_IN_XML.sub("\ufffd", text)


def one_line(text: str) -> str:
    return xml_safe(" ".join(text.split()))


def is_right_to_left(text: str) -> bool:
    """Is the text's first letter from a script that runs from right to left?

    >>> is_right_to_left("«שלום» world"), is_right_to_left("world")
    (True, False)
    """
    directions = (each for each in map(unicodedata.bidirectional, text) if each in ("L", "R", "AL"))
    return next(directions, "L") != "L"
