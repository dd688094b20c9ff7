"""Which ranges of a manuscript are to be written, given the characters that are free."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from enum import Enum
from itertools import groupby, pairwise
from typing import NamedTuple

from verseloom.corpora.marks import STOPS
from verseloom.manuscript import Line, Range

_PAIRS = {
    "(": ")",
    "[": "]",
    "“": "”",
    "‘": "’",
    "«": "»",
    "「": "」",
    '"': '"',
    "'": "'",
    "¿": "?",
    "¡": "!",
}


class Ending(Enum):
    """What a filling ends on."""

    WORD = "a word, since the marks after it stay"
    STOP = "a stop, since a kept sentence follows"
    ANY = "anything"


class Hole(NamedTuple):
    range: Range
    opens: bool = False
    """It takes in its line's first marks, so its filling may begin with one."""
    ending: Ending = Ending.WORD
    is_gap: bool = False


class Parts:
    """Which of a line's `parts` are to be written again. Even parts are marks, and odd ones words."""

    def __init__(self, text: str, line: Line, free: Collection[int], fills_gaps: bool) -> None:
        self.gaps, self.ranges = line.gaps if fills_gaps else [], line.parts
        self.spelling = line.spelling
        self.texts = [part.of(text) for part in self.ranges]
        self.is_free = [
            part not in line.gaps and _is_free(typed, part, free)
            for part, typed in zip(self.ranges, self.texts, strict=True)
        ]
        self.must_stop = False
        for number in range(0, len(self.ranges), 2):
            # Marks stay beside a word that stays.
            self.is_free[number] &= all(self.is_free[max(number - 1, 0) : number + 2])

    @property
    def is_all_free(self) -> bool:
        return all(self.is_free[1:-1])

    def holes(self) -> list[Hole]:
        last = len(self.ranges) - 1
        ending = Ending.STOP if self.must_stop else Ending.ANY
        found = [
            Hole(
                gap,
                gap.start == self.ranges[0].start,
                ending if gap.stop == self.ranges[last].stop else Ending.WORD,
                True,
            )
            for gap in self.gaps
        ]
        for is_free, run in groupby(range(last + 1), self.is_free.__getitem__):
            if is_free:
                numbers = list(run)
                whole = Range(self.ranges[numbers[0]].start, self.ranges[numbers[-1]].stop)
                found.append(Hole(whole, numbers[0] == 0, ending if numbers[-1] == last else Ending.WORD))
        return sorted(found)


def holes_of(lines: Sequence[Parts], copies: Sequence[int | None]) -> list[list[Hole]]:
    """Each line's holes. `copies` has, for each line of the form, the earlier line that it repeats."""
    for line, following in pairwise(lines):
        _join(line, following)
    _keep_partners(lines)
    refrains = defaultdict(list)
    for number, (line, copied) in enumerate(zip(lines, copies, strict=False)):
        refrains[number if copied is None else copied, line.spelling].append(line)
    for same in refrains.values():
        # A refrain is one line, so what is kept in one place is kept in all.
        is_free = [all(flags) for flags in zip(*(line.is_free for line in same), strict=True)]
        for line in same:
            line.is_free = is_free
    return [line.holes() for line in lines]


def _is_free(typed: str, part: Range, free: Collection[int]) -> bool:
    """May this part be replaced? One space always may, and a break between paragraphs never."""
    return typed == " " or (typed.count("\n") < 2 and all(place in free for place in part.places))


def _join(line: Parts, following: Parts) -> None:
    """If the following line's first word stays, make this line end as it did: on a stop, or not."""
    if line.is_free[-1] and not following.is_free[1]:
        line.must_stop = line.is_free[-1] = not STOPS.isdisjoint(line.texts[-1])


def _keep_partners(lines: Sequence[Parts]) -> None:
    """Where a quote or a bracket stays, so does its partner."""
    for (one, first), (other, second) in _pairs(lines):
        one.is_free[first] = other.is_free[second] = one.is_free[first] and other.is_free[second]


def _pairs(lines: Sequence[Parts]) -> Iterator[tuple[tuple[Parts, int], tuple[Parts, int]]]:
    """Each pair of quotes or brackets, as the line and the number of the part at either end."""
    opened: list[tuple[str, tuple[Parts, int]]] = []
    for line in lines:
        for number in range(0, len(line.texts), 2):
            for mark in line.texts[number]:
                if opened and mark == opened[-1][0]:
                    yield opened.pop()[1], (line, number)
                elif mark in _PAIRS:
                    opened.append((_PAIRS[mark], (line, number)))
