"""Turns fillings into edits of the draft, in every place where their line is shown."""

from collections.abc import Mapping, Sequence

from verseloom.corpora.words import HAN
from verseloom.manuscript import Range
from verseloom.revising.revision import Edit, Traced
from verseloom.revising.scope import Scope


def edits_for(scope: Scope, fillings: Mapping[int, Sequence[Traced]]) -> list[Edit]:
    """The edits of the draft, in order. `fillings` has the fillings of each written line."""
    lines, edits = scope.setting.lines, []
    for number in scope.changed:
        new = fillings.get(master := scope.masters[number], [])
        if scope.is_as_master(number):
            edits += _filled(scope, number, new)
        elif number < len(lines):
            edits.append(Edit(lines[number].range, _whole_line(scope, master, new)))
        else:
            end = lines[-1].start + len(scope.setting.text[lines[-1].start :].splitlines()[0])
            edits.append(Edit(Range(end, end), _line_break(scope, number) + _whole_line(scope, master, new)))
    return edits


def _filled(scope: Scope, number: int, fillings: Sequence[Traced]) -> list[Edit]:
    """An edit for each hole of a line, with a space added where a filling would touch a kept word."""
    edits, text = [], scope.setting.text
    for hole, new in zip(scope.holes[number], fillings, strict=False):
        if not HAN.match(new.text):
            new = Traced.own(" " * (not hole.range.places)) + new
            new += Traced.own(" " * text[hole.range.stop : hole.range.stop + 1].isalnum())
        edits.append(Edit(hole.range, new))
    return edits


def _whole_line(scope: Scope, number: int, fillings: Sequence[Traced]) -> Traced:
    """The text of a line once its holes are filled."""
    if number >= len(scope.setting.lines):
        return fillings[0]
    draft, line = Traced.own(scope.setting.text), scope.setting.lines[number]
    edited = draft.edited(_filled(scope, number, fillings))
    return edited[line.start : len(edited.text) - len(draft.text) + line.range.stop]


def _line_break(scope: Scope, number: int) -> Traced:
    """The break and indent before a line that is added. The indent is the draft's shortest."""
    text, form = scope.setting.text, scope.setting.form
    breaks = ("\r\n" if "\r\n" in text else "\n") * (1 + (form.gaps and form.lines[number].opens_stanza))
    return Traced.own(breaks + min([line.indent for line in scope.setting.lines], key=len))
