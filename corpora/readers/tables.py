"""One named column of CSV or JSON Lines. No sentence runs from one row into the next."""

import csv
import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice
from typing import Any

from verseloom.corpora.errors import InputError, printable
from verseloom.corpora.limits import MOST_CORPUS_BYTES
from verseloom.corpora.source import SECTION_MARK

Cells = Iterator[tuple[int, str]]
"""The line on which each row begins, and its text."""

_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER = 20
_NAMES_IN_ERROR = 12


def read_column(name: str, text: str, column: str | None) -> str:
    """Each cell stands on its row's line, unless the cells above have needed more lines than their rows."""
    is_json = name.lower().removesuffix(".gz").endswith(("json", "jsonl")) or text.lstrip().startswith("{")
    read = _json_cells if is_json else _csv_cells
    lines: list[str] = []
    for number, cell in read(name, text, column):
        if cell.strip():
            lines += [""] * (number - 1 - len(lines))
            lines += (SECTION_MARK + cell.strip()).split("\n")
    if not lines:
        raise InputError(f"The column {column!r} of {name} is empty.")
    return "\n".join(lines)


def _csv_cells(name: str, text: str, column: str | None) -> Cells:
    csv.field_size_limit(MOST_CORPUS_BYTES)  # A cell may hold a whole story.
    delimiter, above, header = _find_header(name, text, column)
    place = _place(header, column) or 0
    if len(header) == 1:
        delimiter = "\x1f"  # With one column, a comma can only be part of the text.
    rows = csv.reader(StringIO(text), delimiter=delimiter, strict=True, skipinitialspace=True)
    line = 1
    try:
        for number, row in enumerate(rows):
            if number > above and any(row[len(header) :]):
                raise csv.Error(f"the row has {len(row)} cells but the header has {len(header)}")
            if number > above and place < len(row) and row != header:
                yield line, row[place]
            line = rows.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{name}, line {line}: {error}. A cell that holds the delimiter or a quote must be in quotes, "
            "with its own quotes doubled."
        ) from error


def _find_header(name: str, text: str, column: str | None) -> tuple[str, int, list[str]]:
    """The delimiter, how many rows stand above the header, and the header. The column's name shows it."""
    tops = [(delimiter, above, row) for delimiter in _DELIMITERS for above, row in _top_rows(text, delimiter)]
    headers = [top for top in tops if _place(top[2], column) is not None]
    if not headers:
        first = min((above for _, above, row in tops if any(row)), default=0)
        names = max((row for _, above, row in tops if above == first), key=len, default=[])
        raise _no_column(name, column, names)
    return min(headers, key=lambda top: (top[1], -len(top[2])))


def _top_rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    rows = csv.reader(StringIO(text[:1_000_000]), delimiter=delimiter, skipinitialspace=True)
    with suppress(csv.Error):
        yield from enumerate(islice(rows, _ROWS_ABOVE_HEADER))


def _json_cells(name: str, text: str, column: str | None) -> Cells:
    names: dict[str, None] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        record = _record(f"{name}, line {number}", line)
        names.update(dict.fromkeys(record))
        place = _place(list(record), column)
        value = None if place is None else list(record.values())[place]
        lines = value if isinstance(value, list) else [value or ""]
        if not all(isinstance(each, str) for each in lines):
            raise InputError(f"{name}, line {number}: {column!r} is neither text nor a list of lines.")
        yield number, "\n".join(lines)
    if _place(list(names), column) is None:
        raise _no_column(name, column, names)


def _record(where: str, line: str) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(record := json.loads(line), dict):
            return record
    raise InputError(f"{where} is not a JSON object. JSON Lines has one whole object on each line.")


def _place(names: list[str], column: str | None) -> int | None:
    """An exact name comes before one that differs in letter case or spacing."""
    if not column:
        return None
    if column in names:
        return names.index(column)
    wanted = column.casefold().split()
    return next((place for place, each in enumerate(names) if each.casefold().split() == wanted), None)


def _no_column(name: str, column: str | None, names: Iterable[str]) -> InputError:
    listed = printable(", ".join(each.strip()[:40] for each in islice(names, _NAMES_IN_ERROR)))
    fault = f"{name} has no column {column!r}" if column else f"Name a column, as in {name}#text"
    return InputError(f"{fault}. Its columns are: {listed}.")
