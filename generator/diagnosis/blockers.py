"""Finds what blocked a search, by trying again without one thing at a time."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from verseloom.constraints.forms.form import Form
from verseloom.constraints.forms.measures import Measure
from verseloom.corpora.errors import VerseloomError
from verseloom.corpora.progress import Report
from verseloom.diagnosis.obstacles import check_plan
from verseloom.errors import Impossible, SearchError, TimedOut
from verseloom.index.indexed import IndexedCorpus
from verseloom.search.budget import Budget, OutOfTime
from verseloom.search.engine import Engine
from verseloom.search.plan import Plan
from verseloom.task import Decoding, Task

_LEAST_SECONDS, _MOST_SECONDS = 1.0, 5.0
"""A diagnosis adds at most half the timeout to a failure, within these bounds."""
_LEAST_MOVES, _MOVES_PER_WORD = 2000, 35
"""What a trial may spend on each text. An easy one takes about 15 moves a word."""
_NARROW_BEAM = 4
_UNBROKEN = 200
"""A corpus whose sentences average so many words has none to speak of."""
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


class _Trials(Budget):
    """One deadline for all trials, and a limit of moves for each, so every machine blames the same rule."""

    def __init__(self, seconds: float, moves: int, progress: Report | None) -> None:
        super().__init__(seconds, progress)
        super().renew()
        self._most_moves = moves

    def renew(self) -> None:
        self.moves = 0

    def spend(self, moves: int, doing: str = "") -> None:
        super().spend(moves, "Looking for the cause")
        if self.moves > self._most_moves:
            raise OutOfTime


def diagnose(plan: Plan, proved: bool, found: int, spent: Budget) -> SearchError:
    """The error for a search that gave only `found` texts. `proved` says that no more exist."""
    # Only whether there is a text matters here, so the quickest search will do.
    beam = _NARROW_BEAM if plan.task.form.lines else None
    index, task, timeout = plan.index, replace(plan.task, guide=None, beam=beam, terms=()), spent.seconds
    trials = list(_loosenings(task))
    seconds = min(max(timeout / 2, _LEAST_SECONDS), _MOST_SECONDS)
    budget = _Trials(seconds, max(_LEAST_MOVES, _MOVES_PER_WORD * task.usual_words), spent.progress)
    blockers: dict[str, str] = {}
    if plan.task.guide and not proved and _finds(index, task, found + 1, budget):
        blockers["the guide's speed"], trials = "use a smaller beam or a quicker guide", []
    for name, advice, looser in trials:
        if name not in blockers and _finds(index, looser, found + 1, budget):
            blockers[name] = advice
    is_unbroken = len(index.words.stream) > _UNBROKEN * len(index.sentence_starts)
    if is_unbroken and not (found or task.quotes_source):
        advice = "it has hardly a stop or a line break, so a text has nowhere to begin or end. Put some in"
        blockers["the unbroken corpus"] = advice
    if blockers:
        cause = " ".join(f"Blocked by {name}: {advice}." for name, advice in blockers.items())
    elif found:
        cause = "A larger corpus would give more."
    else:
        blockers = {name: advice for name, advice, _ in trials}
        cause = f"Blocked by these together: {', '.join(blockers)}. Loosen several, or use a larger corpus."
    return _error(cause, tuple(blockers), proved, found, timeout)


def _error(cause: str, blockers: tuple[str, ...], proved: bool, found: int, timeout: float) -> SearchError:
    if not proved:
        what = "no further text" if found else "no text"
        return TimedOut(
            f"Time ran out: {what} was found in {timeout:g} s, though one may exist. {cause} "
            "A longer timeout may also help.",
            blockers,
            found,
        )
    if found:
        number = f"{_NUMBERS[found - 1]} ({found})" if found <= len(_NUMBERS) else str(found)
        verdict = f"Only {number} such {'text exists' if found == 1 else 'texts exist'}."
    else:
        verdict = "Impossible: the corpus holds no such text."
    return Impossible(f"{verdict} {cause}", blockers, found)


def _loosenings(task: Task) -> Iterator[tuple[str, str, Task]]:
    """Each thing that can be let go: its name, what a user can do about it, and the task without it."""
    for number, constraint in enumerate(task.constraints):
        others = task.constraints[:number] + task.constraints[number + 1 :]
        yield str(constraint), constraint.advice, replace(task, constraints=others)
    if task.shares:
        advice = "a source is too small or too unlike the others to supply its share. Lower its weight"
        yield "the weights", advice, replace(task, shares=())
    if task.judges_novelty:
        advice = "use a larger corpus, raise the copy limit (--max-copy) or allow copies (--allow-verbatim)"
        yield "novelty", advice, replace(task, is_novel=False)
    if task.decoding and task.decoding != Decoding():
        name = "exact sampling" if task.decoding.is_exact else "the decoding settings"
        advice = (
            "the request is too large for it"
            if task.decoding.is_exact
            else "raise top-k, top-p or temperature"
        )
        yield name, advice, replace(task, decoding=None)
    for order in range(min(task.orders[0], 7) - 1, 1, -1):
        yield (
            f"order {task.orders[0]}",
            f"order {order} would do",
            replace(task, orders=range(order, order + 1)),
        )
    form = task.form
    if any(line.rhyme or line.end_word for line in form.lines):
        looser = _with_lines(form, rhyme=None, end_word=None, inner_word=None)
        yield "the rhyme scheme", "allow slant rhyme or use a larger corpus", replace(task, form=looser)
    if form.lines:
        names = " and ".join(dict.fromkeys(str(line.measure) for line in form.lines))
        looser = _with_lines(form, measure=Measure(words=(1, 12)))
        yield (
            f"the length of the lines ({names})",
            "loosen it or use a larger corpus",
            replace(task, form=looser),
        )
    if (form.sentences or 1) > 1:
        looser = replace(form, sentences=None if form.lines else 1)
        yield f"the count of {form.sentences} sentences", "ask for fewer", replace(task, form=looser)


def _with_lines(form: Form, **changes: Measure | None) -> Form:
    return replace(form, lines=tuple(replace(line, **changes) for line in form.lines))  # type: ignore[arg-type]


def _finds(index: IndexedCorpus, task: Task, count: int, budget: Budget) -> bool:
    """Does the task give `count` texts within the budget?"""
    with suppress(VerseloomError, OutOfTime):
        budget.renew()
        budget.spend(0)
        engine = Engine(check_plan(Plan(index, task)), 0, budget)
        return all(engine.next_text() for _ in range(count))
    return False
