"""Reads a finished text to a form and to constraints."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from verseloom.checking.form import Fault, form_faults
from verseloom.checking.reading import read_for
from verseloom.constraints.protocol import AnyConstraint
from verseloom.corpora.corpus import Corpus
from verseloom.corpora.errors import InputError
from verseloom.corpora.marks import STOPS
from verseloom.corpora.sources import Source
from verseloom.corpora.tokenize import tokenize_as_typed
from verseloom.corpora.tokens import BOUNDARY, LINE_BREAK, Token
from verseloom.corpora.turns import takes_turns
from verseloom.corpora.words import normalize
from verseloom.manuscript import Manuscript
from verseloom.request import FormName, Request, Rule
from verseloom.task import Task

_typed = lru_cache(1024)(tokenize_as_typed)


class _Placed(NamedTuple):
    token: Token
    line: int


@takes_turns
def check(form: FormName, text: object, *rules: Rule, **options: object) -> list[Fault]:
    """Where a text breaks a form, these rules, or the options that `Model.write` takes. Empty if nowhere."""
    request = Request(**options)  # type: ignore[arg-type]
    manuscript = read_for(request, form, rules, str(text))
    lines = [normalize(line.text) for line in manuscript.lines if line.words]
    if not lines:
        raise InputError("The text to check holds no words.")
    task = request.task(form, rules, usual_lines=len(lines))
    is_verse = bool(task.form.lines)
    faults = list(form_faults(task.form, lines, request.ear(), is_loose(request, task))) if is_verse else []
    wanted = task.form.sentences
    if wanted is not None and (count := count_sentences(lines, is_verse)) not in (None, wanted):
        faults.append(Fault(None, f"has {count} sentences, not {wanted}"))
    return sorted([*faults, *rule_faults(task, manuscript)], key=lambda fault: fault.line or 0)


def rule_faults(task: Task, manuscript: Manuscript) -> Iterator[Fault]:
    """The faults that the task's constraints find in the lines that hold words."""
    lines = [normalize(line.text) for line in manuscript.lines if line.words]
    tokens = _tokens(lines, bool(task.form.lines)) if task.constraints else []
    for constraint in task.constraints:
        if (needed := constraint.lines_needed()) not in (None, len(lines)):
            yield Fault(None, f"has {len(lines)} lines, but {constraint} needs {needed}")
        else:
            own = list(line_faults(constraint, dict(enumerate(lines))))
            yield from own or _text_faults(constraint, tokens, as_judged(manuscript))


def as_judged(manuscript: Manuscript) -> str:
    """What a rule for the whole text is shown: no title and no indents."""
    start = manuscript.title.range.stop if manuscript.title else 0
    return "\n".join(map(str.strip, normalize(manuscript.text[start:]).strip().splitlines()))


def is_loose(request: Request, task: Task) -> bool:
    return task.form.is_loose or request.strictness == "loose"


def count_sentences(lines: Sequence[str], is_verse: bool) -> int | None:
    """How many sentences the lines hold. With no stops, each line of prose is one, and verse gives None.

    >>> count_sentences(["It rained. We", "stayed in."], is_verse=True)
    2
    >>> count_sentences(["it rained", "we stayed in"], is_verse=True) is None
    True
    """
    if not any(stop in line for stop in STOPS for line in lines):
        return None if is_verse else len(lines)
    corpus = Corpus.from_sources([Source("text", " ".join(lines))], "sentence")
    return int((corpus.tokens == BOUNDARY.id).sum()) - 1


def line_faults(constraint: AnyConstraint, lines: Mapping[int, str]) -> Iterator[Fault]:
    """The faults that some lines, numbered from 0, have whatever the others say."""
    for number, line in lines.items():
        tokens = _typed(line)
        if barred := [token for token in tokens if token.text.strip() and not constraint.allows(token)]:
            yield from (Fault(number + 1, f'"{token.text}" breaks {constraint}') for token in barred)
        elif number < (constraint.lines_needed() or number + 1) and (own := constraint.of_line(number)):
            yield from (
                fault._replace(line=number + 1)
                for fault in _text_faults(own, [_Placed(each, 1) for each in (*tokens, BOUNDARY)], line)
            )


def _tokens(lines: Sequence[str], is_verse: bool) -> list[_Placed]:
    placed = []
    for number, line in enumerate(lines, 1):
        if is_verse and number > 1:
            placed.append(_Placed(LINE_BREAK, number - 1))
        placed += [_Placed(token, number) for token in _typed(line)]
    return [*placed, _Placed(BOUNDARY, len(lines))]


def _text_faults(constraint: AnyConstraint, placed: Sequence[_Placed], text: str) -> list[Fault]:
    state = constraint.start()
    for token, line in placed:
        if (state := constraint.extend(state, token)) is None:
            is_local = constraint.word_range()[1] == float("inf")
            at = f' at "{token.text}"' if token.word and is_local else ""
            return [Fault(line if is_local else None, f"breaks {constraint}{at}")]
    is_kept = constraint.accepts(state) and constraint.approves(text)
    return [] if is_kept else [Fault(constraint.lines_needed(), f"breaks {constraint}")]
