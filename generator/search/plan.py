"""A task's rules, made ready for one corpus."""

from dataclasses import replace
from typing import cast

from verseloom.constraints.forms.endings import Endings
from verseloom.constraints.forms.form import Form
from verseloom.constraints.forms.measures import Hearing, Measure
from verseloom.constraints.forms.rhymebook import LineEnd
from verseloom.constraints.forms.verse import Verse, VerseState
from verseloom.constraints.hearing import RhymeWith
from verseloom.draft import Draft
from verseloom.errors import Impossible
from verseloom.index.indexed import IndexedCorpus
from verseloom.search.novelty import Novelty
from verseloom.search.rhyme_tables import CorpusRhymeBook
from verseloom.search.rules import Rules, having
from verseloom.search.sieve import Sieve
from verseloom.search.truncation import truncation
from verseloom.task import Task

_ANY_LENGTH = Measure(words=(1, 40), is_free=True)


class Plan:
    def __init__(self, index: IndexedCorpus, task: Task) -> None:
        if task.is_erasure:
            from verseloom.search.erasure.page import Page

            index = index if isinstance(index, Page) else index.derive(Page)
        elif task.is_cento:
            task = _with_any_lengths(task)
        self.index = index
        self.task = task
        self.form = task.form
        given, line_count = task.constraints, len(task.form.lines) or 1
        for each in having("lines_needed", given):
            if (needed := each.lines_needed()) not in (None, line_count):
                reason = f"{each} needs {needed} lines, and the form {self.form.name} has {line_count}"
                raise Impossible(f"Impossible: {reason}. Change one of them.", (str(each),))
        self.supplied = task.supplied
        self.novelty = Novelty(index.words, task.max_copy, given) if task.judges_novelty else None
        self.longest_run = self.novelty.longest_run if self.novelty else len(index.corpus.tokens)
        """The most words that may be copied in a row."""
        self.sieve = Sieve(index, task, self.supplied)
        self.verse = self._verse() if task.form.lines else None
        self.constraints = (*filter(None, [self.verse]), *given, *truncation(index, task))
        self.rules = Rules(self.constraints)
        self.least_words = max([each.word_range()[0] for each in given], default=0)
        self.most_words = min([each.word_range()[1] for each in self.constraints], default=float("inf"))

    def verse_state(self, draft: Draft) -> VerseState:
        """The draft's state in the verse rule, which is always the first rule."""
        return cast(VerseState, draft.states[0])

    def _verse(self) -> Verse:
        ear, form, last_words = self.task.ear, self.form, self.sieve.last_words
        assert ear
        guessed = frozenset([word for word in self.supplied if form.is_loose or not ear.readings(word)])
        rhymers = tuple([each for each in self.task.constraints if isinstance(each, RhymeWith)])
        fixed = tuple(
            [
                min(words) if words and len(words) == 1 and words <= self.supplied else ""
                for words in last_words
            ]
        )
        ends = tuple(
            self.sieve.words if words is None else words & self.sieve.words or words & self.supplied
            for words in last_words
        )
        return self.index.derive(_verse_of, form, Hearing(ear, guessed), ends, fixed, rhymers)


def _with_any_lengths(task: Task) -> Task:
    """The task with its free lines allowed to be as long as the corpus's, for a cento."""
    lines = [replace(line, measure=_ANY_LENGTH) if line.measure.is_free else line for line in task.form.lines]
    return replace(task, form=replace(task.form, lines=tuple(lines)))


def _verse_of(
    index: IndexedCorpus,
    form: Form,
    hearing: Hearing,
    last_words: tuple[frozenset[str], ...],
    fixed: tuple[str, ...],
    rhymers: tuple[RhymeWith, ...],
) -> Verse:
    ends = [
        LineEnd(line.measure, words, hearing.for_words(words) if form.is_heard(number) else None)
        for number, (line, words) in enumerate(zip(form.lines, last_words, strict=True))
    ]
    return Verse(
        form, hearing, Endings(form, index.derive(CorpusRhymeBook, form.rhyme), ends, fixed), fixed, rhymers
    )
