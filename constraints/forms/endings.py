"""Chooses rhymes first: which words each line of a form should end on."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from verseloom.constraints.forms.form import Form
from verseloom.constraints.forms.rhymebook import LineEnd, RhymeBook
from verseloom.constraints.sound.reading import Reading


class Ending(NamedTuple):
    """The last word of a line."""

    number: int
    """The line's, from 0."""
    word: str
    reading: Reading | None
    """None unless the line is rhymed."""
    end_word: str | None
    rhyme: str | None = None
    sounds: frozenset[str] = frozenset()
    held: tuple[str, ...] = ()
    """The words before it, where the line is to hold an inner word."""


class Endings:
    def __init__(self, form: Form, book: RhymeBook, ends: Sequence[LineEnd], fixed: Sequence[str]) -> None:
        """`fixed` has each line's last word, where the user chose it."""
        self._fixed = fixed
        self._form = form
        self._book = book
        self._ends = ends

    def answers(self, number: int, written: tuple[Ending, ...]) -> frozenset[str] | None:
        """The words that this line may end on, given the endings `written` so far.

        None if any word will do.
        """
        line = self._form.lines[number]
        for past in written if line.end_word else ():
            if past.end_word == line.end_word:
                return frozenset([past.word])
        if line.rhyme and (heard := [past.reading for past in written if past.rhyme == line.rhyme]):
            return self._book.answering(self._ends[number], tuple(heard))
        return None

    def partners(self, number: int, readings: Sequence[Reading]) -> frozenset[str]:
        """The words that could next answer these readings. There are none unless this line opens a rhyme."""
        labels = [line.rhyme for line in self._form.lines]
        if not readings or labels[number] in labels[:number] or labels[number] not in labels[number + 1 :]:
            return frozenset()
        return self._book.answering(self._ends[labels.index(labels[number], number + 1)], (readings[0],))

    def hopeless_line(self) -> int | None:
        """The number of a line that no word of the corpus can close, or None."""
        return next((number for number, words in enumerate(self.calls) if words == {}), None)

    @cached_property
    def calls(self) -> list[dict[str, float] | None]:
        """For each line that opens a rhyme or an end word, the words that later lines can answer. Else None.

        With each word comes the number of places in the corpus for each of those later lines.
        """
        groups: dict[tuple[bool, str], list[int]] = {}
        for number, line in enumerate(self._form.lines):
            if self._form.copies[number] is None and (label := line.end_word or line.rhyme):
                groups.setdefault((bool(line.end_word), label), []).append(number)
        calls: list[dict[str, float] | None] = [None] * len(self._ends)
        for (same_word, _), (first, *others) in groups.items():
            if others and not all(self._fixed[number] for number in (first, *others)):
                to_come = frozenset(Counter(self._ends[other] for other in others).items())
                calls[first] = self._book.opening(self._ends[first], to_come, same_word)
        return calls
