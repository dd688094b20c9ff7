"""The lines that a search is shown: the written ones, and of the rest only those that bear on them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from verseloom.checking.form import Fault
from verseloom.constraints.forms.form import Form
from verseloom.constraints.forms.measures import Measure
from verseloom.constraints.forms.parse import MAX_LINE_LENGTH
from verseloom.errors import Impossible
from verseloom.revising.frame import KEPT, Row
from verseloom.revising.scope import Scope
from verseloom.search.rules import Rules

_CONTEXT = (-2, -1, 1)
"""The lines about a written one that the guide reads."""
_ANY_LENGTH = Measure(words=(1, MAX_LINE_LENGTH))


class View:
    """Where a rule needs a bystander's place filled, the search writes a line there that is thrown away."""

    def __init__(self, scope: Scope) -> None:
        self.scope, self._setting = scope, scope.setting
        others, lines = set(scope.masters) - scope.written, scope.setting.lines
        self._stay = {n: lines[n].text for n in sorted(others) if n < len(lines) and not lines[n].gaps}
        self._bystanders = (others - self._stay.keys()) | self._faulty()
        self._ends = self._last_words()
        places = self._near() if self._is_local else range(len(scope.masters))
        self.numbers = [scope.masters[place] for place in places]
        """For each line that is shown, the draft's line."""
        self.rows = [*map(self._row, self.numbers)]
        self.form = self._prose_form() if self._setting.is_prose else self._form_of(places, self._ends)

    def barred(self, number: int) -> list[str]:
        """The texts that a written line must differ from: its old self, and the lines that stay."""
        if number not in self.scope.written:
            return []
        return [*self._stay.values(), *(line.text for line in self._setting.lines[number : number + 1])]

    def _faulty(self) -> set[int]:
        """The numbers of the kept lines that are at fault, when only one line is being written.

        A whole revision has to keep the form, so there a fault raises `Impossible`.
        """
        scope, faults = self.scope, self._setting.form_faults(self._stay)
        if scope.only is not None:
            return _numbers([*faults, *self._setting.rule_faults(self._stay)])
        faults += [
            Fault(number + 1, f"does not repeat line {master + 1}")
            for number, master in enumerate(scope.masters)
            if not scope.is_spare(number) and not scope.is_as_master(number)
        ]
        if faults:
            raise Impossible(f"Impossible: {faults[0]}. Mend that line, or do not keep it.", (KEPT,))
        return set()

    def _last_words(self) -> dict[int, str]:
        """By line: the last words of bystanders that a written line should still rhyme with or repeat."""
        setting, ends = self._setting, {}
        for number in self._bystanders & self._partners():
            for line in setting.lines[number : number + 1]:
                if line.words and max([*line.words, *line.gaps]) == line.words[-1]:
                    ends[number] = line.words[-1].of(setting.text)
        sound = {number: text for number, text in self._stay.items() if number not in self._bystanders}
        form = self._form_of(range(len(setting.form.lines)), ends)
        return {
            number: word
            for number, word in ends.items()
            if not setting.form_faults(sound | {n: ends[n] for n in ends if n <= number}, form)
        }

    def _partners(self) -> set[int]:
        places = range(len(self.scope.masters))
        return {n for n in places for written in self.scope.written if self._setting.are_partners(n, written)}

    @cached_property
    def _is_local(self) -> bool:
        """Do the rules let the search leave lines out?"""
        task = self._setting.task
        rules = Rules(task.constraints)
        is_counted = task.form.sentences is not None or any(rule.lines_needed() for rule in task.constraints)
        return not (is_counted or rules.readers or rules.approvers)

    def _near(self) -> list[int]:
        """The lines to show: the written ones, their neighbours, and those that they rhyme with."""
        written, left_out = self.scope.written, self._bystanders - self._ends.keys()
        near = {number + step for number in written for step in _CONTEXT} | self._partners()
        return [
            place
            for place, master in enumerate(self.scope.masters)
            if place in written or (place in near and master not in written | left_out)
        ]

    def _row(self, number: int) -> Row:
        lines = self._setting.lines
        if number in self._bystanders or number >= len(lines):
            return Row.open(self._ends.get(number, ""))
        holes = self.scope.holes[number] if number in self.scope.written else []
        measures = [line.measure for line in self._setting.form.lines[number : number + 1]]
        return Row(lines[number], holes, not measures, any(measure.meter for measure in measures))

    def _form_of(self, places: Sequence[int], answered: Collection[int]) -> Form:
        """These lines of the form. A bystander has no measure, and no rhyme unless it is to be `answered`."""
        lines = []
        for place in places:
            line, master = self._setting.form.lines[place], self.scope.masters[place]
            if master not in self.scope.written:
                line = replace(line, inner_word=None)
            elif line.measure.is_free and self._is_local:
                line = replace(line, measure=self._about_as_long(master) or line.measure)
            if master in self._bystanders:
                line = replace(line, measure=_ANY_LENGTH)
            if master in self._bystanders and master not in answered:
                line = replace(line, rhyme=None, end_word=None)
            lines.append(line)
        return replace(self._setting.form, lines=tuple(lines))

    def _about_as_long(self, number: int) -> Measure | None:
        """In free verse only the old line says how long a new one should be. A gap leaves that open."""
        for line in self._setting.lines[number : number + 1]:
            if not line.gaps and (size := len(line.words)) < MAX_LINE_LENGTH // 2:
                return Measure(words=(size // 2 + 1, size + max(size // 2, 3)))
        return None

    def _prose_form(self) -> Form:
        """The form with its number of sentences fitted to the draft, where only a few words change."""
        form, kept = self._setting.form, self.rows[0].sentences
        if form.sentences is None or kept == form.sentences:
            return form
        if self.scope.only is not None and not self._setting.request.sentences:
            return replace(form, sentences=None if kept < form.sentences else kept)
        if kept > form.sentences:
            reason = f"what is kept makes {kept} sentences, but the form {form.name} has {form.sentences}"
            raise Impossible(
                f"Impossible: {reason}. Keep less, or set another number (--sentences).", (KEPT,)
            )
        return form


def _numbers(faults: Iterable[Fault]) -> set[int]:
    return {fault.line - 1 for fault in faults if fault.line}
