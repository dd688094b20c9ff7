"""Writes the texts of one request.

After the first chunk, each chunk of texts comes from an engine of its own, so chunks can be written
anywhere. A text that clashes with an earlier one is replaced here. So a seed gives the same texts
however many jobs there are.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import count, islice

from verseloom.corpora.progress import Report
from verseloom.diagnosis.blockers import diagnose
from verseloom.diagnosis.obstacles import check_plan
from verseloom.draft import Draft
from verseloom.index.indexed import IndexedCorpus
from verseloom.poem import Poem
from verseloom.search.budget import Budget, OutOfTime
from verseloom.search.engine import Engine
from verseloom.search.plan import Plan
from verseloom.task import Task

Scorer = Callable[[list[str]], Iterable[float]]
"""Higher is better."""
_MOST_PASSED_OVER = 10_000
_PATIENCE = 2
"""The effort that a chunk's engine spends on a text before the main one takes over."""
_SECONDS, _SECONDS_PER_WORD = 10, 0.08
"""The default timeout is `_SECONDS`, or if that is more, `_SECONDS_PER_WORD` for each word."""


class Writer:
    def __init__(
        self, index: IndexedCorpus, task: Task, seed: int, timeout: float | None, progress: Report | None
    ) -> None:
        self.seed = seed
        self.chunk_size = 8 if task.asks_for_the_best else 400
        self.plan = check_plan(Plan(index, task))
        pace = _SECONDS_PER_WORD + getattr(task.guide, "seconds_per_word", 0)
        self._budget = Budget(timeout or max(_SECONDS, round(pace * task.usual_words)), progress)
        self._engine = Engine(self.plan, seed, self._budget)
        self._in_hand: Poem | None = None
        """The poem of the draft that `chunk` gave last, which spares printing it again."""

    def texts(self, wanted: int | None, chunks: Iterable[Iterable[Draft]] | None = None) -> Iterator[Poem]:
        """So many texts, or all there are. `chunks` are those from 1 on, if written elsewhere."""
        return self._counted(self._all(chunks), wanted)

    def best_texts(
        self, wanted: int | None, size: int, scorer: Scorer, chunks: Iterable[Iterable[Draft]] | None
    ) -> Iterator[Poem]:
        """So many texts, each the best of `size` candidates by the scorer."""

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

    def chunk(self, number: int) -> Iterator[Draft]:
        engine = Engine(self.plan, self.seed, self._budget, number)
        for _ in range(self.chunk_size):
            if not (poem := engine.next_text(_PATIENCE)):
                return
            self._in_hand = poem
            yield engine.last_draft

    def _counted(self, texts: Iterator[Poem], wanted: int | None) -> Iterator[Poem]:
        found = 0
        try:
            for found, poem in enumerate(islice(texts, wanted), 1):  # noqa: B007
                yield poem
        except OutOfTime:
            raise diagnose(self.plan, False, found, self._budget) from None
        if found < (1 if wanted is None else wanted):
            raise diagnose(self.plan, True, found, self._budget)

    def _all(self, chunks: Iterable[Iterable[Draft]] | None) -> Iterator[Poem]:
        drafts: Iterator[Draft] = iter(())
        later: Iterator[Iterable[Draft]] = iter(chunks) if chunks else map(self.chunk, count(1))
        while True:
            for _ in range(self.chunk_size):
                draft = next(drafts, None)
                poem = draft and self._engine.admit(draft, poem=None if chunks else self._in_hand)
                if not (poem := poem or self._engine.next_text()):
                    return
                yield poem
            drafts = iter(next(later))
