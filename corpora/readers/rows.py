"""Rows of a table, messages and speeches, and the choice among them that follows a "#"."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from verseloom.corpora.errors import InputError, printable
from verseloom.corpora.source import SECTION_MARK

TEXT_COLUMNS = (
    *("full_text", "text", "content", "contents", "body", "selftext", "message", "parts", "caption", "post"),
    *("lines", "line", "stanzas", "paragraphs", "verses", "verse", "lyrics", "poem", "poems", "quote"),
)
"""What a column of text is usually called, likeliest first."""
_NAMES_IN_ERROR = 12


class Row(NamedTuple):
    line: int
    """Where it begins in its file, or 0 if that is not known."""
    text: str
    cells: Mapping[str, str]
    """At least those that a condition asks about, under their `plain` names."""


@dataclass(frozen=True)
class Choice:
    """The column to read, and the values that other columns must have."""

    column: str
    conditions: Mapping[str, frozenset[str]]

    @classmethod
    def parse(cls, written: str | None) -> "Choice":
        """The choice that is written after the "#" of a file's name.

        >>> Choice.parse("line ##Speaker=Ann")
        Choice(column='line #', conditions={'speaker': frozenset({'ann'})})
        """
        column, *conditions = re.split(r"(?:^|#)(?=[^#=]+=)", written or "")
        values: dict[str, frozenset[str]] = {}
        for name, _, value in (condition.partition("=") for condition in conditions):
            values[plain(name)] = values.get(plain(name), frozenset()) | {plain(value)}
        return cls(column, values)

    def __bool__(self) -> bool:
        return bool(self.column or self.conditions)

    def text_of(self, name: str, rows: Iterable[Row]) -> str:
        """The text of the chosen rows, each a section.

        A value that no row has is an error, as likely mistyped.
        """
        seen: dict[str, dict[str, str]] = {column: {} for column in self.conditions}
        kept = []
        for row in rows:
            is_wanted = True
            for column, values in self.conditions.items():
                value = plain(cell := row.cells.get(column, ""))
                seen[column][value] = cell
                is_wanted &= value in values
            if is_wanted and (text := row.text.strip()):
                kept.append((row.line, SECTION_MARK + text))
        for column, values in self.conditions.items():
            if missing := values - seen[column].keys():
                has = f" It has: {_listed(seen[column].values())}." if any(seen[column]) else ""
                raise InputError(f"Nothing in {name} has the {column} {min(missing)!r}.{has}")
        if self.conditions and not kept:
            raise InputError(f"No text in {name} meets all of the conditions.")
        return on_their_lines(kept)

    def speeches_of(self, name: str, speeches: Iterable[tuple[int, str, str]]) -> str:
        """The text of the chosen speeches of a play or a chat. Each comes as its line, speaker and text."""
        unknown = {plain(self.column)} - {"", "text"} or self.conditions.keys() - {"speaker"}
        if unknown:
            raise no_column(name, min(unknown), ["speaker", "text"])
        return self.text_of(name, (Row(line, text, {"speaker": speaker}) for line, speaker, text in speeches))


def on_their_lines(texts: Iterable[tuple[int, str]]) -> str:
    """Join texts so that each begins on the line of its number, or later if those above need more room.

    >>> on_their_lines([(1, "a"), (4, "b")])
    'a\\n\\n\\nb'
    """
    lines: list[str] = []
    last = 0
    for number, text in texts:
        is_parted = number > last + 1 and not text.startswith(SECTION_MARK)
        lines += [""] * max(number - 1 - len(lines), is_parted)
        lines += text.split("\n")
        last = number
    return "\n".join(lines)


def plain(name: str) -> str:
    """The form in which names and values compare: without letter case, extra spaces or a last stop.

    >>> plain(" First  Witch.")
    'first witch'
    """
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).rstrip(".:")


def named(names: Iterable[str], wanted: str) -> str | None:
    """The name that `wanted` means, or None.

    An exact match comes before one that differs in case or spacing.
    """
    names, folded = list(names), plain(wanted)
    return wanted if wanted in names else next((name for name in names if plain(name) == folded), None)


class NoColumn(InputError):
    """A table needs one of its columns named."""

    names: list[str]


def no_column(name: str, column: str, names: Iterable[str]) -> NoColumn:
    fault = f"{name} has no column {column!r}" if column else f"Name a column, as in {name}#text"
    names = [name for name in names if name]
    error = NoColumn(f"{fault}. Its columns are: {_listed(names)}.")
    error.names = names
    return error


def _listed(names: Iterable[str]) -> str:
    return printable(", ".join(name.strip()[:40] for name in islice(filter(None, names), _NAMES_IN_ERROR)))
