"""A draft under a form and rules: what every way of revising it starts from."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any

from verseloom.checking.faults import is_loose, line_faults
from verseloom.checking.form import Fault, kept_faults
from verseloom.checking.reading import read_for
from verseloom.constraints.forms.form import Form
from verseloom.corpora.words import words
from verseloom.manuscript import Line, Manuscript, Range
from verseloom.poem import Poem
from verseloom.request import FormName, Request, Rule
from verseloom.revising.revision import Edit, Revision, Traced
from verseloom.writing.material import Material


class Setting:
    """Lines count from 0 here. Prose is one line."""

    def __init__(self, form: FormName, text: str, rules: Sequence[Rule], options: Mapping[str, Any]) -> None:
        self.form_name, self.text, self.rules, self.options = form, text, tuple(rules), options
        self.request = Request(**options)
        self.manuscript = manuscript = read_for(self.request, form, rules, text)
        self.task = self.request.task(form, rules, usual_lines=len(manuscript.lines))
        self.form = self.task.form
        self.is_loose = is_loose(self.request, self.task)
        self.is_prose = not self.form.lines
        self.lines: Sequence[Line] = (
            [manuscript.body] if self.is_prose and manuscript.lines else manuscript.lines
        )

    def reread(self, text: str) -> Manuscript:
        """A revision of the draft, which has a title if the draft has."""
        return Manuscript.read(text, has_title=self.manuscript.title is not None)

    def revision(self, model: Material, edits: list[Edit], poem: Poem | None = None) -> Revision:
        """`poem` is what a search wrote for these edits."""
        traced = Traced.own(self.text).edited(edits)
        return Revision(
            traced.text,
            poem.seed if poem else self.request.seed or 0,
            poem.pieces if poem else [],
            model.corpus,
            title=poem.title if poem else None,
            edits=edits,
            _traced=traced,
            _lines=self.reread(traced.text).lines,
        )

    @cached_property
    def capitals(self) -> dict[int, bool]:
        """For each line that shows it: does the poet begin it with a capital? A gap or "I" shows nothing."""
        firsts = {number: line.parts[1] for number, line in enumerate(self.lines)}
        typed = {n: first.of(self.text) for n, first in firsts.items() if first not in self.lines[n].gaps}
        letters = {
            n: word.lstrip("'’‘")[0] for n, word in typed.items() if not re.fullmatch("I(['’].*)?", word)
        }
        return {
            number: letter.isupper() for number, letter in letters.items() if letter.lower() != letter.upper()
        }

    def takes_capital(self, number: int) -> bool | None:
        """Should this line begin with a capital? It follows its own habit, or else that of all lines.

        None if neither settles it, or if the request sets the case.
        """
        habits = set(self.capitals.values())
        return (
            None
            if self.request.case
            else self.capitals.get(number, habits.pop() if len(habits) == 1 else None)
        )

    def refrain(self, number: int) -> list[int]:
        """The places in which this line is shown, itself among them."""
        if number >= len(self.form.lines) or (refrain := self.form.lines[number].refrain) is None:
            return [number]
        return [other for other, line in enumerate(self.form.lines) if line.refrain == refrain]

    def in_refrain(self, number: int, word: Range) -> list[Range]:
        """A word or a gap of this line, in each place where the line is shown with the same words."""
        place = self.lines[number].parts.index(word)
        return [self.lines[other].parts[place] for other in self._copies(number)]

    def with_copies(self, number: int, free: Collection[int]) -> set[int]:
        """These places in a line, with the same words and marks wherever else the line is shown."""
        found = set(free)
        for other in self._copies(number):
            parts = zip(self.lines[number].parts, self.lines[other].parts, strict=True)
            found.update(*(copy.places for own, copy in parts if found.issuperset(own.places)))
        return found

    def are_partners(self, one: int, other: int) -> bool:
        """Do these lines share a rhyme or an end word?"""
        if max(one, other) >= len(self.form.lines):
            return False
        first, second = self.form.lines[one], self.form.lines[other]
        is_rhyme = first.rhyme is not None and first.rhyme == second.rhyme
        return is_rhyme or (
            first.end_word is not None and first.end_word in (second.end_word, second.inner_word)
        )

    def _copies(self, number: int) -> list[int]:
        """The lines of the draft that show this line's refrain in the same words, itself among them."""
        shown = [other for other in self.refrain(number) if other < len(self.lines)]
        return [other for other in shown if self.lines[other].spelling == self.lines[number].spelling]

    def form_faults(self, lines: Mapping[int, str], form: Form | None = None) -> list[Fault]:
        """The faults of meter and rhyme among these lines."""
        said = {number: words(line) for number, line in lines.items()}
        return list(kept_faults(form or self.form, said, self.request.ear(), self.is_loose))

    def rule_faults(self, lines: Mapping[int, str]) -> list[Fault]:
        """The faults that the rules find in these lines, whatever the other lines say."""
        return [fault for rule in self.task.constraints for fault in line_faults(rule, lines)]
