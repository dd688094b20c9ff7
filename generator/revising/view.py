"""The lines that a search is shown: the written ones, and of the rest only those that bear on them."""

from collections.abc import Collection, Iterable
from dataclasses import replace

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
        form = self._changed(self._setting.form, self._bystanders, measure=_ANY_LENGTH, inner_word=None)
        self._ends = self._last_words(form)
        form = self._changed(form, self._bystanders - self._ends.keys(), rhyme=None, end_word=None)

        places = list(range(len(scope.masters)))
        if self._is_local():
            places = self._near()
            form = self._changed(form, others, inner_word=None)
        self.form = replace(form, lines=tuple(form.lines[place] for place in places if form.lines))
        self.numbers = [scope.masters[place] for place in places]
        """For each line of that form, the draft's line."""
        self.rows = [*map(self._row, self.numbers)]

    def barred(self, number: int) -> list[str]:
        """A written line may come out neither as it was, nor as one that stays."""
        if number not in self.scope.written:
            return []
        return [*self._stay.values(), *(line.text for line in self._setting.lines[number : number + 1])]

    def _faulty(self) -> set[int]:
        """Beside one line that is rolled, they are let be. A whole revision has to keep the form."""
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

    def _last_words(self, form: Form) -> dict[int, str]:
        """A bystander's last word is still there to be answered, unless that is its fault."""
        setting, ends = self._setting, {}
        for number in self._bystanders & self._partners():
            for line in setting.lines[number : number + 1]:
                if line.words and max([*line.words, *line.gaps]) == line.words[-1]:
                    ends[number] = line.words[-1].of(setting.text)
        sound = {number: text for number, text in self._stay.items() if number not in self._bystanders}
        return {
            number: word
            for number, word in ends.items()
            if not setting.form_faults(sound | {n: ends[n] for n in ends if n <= number}, form)
        }

    def _partners(self) -> set[int]:
        places = range(len(self.scope.masters))
        return {n for n in places for written in self.scope.written if self._setting.are_partners(n, written)}

    def _is_local(self) -> bool:
        """Do the rules let the search leave lines out?"""
        task = self._setting.task
        rules = Rules(task.constraints)
        is_counted = task.form.sentences is not None or any(rule.lines_needed() for rule in task.constraints)
        return not (is_counted or rules.readers or rules.approvers)

    def _near(self) -> list[int]:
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

    def _changed(self, form: Form, masters: Collection[int], **changes: object) -> Form:
        pairs = zip(form.lines, self.scope.masters, strict=False)
        lines = [replace(line, **changes) if master in masters else line for line, master in pairs]  # type: ignore[arg-type]
        return replace(form, lines=tuple(lines))


def _numbers(faults: Iterable[Fault]) -> set[int]:
    return {fault.line - 1 for fault in faults if fault.line}
