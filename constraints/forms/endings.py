"""Chooses rhymes first: which words each line of a form should end on."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from verseloom.constraints.forms.form import Form
from verseloom.constraints.forms.rhymebook import LineEnd, RhymeBook
from verseloom.constraints.protocol import Wish
from verseloom.constraints.sound.reading import Reading


class Ending(NamedTuple):
    """The last word of a line that is written, or the inner word that it holds."""

    number: int
    word: str
    reading: Reading | None
    """None unless the line is rhymed."""
    end_word: str | None
    rhyme: str | None = None
    sounds: frozenset[str] = frozenset()


class Endings:
    def __init__(self, form: Form, book: RhymeBook, ends: Sequence[LineEnd], fixed: Sequence[bool]) -> None:
        """`fixed` says which lines end on a word that the user chose."""
        self._fixed = fixed
        self._form = form
        self._book = book
        self._ends = ends

    def wish(self, number: int, written: tuple[Ending, ...]) -> Wish | None:
        line = self._form.lines[number]
        if self._form.copies[number] is not None:
            return None
        for past in written if line.end_word else ():
            if past.end_word == line.end_word:
                return Wish(frozenset([(past.word,)]), after=0)
        if line.rhyme and (heard := [past.reading for past in written if past.rhyme == line.rhyme]):
            return self._book.answering(self._ends[number], tuple(heard))
        return self._first_wishes[number]

    def can_recur(self, label: str, word: str) -> bool:
        """Is there enough of this word in the corpus to end all the lines with this label?"""
        wish = self._first_wishes[self._last_lines[label]]
        return wish is None or (word,) in wish.phrases

    def hopeless_line(self) -> int | None:
        """A line that no word of the corpus can close."""
        return next((n for n, wish in enumerate(self._first_wishes) if wish and not wish.phrases), None)

    @cached_property
    def _last_lines(self) -> dict[str | None, int]:
        return {line.end_word: number for number, line in enumerate(self._form.lines)}

    @cached_property
    def _first_wishes(self) -> list[Wish | None]:
        """For the line of each label that is written first, which is its last."""
        groups: dict[tuple[bool, str], list[int]] = {}
        for number, line in enumerate(self._form.lines):
            if self._form.copies[number] is None and (label := line.end_word or line.rhyme):
                groups.setdefault((bool(line.end_word), label), []).append(number)
        wishes: list[Wish | None] = [None] * len(self._ends)
        for (same_word, _), (*others, last) in groups.items():
            if others and not all(self._fixed[number] for number in (*others, last)):
                to_come = frozenset(Counter(self._ends[other] for other in others).items())
                wishes[last] = self._book.opening(self._ends[last], to_come, same_word)
        return wishes
