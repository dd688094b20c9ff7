"""One search for the holes of a draft."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from verseloom.checking.faults import as_judged
from verseloom.constraints.forms.form import Form
from verseloom.constraints.protocol import AnyConstraint, Constraint
from verseloom.corpora.render import capitalize
from verseloom.corpora.words import fold
from verseloom.draft import tokens_of
from verseloom.manuscript import Line, rows_of, spliced
from verseloom.poem import Poem
from verseloom.request import FormName, Request, Rule
from verseloom.revising.edits import edits_for
from verseloom.revising.fillings import Misfit, fillings
from verseloom.revising.frame import Differs, Frame
from verseloom.revising.revision import Edit, Revision, Traced
from verseloom.revising.scope import Scope
from verseloom.revising.setting import Setting
from verseloom.revising.view import View
from verseloom.scoring.term import Term
from verseloom.search.rules import Rules
from verseloom.task import Task
from verseloom.writing.batch import run
from verseloom.writing.material import Material


@dataclass(slots=True, kw_only=True)
class _Framed(Request):
    """A request with more rules, whose form has only the lines in a view."""

    part: Form
    frame: tuple[AnyConstraint, ...]
    whole_lines: int

    def task(self, form_name: FormName, given: Sequence[Rule], usual_lines: int = 0) -> Task:
        task = Request.task(self, form_name, given, self.whole_lines)
        return replace(task, form=self.part, constraints=(*task.constraints, *self.frame))


class _Splices(Constraint[tuple[()]]):
    """Has the rules approve the draft with the fillings in it, which is what the poet will get."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._rules = Rules(view.scope.setting.task.constraints)

    def approves(self, text: str) -> bool:
        setting = self._view.scope.setting
        with suppress(Misfit):
            edits = _edits(self._view, Traced.own(text))
            if not self._rules.approvers:
                return True
            result = spliced(setting.text, [(part, new.text) for part, new in edits])
            return self._rules.approves(as_judged(setting.reread(result)))
        return False

    def __str__(self) -> str:
        return "the draft's own marks and capitals"


def rewritings(
    model: Material,
    scope: Scope,
    count: int | None,
    terms: Sequence[Term] = (),
    rules: Sequence[AnyConstraint] = (),
) -> Iterator[Revision]:
    """The draft with its holes filled. `terms` and `rules` are for this search alone."""
    setting, view = scope.setting, View(scope)
    if not scope.written:  # Only a refrain's copies are to change.
        return iter([setting.revision(model, edits_for(scope, {}))])
    frame: list[AnyConstraint] = [*rules, Differs([*map(view.barred, view.numbers)]), _Splices(view)]
    if not all(row.is_open for row in view.rows):
        frame.append(Frame(view.rows, view.form, model.corpus.punctuated))
    options = {
        **setting.options,
        "terms": [*setting.request.terms, *([] if setting.request.exact else terms)],
    }
    form = view.form
    if _capitals_follow_sentences(setting):
        options["case"], form = "sentence", replace(form, case="sentence")
    request = _Framed(**options, part=form, frame=tuple(frame), whole_lines=len(setting.form.lines))
    poems = run(model, setting.form_name, setting.rules, request, count)
    return (setting.revision(model, _edits(view, _in_her_case(view, poem)), poem) for poem in poems)


def _edits(view: View, written: Traced) -> list[Edit]:
    found = {
        number: [written[start:stop] for start, stop in fillings(row, line)]
        for number, row, line in zip(view.numbers, view.rows, _lines_of(written.text, view), strict=False)
        if number in view.scope.written
    }
    return edits_for(view.scope, found)


def _lines_of(text: str, view: View) -> list[Line]:
    return [row for row in rows_of(text) if row.words] if view.form.lines else [Line(0, text)]


def _in_her_case(view: View, poem: Poem) -> Traced:
    """The written text, with each line begun as the poet would begin it."""
    scope, written = view.scope, Traced.of(poem)
    spellings = {token.word: token.text for token in tokens_of(poem.pieces, poem._corpus)}
    letters = list(written.text)
    for number, line in zip(view.numbers, _lines_of(written.text, view), strict=False):
        if _capitals_follow_sentences(scope.setting) and number - 1 in scope.written:
            continue
        start, own = line.words[0].start, spellings.get(fold(line.words[0].of(written.text)), "")
        if own[:1].islower() and (capital := scope.setting.takes_capital(number)) is not None:
            letters[start] = (capitalize(own) if capital else own)[0]
    return replace(written, text="".join(letters))


def _capitals_follow_sentences(setting: Setting) -> bool:
    """Does the poet begin only some lines with a capital? Then sentences are taken to decide."""
    return len(set(setting.capitals.values())) > 1 and not setting.request.case
