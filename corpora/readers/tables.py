"""One column of a CSV or TSV file."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice
from typing import NamedTuple

from verseloom.corpora.errors import InputError
from verseloom.corpora.limits import MOST_CORPUS_BYTES
from verseloom.corpora.readers.file import File
from verseloom.corpora.readers.rows import TEXT_COLUMNS, Row, named, no_column, plain

_Rows = list[tuple[int, list[str]]]
"""The line on which each row begins, and its cells."""

_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"
_ROWS_ABOVE_HEADER = 20
_QUOTED_CELL = re.compile(r' *"((?:[^"]|"")*+)" *')


class _Header(NamedTuple):
    delimiter: str
    rows: int
    """How many rows stand above the first that holds text."""
    names: list[str]


def read(file: File) -> str:
    csv.field_size_limit(MOST_CORPUS_BYTES)  # A cell may hold a whole story.
    return file.choice.text_of(file.name, _cells(file, _find_header(file)))


def _place(file: File, header: _Header, column: str) -> int:
    if (name := named(header.names, column)) is None:
        raise no_column(file.name, column, header.names)
    return header.names.index(name)


def _cells(file: File, header: _Header) -> Iterator[Row]:
    width = len(header.names)
    text = _place(file, header, file.choice.column or header.names[0])
    asked = [(column, _place(file, header, column)) for column in file.choice.conditions]
    for line, row in islice(_rows(file, header), header.rows, None):
        if len(row) > width and any(map(str.strip, row[width:])):
            raise _misquoted(file, line, f"the row has {len(row)} cells but the header has {width}")
        if row != header.names:
            row += [""] * (width - len(row))
            yield Row(line, row[text], {column: row[place] for column, place in asked} if asked else {})


def _rows(file: File, header: _Header) -> _Rows:
    """All rows of the table. With tabs or a single column, a quote may be just part of the text."""
    delimiter = header.delimiter if len(header.names) > 1 else _NO_DELIMITER
    if delimiter == "\t":
        lines = _unquoted_rows(file.text, delimiter)
        if all(len(row) == len(header.names) for _, row in lines[header.rows :] if any(row)):
            return lines
    reader = csv.reader(StringIO(file.text), delimiter=delimiter, strict=True, skipinitialspace=True)
    rows, line = [], 1
    try:
        for row in reader:
            rows.append((line, row))
            line = reader.line_num + 1
    except csv.Error as error:
        if delimiter in ("\t", _NO_DELIMITER):
            return _unquoted_rows(file.text, delimiter)
        raise _misquoted(file, line, str(error)) from error
    return rows


def _unquoted_rows(text: str, delimiter: str) -> _Rows:
    def content(cell: str) -> str:
        return quoted[1].replace('""', '"') if (quoted := _QUOTED_CELL.fullmatch(cell)) else cell

    return [(n, list(map(content, line.split(delimiter)))) for n, line in enumerate(text.split("\n"), 1)]


def _misquoted(file: File, line: int, fault: str) -> InputError:
    return InputError(
        f"{file.name}, line {line}: {fault}. A cell that holds the delimiter or a quote must be in quotes, "
        "with its own quotes doubled."
    )


def _find_header(file: File) -> _Header:
    """The header and delimiter, found by looking for the column's name.

    A table of one column needs neither.
    """
    tops = [top for delimiter in _DELIMITERS for top in _top_rows(file.text, delimiter)]
    tops.sort(key=lambda top: (top.rows, -len(top.names)))
    if column := file.choice.column:
        found = [top for top in tops if named(top.names, column) is not None]
    elif tops and len(tops[0].names) == 1 and plain(tops[0].names[0]) in TEXT_COLUMNS:
        found = tops
    elif all(len(top.names) == 1 for top in tops):
        found = [_Header(_NO_DELIMITER, 0, [""])]
    else:
        found = []
    if not found:
        raise no_column(file.name, column, tops[0].names if tops else [])
    return found[0]


def _top_rows(text: str, delimiter: str) -> Iterator[_Header]:
    """Yield each of the first rows as a possible header."""
    rows = csv.reader(StringIO(text[:1_000_000]), delimiter=delimiter, skipinitialspace=True)
    with suppress(csv.Error):
        for number, row in enumerate(islice(rows, _ROWS_ABOVE_HEADER), 1):
            if any(row):
                yield _Header(delimiter, number, row)
