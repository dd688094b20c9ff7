"""Numbers that count upwards: those of chapters, stanzas and pages, and those in a margin."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress, pairwise

import numpy as np

from verseloom.corpora.arrays import Flags
from verseloom.corpora.layout.lines import Lines
from verseloom.corpora.numerals import FIRST_YEAR, HAN_DIGITS, value_of

_STEPS = (1, 5, 10)  # Editions number every line, or every fifth or tenth.
_COUNTED = re.compile(
    r"(?P<name>[\W_]*+(?:[^\W\d_]{1,12}\.? +|第)??)"
    rf"(?P<number>\d{{1,5}}\b|[IVXLCDM]+\b|[ivxl]+\b|(?<=第)\d{{1,5}}|[{HAN_DIGITS}]+)"
    r"(?: of \d+|(?<!\s)[章回卷节節])?(?P<mark>[\W_]*+)(?P<rest>.*+)(?<![.!?][\"”’'])$"
)
_LEADING = re.compile(r"(?:\d{1,3}:)?(\d{1,5})[.):]?\s+(?=\D)")
_TRAILING = re.compile(r"(?<=\s)(\d{1,5})$")


def counted_lines(lines: Lines, suspects: Flags) -> Iterator[list[tuple[int, str, str]]]:
    """Yield each series of suspects that counts upwards, such as "Canto I", "Canto II".

    Each line comes as its index, the word before its number, and the text after its number.
    """
    series: dict[tuple[str, bool], list[tuple[int, re.Match[str]]]] = defaultdict(list)
    for index in np.flatnonzero(suspects).tolist():
        if found := _COUNTED.match(lines.texts[index]):
            # With nothing to part it from its words, "I" or "3" begins a sentence.
            is_parted = found["name"].strip() or not found["rest"] or found["mark"].strip()
            if is_parted:
                series[found["name"].lower(), found["number"].isdigit()].append((index, found))
    for members in series.values():
        counts = _in_step([value_of(found["number"]) for _, found in members])
        yield [
            (index, found["name"], found["rest"])
            for (index, found), is_in_step in zip(members, counts, strict=True)
            if is_in_step
        ]


def set_margins_aside(lines: Lines, eligible: Flags) -> None:
    """Set aside the numbers of lines, verses and items, in either margin of the eligible lines."""
    suspects = np.flatnonzero(lines.numbered & eligible).tolist()
    for part in ("start", "end"):
        found = [(index, number) for index in suspects if (number := _in_margin(lines.texts[index], part))]
        values = [int(number[1]) for _, number in found]
        counts = _in_step(values)
        if 2 * sum(counts) > len(found) and min(compress(values, counts)) < FIRST_YEAR:
            for (index, number), is_in_step in zip(found, counts, strict=True):
                if is_in_step:
                    lines.set_part_aside(index, number.span(), "number")


def _in_margin(text: str, part: str) -> re.Match[str] | None:
    return _LEADING.match(text) if part == "start" else _TRAILING.search(text, len(text) - 6)


def _in_step(values: Sequence[int]) -> list[bool]:
    """For each value: does it count on from the one before, or up to the one after?

    >>> _in_step([5, 10, 1984, 1, 2])
    [True, True, False, True, True]
    """
    steps = [False, *(after - value in _STEPS for value, after in pairwise(values)), False]
    return [before or after for before, after in pairwise(steps)][: len(values)]
