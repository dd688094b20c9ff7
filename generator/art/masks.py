"""Masks: pictures drawn in characters, in which each run of ink is to be filled with words."""

import re
from collections.abc import Callable
from math import pi, sin, sqrt
from typing import NamedTuple

from verseloom.corpora.errors import InputError

USUAL_SIZE = 36
SIZES = range(12, 201)
_TIP = 3
"""The least width of a diamond's points. Few sentences end in a shorter word and stop."""


class Run(NamedTuple):
    row: int
    column: int
    width: int


def runs_of(mask: str) -> tuple[Run, ...]:
    """The runs of ink in a mask, in reading order. Anything but white space is ink.

    >>> runs_of("## #")
    (Run(row=0, column=0, width=2), Run(row=0, column=3, width=1))
    """
    rows = mask.expandtabs().splitlines()
    runs = [
        Run(number, ink.start(), len(ink[0]))
        for number, row in enumerate(rows)
        for ink in re.finditer(r"\S+", row)
    ]
    if not runs:
        raise InputError("The mask is empty. Draw it with # for each letter, and spaces around.")
    return tuple(run._replace(row=run.row - runs[0].row) for run in runs)


def drawn(name: str, size: int) -> str:
    """The mask of a built-in shape that is `size` columns wide. A letter is twice as tall as wide."""
    if not isinstance(size, int) or size not in SIZES:
        raise InputError(f"A shape is from {SIZES[0]} to {SIZES[-1]} columns wide, not {size!r}.")
    return "\n".join(" " * indent + "#" * width for indent, width in OUTLINES[name](size))


def _centred(widths: list[int], size: int) -> list[tuple[int, int]]:
    return [((size - width) // 2, width) for width in widths]


def _diamond(size: int) -> list[tuple[int, int]]:
    half = list(range(size, _TIP - 1, -4))
    return _centred(half[:0:-1] + half, size)


def _circle(size: int) -> list[tuple[int, int]]:
    rows = size // 2
    chords = [size * sqrt(1 - ((2 * row + 1) / rows - 1) ** 2) for row in range(rows)]
    return _centred([size - 2 * round((size - chord) / 2) for chord in chords], size)


def _wave(size: int) -> list[tuple[int, int]]:
    """A ribbon that swings out and back one and a half times."""
    sway, rows = size // 3, size // 2 + 1
    swing = [(1 + sin(3 * pi * row / (rows - 1) - pi / 2)) / 2 for row in range(rows)]
    return [(round(sway * out), size - sway) for out in swing]


OUTLINES: dict[str, Callable[[int], list[tuple[int, int]]]] = {
    "diamond": _diamond,
    "wave": _wave,
    "circle": _circle,
}
"""For a size, the indent and the width of each row."""
