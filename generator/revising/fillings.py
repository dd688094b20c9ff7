"""Finds each hole's filling in a line that a search wrote."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise, takewhile

from verseloom.corpora.tokens import Token
from verseloom.corpora.words import words
from verseloom.manuscript import Line, Range
from verseloom.revising.frame import Row
from verseloom.revising.holes import Ending, Hole


def fillings(row: Row, written: Line) -> Iterator[Range]:
    """For each hole of a row, its filling's range in the text that a search wrote."""
    slots = [slot for slot in row.slots if isinstance(slot, Hole) or slot.word]
    counts, first = _word_counts(row, slots, written), 0
    for slot, count in zip(slots, counts, strict=True):
        if isinstance(slot, Hole):
            start = written.start if slot.opens else written.words[first].start
            stop = written.words[first + count - 1].stop if slot.ending is Ending.WORD else written.range.stop
            yield Range(start, stop)
        first += count


def _word_counts(row: Row, slots: Sequence[Token | Hole], written: Line) -> tuple[int, ...]:
    """How many of the written words go to each slot. A hole ends before the marks that were kept after it."""
    found = [Range(word.start - written.start, word.stop - written.start) for word in written.words]
    spelt = [next(iter(words(word.of(written.text))), "") for word in found]
    between = [written.text[one.stop : two.start] for one, two in pairwise(found)]

    def misses_marks(hole: Hole, stop: int) -> bool:
        """If the hole ended before word `stop`, would other marks follow it than those kept?"""
        after = row.slots[row.slots.index(hole) + 1 :]
        kept = takewhile(lambda slot: isinstance(slot, Token) and not slot.word, after)
        marks = "".join([slot.printed or slot.text for slot in kept if isinstance(slot, Token)])
        return stop < len(found) and "".join(between[stop - 1].split()) != "".join(marks.split())

    @cache
    def counts(number: int, first: int) -> tuple[int, ...] | None:
        """The counts from slot `number` and word `first` on, or None if the words do not fit."""
        start = number
        while number < len(slots) and isinstance(slot := slots[number], Token):
            if spelt[first : first + 1] != words(slot.text)[:1]:
                return None
            number, first = number + 1, first + 1
        if number == len(slots):
            return (1,) * (number - start) if first == len(spelt) else None
        hole = slots[number]
        assert isinstance(hole, Hole)
        sizes = [1] if row.is_one_word(hole) else range(1, len(spelt) - first + 1)
        for size in sorted(sizes, key=lambda size: misses_marks(hole, first + size)):
            if first + size <= len(spelt) and (rest := counts(number + 1, first + size)) is not None:
                return (*[1] * (number - start), size, *rest)
        return None

    if (result := counts(0, 0)) is None:
        raise Misfit
    return result


class Misfit(Exception):
    """Two tokens ran together in print, so the written line does not show the kept words."""
