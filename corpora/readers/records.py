"""JSON and JSON Lines. Each object that holds text, at any depth, is a row."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from verseloom.corpora.errors import InputError
from verseloom.corpora.limits import check_nesting, too_deep
from verseloom.corpora.readers import posts
from verseloom.corpora.readers.file import File
from verseloom.corpora.readers.rows import TEXT_COLUMNS, Row, named, no_column, plain

# The archive of Twitter puts its JSON in a script.
_BETWEEN_VALUES = re.compile(r"[\s;]*(?:window\.YTD\.[\w.]+ *=\s*)?")


def read(file: File) -> str:
    search = _Search(file)
    for line, value in _values(file):
        search.top(line, value)
    column = file.choice.column
    if not search.rows and search.names and (not column or named(search.names, column) is None):
        raise no_column(file.name, column, search.names)
    for asked in file.choice.conditions:
        if named(search.names, asked) is None and named(search.names, asked.partition(".")[0]) is None:
            raise no_column(file.name, asked, search.names)
    if not search.rows and search.misfit:
        raise search.misfit
    return file.choice.text_of(file.name, search.rows)


def _values(file: File) -> Iterator[tuple[int, Any]]:
    """Yield each top-level JSON value of a file, with the line on which it begins."""
    text, decoder = file.text, json.JSONDecoder(strict=False)
    line, start, end = 1, 0, 0
    while (between := _BETWEEN_VALUES.match(text, end)) and between.end() < len(text):
        line += text.count("\n", start, between.end())
        start = between.end()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            fault = error.msg.removesuffix(" at").removesuffix(" starting").lower()
            raise InputError(f"{file.name}, line {error.lineno} is not JSON: {fault}.") from error
        except RecursionError as error:
            raise too_deep(file.name) from error
        yield line, value


class _Search:
    """Collects the rows of a file, and the keys that an error can suggest."""

    def __init__(self, file: File) -> None:
        self.rows: list[Row] = []
        self.names: dict[str, None] = {}
        self.misfit: InputError | None = None
        self._file = file
        self._line = 0

    def top(self, line: int, value: Any) -> None:
        """Search a top-level value. Only here is text read that has no key."""
        self._line = line
        for item in value if isinstance(value, list) else [value]:
            if not self._file.choice.column and (text := _text(item)) is not None:
                self.rows.append(Row(line, text, {}))
            else:
                self._visit(item, {}, 1)

    def _visit(self, value: Any, cells: Mapping[str, str], depth: int) -> None:
        check_nesting(self._file.name, depth)
        if isinstance(value, dict):
            self.names.update(dict.fromkeys(value))
            cells = {**cells, **dict(self._asked_cells(value))}
            taken = self._take(value, cells)
            value = [inner for key, inner in value.items() if key != taken and key not in posts.EXTRAS]
        for inner in value if isinstance(value, list) else ():
            if isinstance(inner, dict | list):
                self._visit(inner, cells, depth + 1)

    def _take(self, record: dict[str, Any], cells: Mapping[str, str]) -> str | None:
        """Make a row of the record if it has text, and return the key of that text, or else None."""
        if column := self._file.choice.column:
            keys = [named(record, column)]
        else:
            spelt = {plain(key): key for key in record}
            keys = [spelt[name] for name in TEXT_COLUMNS if name in spelt]
        for key in filter(None, keys):
            if text := _text(posts.joined_pieces(record[key])):
                self.rows.append(Row(self._line, posts.as_typed(text, record), cells))
                return key
            if column and record[key] and not self.misfit:
                where = f"{self._file.name}, line {self._line}"
                self.misfit = InputError(f"{where}: {column!r} is neither text nor a list of lines.")
        return None

    def _asked_cells(self, record: dict[str, Any]) -> Iterator[tuple[str, str]]:
        """The record's value for each condition.

        One may reach into an inner object, as "author.name" does.
        """
        for column in self._file.choice.conditions:
            value: Any = record
            for step in [column] if named(record, column) else column.split("."):
                value = value.get(named(value, step)) if isinstance(value, dict) else None
            if isinstance(value, str | int | float):
                yield column, str(value)


def _text(value: Any) -> str | None:
    """A string, a list of lines or a list of stanzas, as one text. None for anything else.

    >>> _text([["a", "b"], ["c"]]), _text(3)
    ('a\\nb\\n\\nc', None)
    """
    if isinstance(value, list):
        stanzas = [each if isinstance(each, list) else [each] for each in value]
        if all(isinstance(line, str) for stanza in stanzas for line in stanza):
            parts = ["\n".join(stanza) for stanza in stanzas]
            return ("\n\n" if any("\n" in part.strip() for part in parts) else "\n").join(parts)
    return value if isinstance(value, str) else None
