"""Writes a book: puts its texts in order, and lets no line or sentence in twice.

A text is first written knowing all but the last few before it, so that those few can be written at the same
time. One that then clashes is written again, knowing them all. So any number of jobs gives one book.
"""

from collections import Counter, deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, groupby

from verseloom.book.book import Book
from verseloom.book.desk import Desk, Order
from verseloom.book.earlier import Earlier
from verseloom.book.entry import CorpusChoice, digest_of
from verseloom.book.journal import Journal, digests_of
from verseloom.book.pace import MOST_AT_ONCE, Pace
from verseloom.book.plan import BookPlan, blaming, read_plan
from verseloom.book.text import Text, chapter_of
from verseloom.book.workers import Promise, Submit, workers
from verseloom.corpora.progress import Progress, Report, reporting
from verseloom.corpora.source import Spec
from verseloom.errors import SearchError
from verseloom.guides.choice import choose_guide
from verseloom.model import Model
from verseloom.request import Request
from verseloom.seeds import new_seed

_PARAGRAPHS_IN_A_BATCH, _ONE_SPARE_IN = 32, 10


class Unfinished(SearchError):
    """A text of the plan was not found. `book` has those that were."""

    def __init__(self, message: str, cause: SearchError, book: Book) -> None:
        super().__init__(message, cause.blockers, len(book.poems))
        self.proved, self.book = cause.proved, book


def write_book(plan: Spec, *, jobs: int = 1, restart: bool = False, progress: Progress = None) -> Book:
    """The book that a TOML file plans. Texts that an earlier run wrote are kept, unless `restart` is set."""
    with reporting(progress) as report:
        assembly = Assembly(read_plan(plan), jobs, restart, report)
        deque(assembly.poems(), 0)
        return assembly.book()


@dataclass
class _Slot:
    """The place of one text: a poem, or a paragraph of a chapter."""

    entry: int
    number: int
    """Of its poem or chapter in the entry, from 0."""
    key: str
    """By which the journal knows it. Edits elsewhere in the plan leave it as it is."""
    is_titled: bool
    text: Text | None = None


class Assembly:
    def __init__(self, plan: BookPlan, jobs: int, restart: bool, report: Report) -> None:
        self._plan, self._jobs, self._report = plan, Request(jobs=jobs).jobs, report
        self.journal = Journal(plan.path, restart)
        seeds = plan.seed, self.journal.seed, new_seed()
        self.seed = next(seed for seed in seeds if seed is not None)
        self.models: dict[CorpusChoice, Model] = {}
        for entry in plan.entries:
            if entry.corpus not in self.models:
                with blaming(str(plan.path)):
                    self.models[entry.corpus] = _model(entry.corpus, report)
        self._digests = {choice: digests_of(model.words.corpus) for choice, model in self.models.items()}
        self._desk = Desk(plan.entries, self.models.__getitem__)
        self._slots = list(self._empty_slots())
        self._all = Earlier()
        self._restore()
        self.restored = len(self._finished())
        """How many poems an earlier run had finished."""

    def poems(self) -> Generator[Text, None, None]:
        """Each poem or chapter in order, as soon as it is whole."""
        total, done, slots = sum(entry.count for entry in self._plan.entries), 0, list[_Slot]()
        self._report(f"Writing {total - self.restored:,} of {total:,}" * (self.restored < total))
        for batch in self._filled_batches():
            for slot in batch:
                slots.append(slot)
                if len(slots) == self._plan.entries[slot.entry].paragraphs:
                    yield self._joined(slots)
                    done, slots = done + 1, []
            self._report(f"Wrote {done:,} of {total:,}" + f", and {len(slots):,} paragraphs" * bool(slots))

    def book(self) -> Book:
        """With what has been written so far."""
        front = self._plan.front
        if not front.language:
            is_english = all(choose_guide(None, model.words) for model in self.models.values())
            front = front._replace(language="en" if is_english else "und")
        return Book(front, self._finished(), self.seed, self._plan.inputs)

    def _empty_slots(self) -> Iterator[_Slot]:
        taken: Counter[str] = Counter()
        for place, entry in enumerate(self._plan.entries):
            digest = digest_of(entry.digest, self.seed if entry.seed is None else None, entry.paragraphs > 1)
            for number in range(entry.count):
                taken[digest] += 1
                for paragraph in range(entry.paragraphs):
                    key = digest_of(digest, taken[digest], paragraph)
                    yield _Slot(place, number, key, entry.title is True and not paragraph)

    def _restore(self) -> None:
        """Texts of different runs may clash, where an entry was taken out of the plan and put back."""
        names = {
            choice: {digest: name for name, digest in digests.items()}
            for choice, digests in self._digests.items()
        }
        for slot in self._slots:
            text = self.journal.text(slot.key, names[self._plan.entries[slot.entry].corpus])
            if text and not self._all.is_repeated_by(text):
                self._fill(slot, text)

    def _fill(self, slot: _Slot, text: Text) -> None:
        title = (text.title or self._desk.title(slot.entry, text, self._all)) if slot.is_titled else None
        slot.text = replace(text, title=title)
        self._all.take(slot.text)

    def _batches(self) -> Iterator[list[_Slot]]:
        for place, group in groupby(self._slots, lambda slot: slot.entry):
            slots = list(group)
            size = _PARAGRAPHS_IN_A_BATCH if self._plan.entries[place].is_long_prose else 1
            yield from (slots[start : start + size] for start in range(0, len(slots), size))

    def _filled_batches(self) -> Iterator[list[_Slot]]:
        batches = list(self._batches())
        gaps = [number for number, batch in enumerate(batches) if _empty(batch)]
        if not gaps:
            yield from batches
            return
        # A run that goes on knows just what one that was never stopped would, and any texts beyond its gap.
        settled, pace = Earlier(), Pace()
        settled.take(*_texts(chain(*batches[gaps[0] :])))
        unsettled, in_hand = deque[list[_Slot]](), deque[tuple[list[_Slot], Promise]]()
        jobs = min(self._jobs, len(gaps), MOST_AT_ONCE)
        with self._submitter(jobs) as submit:
            for batch in batches:
                while len(unsettled) >= pace.at_once(self._plan.entries[batch[0].entry].is_long_prose):
                    if len(in_hand) == len(unsettled):
                        yield self._completed(*in_hand.popleft())
                    settled.take(*_texts(oldest := unsettled.popleft()))
                    pace.note(len(oldest) == 1 and self.journal.is_second_try(oldest[0].key))
                unsettled.append(batch)
                slots = _empty(batch)
                in_hand.append((batch, submit(self._order(slots, 0), settled) if slots else list))
                if jobs == 1:
                    yield self._completed(*in_hand.popleft())
            while in_hand:
                yield self._completed(*in_hand.popleft())

    def _submitter(self, jobs: int) -> AbstractContextManager[Submit]:
        if jobs > 1:
            return workers(jobs, self._plan.entries, self.models)
        return nullcontext(lambda order, earlier: partial(self._desk.write, order, earlier))

    def _order(self, slots: Sequence[_Slot], attempt: int) -> Order:
        seed = int(digest_of(slots[0].key, attempt), 16) >> 8
        # Some will clash, and spare ones cost less now than in a small batch of their own.
        size = len(slots) + len(slots) // _ONE_SPARE_IN
        return Order(slots[0].entry, size, seed)

    def _completed(self, batch: list[_Slot], first_try: Promise) -> list[_Slot]:
        entry, slots, attempt = self._plan.entries[batch[0].entry], _empty(batch), 0
        try:
            with blaming(entry.place):
                self._admit(slots, first_try())
                while empty := _empty(slots):
                    attempt += 1
                    first, *others = self._desk.write(self._order(empty, attempt), self._all)
                    self._fill(empty[0], first)
                    self._admit(empty[1:], others)
        except SearchError as error:
            self._keep(slots, attempt > 0)
            raise Unfinished(self._failure(_empty(slots)[0], error), error, self.book()) from None
        self._keep(slots, attempt > 0)
        return batch

    def _admit(self, slots: Sequence[_Slot], texts: Sequence[Text]) -> None:
        for text in texts:
            if not (slot := next(iter(_empty(slots)), None)):
                return
            if not self._all.is_repeated_by(text):
                self._fill(slot, text)

    def _keep(self, slots: Sequence[_Slot], is_second_try: bool) -> None:
        if texts := {slot.key: slot.text for slot in slots if slot.text}:
            self.journal.add(
                self.seed, texts, self._digests[self._plan.entries[slots[0].entry].corpus], is_second_try
            )

    def _failure(self, slot: _Slot, error: SearchError) -> str:
        entry, written = self._plan.entries[slot.entry], len(_texts(self._slots))
        message = (
            f"{entry.place}: {entry.form} {slot.number + 1:,} of {entry.count:,} was not found.\n{error}"
        )
        if (
            any(each.text and each.entry == slot.entry for each in self._slots)
            or str(self._all) in error.blockers
        ):
            message += "\nA book has no line or sentence twice, so the corpus may be too small for it."
        if written:
            message += (
                f"\nWhat was written ({written:,} of {len(self._slots):,} texts) is kept in "
                f"{self.journal.path}. Change the plan or add to its corpus, and run it again."
            )
        return message

    def _finished(self) -> list[Text]:
        """A chapter counts once it has a paragraph."""
        groups = groupby(self._slots, lambda slot: (slot.entry, slot.number))
        return [self._joined(slots) for _, group in groups if _texts(slots := list(group))]

    def _joined(self, slots: Sequence[_Slot]) -> Text:
        entry, number = self._plan.entries[slots[0].entry], slots[0].number
        text = replace(chapter_of(_texts(slots)), section=None if number else entry.section)
        if isinstance(entry.title, str):
            return replace(text, title=f"{entry.title} {number + 1}" if entry.count > 1 else entry.title)
        return text


def _empty(slots: Sequence[_Slot]) -> list[_Slot]:
    return [slot for slot in slots if not slot.text]


def _texts(slots: Iterable[_Slot]) -> list[Text]:
    return [slot.text for slot in slots if slot.text]


def _model(choice: CorpusChoice, report: Report) -> Model:
    sources, weights, tokens, unit, encoding = choice
    if not sources:
        return Model.sample(tokens or "word", unit)
    return Model.from_files(
        *sources, weights=weights, tokens=tokens, unit=unit, encoding=encoding, progress=report
    )
