"""Writes the texts of one request.

After the first chunk, each chunk of texts comes from an engine of its own, so chunks can be written
anywhere. A text that clashes with an earlier one is replaced here. So a seed gives the same texts
however many jobs there are.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import count, islice

from verseloom.corpora.errors import VerseloomError
from verseloom.index.indexed import IndexedCorpus
from verseloom.poem import Poem
from verseloom.search.diagnosis import diagnose
from verseloom.search.draft import Draft
from verseloom.search.engine import Engine, OutOfTime
from verseloom.search.memory import Memory
from verseloom.search.obstacles import check_plan
from verseloom.search.plan import Plan
from verseloom.search.task import Task
from verseloom.writing.excerpt import LARGE, excerpt

Scorer = Callable[[list[str]], Iterable[float]]
"""Higher is better."""
_MOST_PASSED_OVER = 10_000
_PATIENCE = 8
"""The effort spent on an excerpt, or in a chunk's engine, before the main one takes over."""


class Writer:
    def __init__(self, index: IndexedCorpus, task: Task, seed: int, timeout: float) -> None:
        self.seed = seed
        self.chunk_size = 8 if task.form.lines else 400
        self._index, self._task, self._timeout = index, task, timeout
        self._memory = Memory()
        self._plan = self._excerpt_plan() or self._whole_plan
        self._engine = Engine(self._plan, seed, self._memory)

    def texts(self, wanted: int | None, chunks: Iterable[Iterable[Draft]] | None = None) -> Iterator[Poem]:
        """So many texts, or all there are. `chunks` are those from 1 on, if written elsewhere."""
        return self._counted(self._all(chunks), wanted)

    def best_texts(
        self, wanted: int | None, size: int, scorer: Scorer, chunks: Iterable[Iterable[Draft]] | None
    ) -> Iterator[Poem]:
        """Each the best of `size` candidates."""

        def best() -> Iterator[Poem]:
            candidates = self._all(chunks)
            passed_over: list[Poem] = []
            is_out_of_time = False
            while True:
                group: list[Poem] = []
                try:
                    for poem in islice(candidates, size):
                        group.append(poem)  # One by one, so that a timeout loses none.
                except OutOfTime:
                    is_out_of_time = True
                # Should the corpus run dry, those passed over are still new.
                if not (choices := group or passed_over):
                    break
                scores = list(scorer([poem.text for poem in choices]))
                yield choices.pop(scores.index(max(scores)))
                passed_over = passed_over[-_MOST_PASSED_OVER:] + group
            if is_out_of_time:
                raise OutOfTime

        return self._counted(best(), wanted)

    def chunk(self, number: int) -> Iterator[Poem]:
        engine = Engine(self._plan, self.seed, Memory(), number)
        for _ in range(self.chunk_size):
            if not (poem := engine.next_text(self._timeout, _PATIENCE)):
                return
            yield poem

    def _counted(self, texts: Iterator[Poem], wanted: int | None) -> Iterator[Poem]:
        found = 0
        try:
            for found, poem in enumerate(islice(texts, wanted), 1):  # noqa: B007
                yield poem
        except OutOfTime:
            raise diagnose(self._plan.index, self._plan.task, False, found, self._timeout) from None
        if found < (1 if wanted is None else wanted):
            raise diagnose(self._plan.index, self._plan.task, True, found, self._timeout)

    def _all(self, chunks: Iterable[Iterable[Draft]] | None) -> Iterator[Poem]:
        drafts: Iterator[Poem | Draft] = iter(())
        later: Iterator[Iterable[Poem | Draft]] = iter(chunks) if chunks else map(self.chunk, count(1))
        while True:
            for _ in range(self.chunk_size):
                draft = next(drafts, None)
                if not (poem := (draft and self._engine.admit(draft)) or self._next()):
                    return
                yield poem
            drafts = iter(next(later))

    def _next(self) -> Poem | None:
        if self._plan.index is self._index:
            return self._engine.next_text(self._timeout)
        return self._engine.next_text(self._timeout, _PATIENCE) or self._whole_engine.next_text(self._timeout)

    def _excerpt_plan(self) -> Plan | None:
        index, task = self._index, self._task
        if task.form.lines and len(index.corpus.tokens) > LARGE and not task.decoding:
            # What an excerpt cannot do, the whole still may.
            with suppress(VerseloomError):
                return check_plan(Plan(*excerpt(index, task, self.seed), whole=index))
        return None

    @cached_property
    def _whole_plan(self) -> Plan:
        return check_plan(Plan(self._index, self._task))

    @cached_property
    def _whole_engine(self) -> Engine:
        return Engine(self._whole_plan, self.seed, self._memory)
