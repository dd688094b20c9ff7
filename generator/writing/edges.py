"""What can be settled about the edges of lines before the search begins."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from verseloom.checking.form import Fault, kept_faults
from verseloom.constraints.forms.measures import Measure
from verseloom.constraints.line_edges import Anaphora, EndWords
from verseloom.errors import Impossible
from verseloom.index.indexed import IndexedCorpus
from verseloom.search.rules import having
from verseloom.task import Task

_WORDS_SAMPLED = 2000
_RARE = 0.005
"""If a smaller share of the corpus's words may open a line, a sentence will hardly run on into it."""


def check_end_words(task: Task) -> None:
    """Refuse end words that do not fit the form. The search would only run out of time on them."""
    for rule in task.constraints:
        if isinstance(rule, EndWords) and len(rule.tokens) == len(task.form.lines):
            for fault in _end_word_faults(task, [token.word for token in rule.tokens]):
                raise Impossible(f"Impossible: in {fault}. Change the end words or the form.", (str(rule),))


def _end_word_faults(task: Task, words: Sequence[str]) -> Iterator[Fault]:
    form, ear = task.form, task.ear
    if not ear or any(line.tail for line in form.lines):
        return
    for number, (line, word) in enumerate(zip(form.lines, words, strict=True), 1):
        readings = line.measure.usable(ear.readings(word, guess=True)) if line.measure.meter else ()
        if readings and not any(map(line.measure.can_end, readings)):
            yield Fault(number, f'"{word}" cannot end a line of {line.measure}')
    lines = tuple(replace(line, measure=Measure(is_free=True)) for line in form.lines)
    ends = {number: [word] for number, word in enumerate(words)}
    yield from kept_faults(replace(form, lines=lines), ends, ear, form.is_loose)


def with_stops(task: Task, index: IndexedCorpus) -> Task:
    """The task with a line marked as stopped if the next must open on the user's words or a rare one."""
    count = len(task.form.lines)
    rules = [
        each for each in having("allows_first", task.constraints) if each.lines_needed() in (None, count)
    ]
    has_anaphora = any(isinstance(each, Anaphora) for each in task.constraints)
    if not rules and not has_anaphora:
        return task

    def is_hard_to_open(line: int) -> bool:
        sample = index.derive(_sample)
        fitting = [word for word in sample if all(rule.allows_first(line, count, word) for rule in rules)]
        return sum(map(sample.__getitem__, fitting)) < _RARE * sample.total()

    lines = [
        replace(line, is_stopped=number < count and (has_anaphora or is_hard_to_open(number)))
        for number, line in enumerate(task.form.lines, 1)
    ]
    return replace(task, form=replace(task.form, lines=tuple(lines)))


def _sample(index: IndexedCorpus) -> Counter[str]:
    ids = index.sample_of_words(_WORDS_SAMPLED)
    return Counter(index.corpus.vocabulary[id_].word for id_ in ids.tolist())
