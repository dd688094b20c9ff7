"""From nested elements to lines, stanzas and sections. Each kind of markup says what role its tags play."""

import re
from collections.abc import Mapping
from enum import IntEnum, auto

from verseloom.corpora.readers.headings import mark_heading
from verseloom.corpora.source import SECTION_MARK


class Role(IntEnum):
    INLINE = auto()
    LEFT_OUT = auto()
    HEADING = auto()
    SPEAKER = auto()
    """It is left out, and no sentence runs across it."""
    SECTION = auto()
    """No sentence runs into it."""
    PARAGRAPH = auto()
    STANZA = auto()
    """A paragraph whose own paragraphs are lines."""
    PREFORMATTED = auto()
    LINE = auto()
    """If it holds several lines, it is a stanza."""
    BREAK = auto()
    SPACE = auto()


def roles_by_tag(tags: Mapping[Role, str]) -> dict[str, Role]:
    """The role of each tag, from the tags of each role with spaces between them."""
    return {tag: role for role, names in tags.items() for tag in names.split()}


# What stands between two runs of text. Where every line is a paragraph, an empty one parts the stanzas.
_PARTINGS = ("", "\n", "\n\n", "\n\n\n", "\n\n" + SECTION_MARK)
_NEW_LINE, _NEW_PARAGRAPH, _EMPTY_PARAGRAPH, _NEW_SECTION = range(1, 5)
_PARTING_AROUND = {
    Role.LINE: _NEW_LINE,
    **dict.fromkeys((Role.PARAGRAPH, Role.STANZA, Role.PREFORMATTED), _NEW_PARAGRAPH),
    **dict.fromkeys((Role.HEADING, Role.SPEAKER, Role.SECTION), _NEW_SECTION),
}
_SPACE = re.compile(r"[ \t\n\r\f]+")


class Flow:
    """Builds a text from a parser's events: `start`, `add` and `end`.

    Nothing recurses, so any depth is safe.
    """

    def __init__(self) -> None:
        self._runs: list[str] = []
        self._partings: list[int] = []  # Before each run.
        self._due = 0  # The parting before the next.
        self._last_parted = 0  # The last run that has a parting before it.
        self._open: list[tuple[Role, int]] = []  # Each with its first run.
        self._left_out = 0
        self._preformatted = 0
        self._heading: list[str] | None = None  # The runs of the one that is open.
        self._headings = ""  # Marked, to stand before the next run.

    @property
    def in_stanza(self) -> bool:
        return bool(self._open) and self._open[-1][0] is Role.STANZA

    def start(self, role: Role) -> None:
        if self._left_out:
            role = Role.LEFT_OUT
        elif self._heading is not None and role is not Role.LEFT_OUT:
            self._heading.append(" " * (role is not Role.INLINE))
            role = Role.INLINE
        elif role is Role.HEADING:
            self._heading = []
        elif role is Role.PARAGRAPH and self.in_stanza:
            role = Role.LINE
        self._open.append((role, len(self._runs)))
        self._due = max(self._due, _PARTING_AROUND.get(role, 0))
        self._left_out += role in (Role.LEFT_OUT, Role.SPEAKER)
        self._preformatted += role is Role.PREFORMATTED
        if role is Role.BREAK:
            self._due += self._due < _NEW_PARAGRAPH
        elif role is Role.SPACE:
            self.add(" ")

    def end(self, *, empty_parts: bool = False) -> None:
        """With `empty_parts`, an element that has turned out to hold no text stands for a blank line."""
        role, first = self._open.pop()
        self._left_out -= role in (Role.LEFT_OUT, Role.SPEAKER)
        self._preformatted -= role is Role.PREFORMATTED
        if role is Role.HEADING:
            self._headings += mark_heading("".join(self._heading or ()))
            self._heading = None
        elif role is Role.LINE and self._last_parted > first:
            self._partings[first] = max(self._partings[first], _NEW_PARAGRAPH)
            role = Role.PARAGRAPH
        elif empty_parts and role in (Role.LINE, Role.PARAGRAPH) and first == len(self._runs):
            self._due = max(self._due, _PARTING_AROUND[role] + 1)
        self._due = max(self._due, _PARTING_AROUND.get(role, 0))

    def part(self) -> None:
        """Put a blank line here."""
        self._due = max(self._due, _NEW_PARAGRAPH)

    def add(self, text: str | None, *, verbatim: bool = False) -> None:
        """Add some text.

        Unless it is `verbatim` or preformatted, its white space collapses as in a browser.
        """
        if self._left_out or not text:
            return
        if self._heading is not None:
            self._heading.append(text)
            return
        if not (verbatim or self._preformatted):
            text = _SPACE.sub(" ", text)
            if self._due or not self._runs or self._runs[-1].endswith(" "):
                text = text.lstrip()
        if text:
            if self._due:
                self._last_parted = len(self._runs)
            self._runs.append(self._headings + text)
            self._partings.append(self._due)
            self._due, self._headings = 0, ""

    def text(self) -> str:
        pairs = zip(self._partings, self._runs, strict=True)
        parts = [part for parting, run in pairs for part in (_PARTINGS[parting], run)]
        return "".join(parts[1:]) + "\n" + self._headings
