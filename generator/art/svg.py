"""Poems as an SVG picture whose words can still be selected."""

from collections.abc import Iterator, Sequence
from html import escape
from math import ceil
from typing import NamedTuple

import regex
from rich.cells import cell_len

from verseloom.printing.printed import (
    HANG,
    MONOSPACE,
    MONOSPACE_WIDTH,
    SERIF,
    TYPED_SPACE,
    Printed,
    indent_of,
    is_right_to_left,
)
from verseloom.printing.widths import width_of

_MARGIN, _BETWEEN_POEMS = 56, 62
_MEASURE = 31
"""The longest row, in ems of Times."""
_WIDER_THAN_TIMES = 1.18
"""The reader's font is unknown, so the room allowed for it is on the wide side."""
_UNBROKEN = regex.compile(r"\s*(?:\p{Han}\p{Po}*|[^\s\p{Han}]{1,60})")


class _Face(NamedTuple):
    font: str
    size: int
    leading: int
    colour: str = "#26221c"


class _Row(NamedTuple):
    indent: float
    """In ems."""
    text: str


_TITLE = _Face(SERIF, 26, 36)
_VERSE = _Face(SERIF, 20, 31)
_GRID = _Face(MONOSPACE, 17, 21)
_CREDIT = _Face(SERIF, 12, 18, "#6f675a")


def svg(poems: Sequence[Printed], credits: Sequence[str]) -> str:
    blocks = list(_blocks(poems, credits))
    widest = max((_width(row, kind) for kind, rows in blocks for row in rows), default=0)
    width = ceil(widest) + 2 * _MARGIN
    groups: list[str] = []
    y, gap = _MARGIN, 0
    for kind, rows in blocks:
        y, gap = y + gap, _VERSE.size if kind is _TITLE else _BETWEEN_POEMS
        is_mirrored = kind is not _GRID and is_right_to_left("".join(row.text for row in rows))
        direction = ' direction="rtl"' * is_mirrored
        groups.append(
            f'<g font-family="{kind.font}" font-size="{kind.size}" fill="{kind.colour}"{direction}>'
        )
        for indent, text in rows:
            if text:
                x = _MARGIN + round(indent * kind.size)
                place = f'x="{width - x if is_mirrored else x}" y="{y + kind.size}"'
                groups.append(f'<text {place} xml:space="preserve">{escape(text, quote=False)}</text>')
            y += kind.leading
        groups.append("</g>")
    height = y + _MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" style="white-space:pre">',
            f"<title>{escape(poems[0].name) if poems else ''}</title>",
            '<rect width="100%" height="100%" fill="#fbf8f1"/>',
            *groups,
            "</svg>\n",
        ]
    )


def _blocks(poems: Sequence[Printed], credits: Sequence[str]) -> Iterator[tuple[_Face, list[_Row]]]:
    for poem in poems:
        if poem.title:
            yield _TITLE, _wrapped([poem.title], _MEASURE * _VERSE.size / _TITLE.size)
        lines = poem.text.split("\n")
        yield (_GRID, [_Row(0, line) for line in lines]) if poem.on_grid else (_VERSE, _wrapped(lines))
    if credits:
        yield _CREDIT, _wrapped(credits)


def _wrapped(lines: Sequence[str], measure: float = _MEASURE) -> list[_Row]:
    """The lines as rows of at most `measure` ems, since SVG breaks no line by itself.

    The rest of a long line is indented, so that it does not pass for a new one.
    """
    rows = []
    for line in lines:
        indent = TYPED_SPACE * indent_of(line)
        rows.append(_Row(indent, ""))
        for word in _UNBROKEN.findall(line.strip()):
            left, text = rows[-1]
            if text and left - indent + width_of(text + word) > measure:
                rows.append(_Row(indent + HANG, word.lstrip()))
            else:
                rows[-1] = _Row(left, text + word)
    return rows


def _width(row: _Row, kind: _Face) -> float:
    ems = MONOSPACE_WIDTH * cell_len(row.text) if kind is _GRID else _WIDER_THAN_TIMES * width_of(row.text)
    return (row.indent + ems) * kind.size
