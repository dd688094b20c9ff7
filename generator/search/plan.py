"""A task made ready for one corpus: all that the search needs, worked out once."""

from functools import cached_property, partial, reduce

import numpy as np

from verseloom.constraints.forms.endings import Endings
from verseloom.constraints.forms.measures import Hearing, members
from verseloom.constraints.forms.rhymebook import LineEnd, RhymeBook
from verseloom.constraints.forms.verse import Verse
from verseloom.constraints.hearing import RhymeWith
from verseloom.constraints.protocol import Wish
from verseloom.corpora.tokens import BOUNDARY
from verseloom.errors import Impossible
from verseloom.index.indexed import IndexedCorpus
from verseloom.search.costs import END_STOPPED, NEVER
from verseloom.search.draft import Place
from verseloom.search.edges import Edges
from verseloom.search.lookahead import Costs, Lookahead, Opening
from verseloom.search.novelty import Novelty
from verseloom.search.pauses import Pauses
from verseloom.search.pools import WishPool
from verseloom.search.rules import Rules, States, having
from verseloom.search.seams import Seams
from verseloom.search.sieve import Sieve
from verseloom.search.stand_ins import StandIns
from verseloom.search.task import Task
from verseloom.search.truncation import truncation

_TABLE_BYTES = 500_000_000
"""Look-ahead tables are kept for later requests up to about this size."""


class Plan:
    def __init__(self, index: IndexedCorpus, task: Task, whole: IndexedCorpus | None = None) -> None:
        """Where `index` is only an excerpt, novelty is judged against the `whole`."""
        self.index = index
        self.task = task
        self.form = task.form
        self.line_count = len(task.form.lines) or 1
        given = task.constraints
        for each in having("lines_needed", given):
            if (needed := each.lines_needed()) not in (None, self.line_count):
                reason = f"{each} needs {needed} lines, and the form {self.form.name} has {self.line_count}"
                raise Impossible(f"Impossible: {reason}. Change one of them.", (str(each),))
        self.seams = index.table("seams", task.orders, lambda: Seams(index, task.orders))
        self.phrases = [phrase for each in given for phrase in each.phrases()]
        supplied = [phrase for each in given for phrase in each.supplies()]
        self.supplied = frozenset([word for phrase in supplied for word in phrase])
        self.supplied_runs = [index.words.pack(phrase) for phrase in supplied]
        self.novelty = Novelty((whole or index).words, task.max_copy, given) if task.is_novel else None
        self.run_length = self.novelty.longest_run if self.novelty else len(index.corpus.tokens)
        """The most words in one run."""
        self.sieve = Sieve(index, task, self.supplied)
        self.edges = Edges(index, given, self.sieve)
        self.stand_ins = StandIns(index)
        self.verse = self._verse() if task.form.lines else None
        self.constraints = (*filter(None, [self.verse]), *given, *truncation(index, task))
        self.rules = Rules(self.constraints)
        self.has_wishes = self.rules.has_wishes or bool(
            having("allows_last", given) + having("closes_line_with", given)
        )
        self.least_words = max([each.word_range()[0] for each in given], default=0)
        self.most_words = min([each.word_range()[1] for each in self.constraints], default=float("inf"))
        self._outlooks: dict[tuple[int, Opening, int], Costs] = {}
        self._rows: dict[int, tuple[Costs, dict[int, Costs]]] = {}

    @cached_property
    def pauses(self) -> Pauses:
        return self.index.table("pauses", None, lambda: Pauses(self.index.corpus))

    @cached_property
    def hearing(self) -> Hearing:
        ear = self.task.ear
        assert ear
        return Hearing(
            ear, frozenset([word for word in self.supplied if self.form.is_loose or not ear.readings(word)])
        )

    def pool(self, wish: Wish) -> WishPool:
        return self.index.table("pool", wish, lambda: WishPool(self.index, wish), keep=512)

    def wishes(self, place: Place, state: States, line_is_begun: bool) -> list[Wish]:
        wishes = self.rules.wishes(state)
        if not line_is_begun and (wish := self._closing_wishes[place.line]) is not None:
            wishes.append(wish)
        return wishes

    def outlook(self, line: int, opening: Opening, state: States) -> Costs:
        """Per gap, about the least that finishing this line from there can cost."""
        assert self.verse
        slots = self.verse.slots(state[0])  # type: ignore[arg-type]
        if (outlook := self._outlooks.get(key := (line, opening, slots))) is None:
            with self.index.preparing():
                table = self._table(line, opening)
            # Most lines share their table, and so their rows.
            rows = self._rows.setdefault(id(table), (table, {}))[1]
            if slots not in rows:
                rows[slots] = reduce(np.minimum, [table[slot] for slot in members(slots)])
            outlook = self._outlooks[key] = rows[slots]
        return outlook

    @cached_property
    def _closing_wishes(self) -> list[Wish | None]:
        return [
            self.index.table("closing", words, partial(_wish_for, words)) if words else None
            for words in self.sieve.last_words
        ]

    def _verse(self) -> Verse:
        index, form, sieve, closers = self.index, self.form, self.sieve, self.pauses.closers
        rhymers = tuple([each for each in self.task.constraints if isinstance(each, RhymeWith)])

        fixed = tuple(
            [bool(words and len(words) == 1 and words <= self.supplied) for words in sieve.last_words]
        )

        def build() -> Verse:
            book = index.table("rhymes", form.rhyme, lambda: RhymeBook(closers, form.rhyme))
            usable = index.table("closers", sieve.key, lambda: sieve.words.intersection(closers), keep=8)
            ends = []
            for number, (line, words) in enumerate(zip(form.lines, sieve.last_words, strict=True)):
                words = usable if words is None else words & usable or words & self.supplied
                ends.append(
                    LineEnd(
                        line.measure, words, self.hearing.for_words(words) if form.is_heard(number) else None
                    )
                )
            return Verse(form, self.hearing, Endings(form, book, ends, fixed), fixed, rhymers)

        return index.table("verse", (form, self.hearing, sieve.key, fixed, rhymers, *sieve.last_words), build)

    def _table(self, line: int, opening: Opening) -> Costs:
        index, corpus = self.index, self.index.corpus
        measure, first_words = self.form.lines[line].measure, self.sieve.first_words[line]
        start = self.edges.opening[:1] if line == 0 else ()
        hearing = self.hearing.for_words(index.words.ids)
        key = measure, self.task.orders, hearing, self.sieve.key

        def lookahead() -> Lookahead:
            return Lookahead(index, self.seams.tiers, measure, hearing, self.sieve.allowed)

        def build() -> Costs:
            goals = self.pauses.costs.copy()
            if opening is Opening.ON_A_SENTENCE:
                goals[:] = NEVER
            if (early_starts := self.edges.early_starts[line]) is not None:
                np.minimum(goals, early_starts, out=goals)
            goals[1:][corpus.tokens[:-1] == BOUNDARY.id] = END_STOPPED * (opening is Opening.IN_A_SENTENCE)
            if first_words is not None:
                can_open = np.array([token.word in first_words for token in corpus.vocabulary])
                goals[~can_open[corpus.tokens]] = NEVER
            return index.table("lookahead", key, lookahead, keep=6).table(goals)

        keep = min(max(_TABLE_BYTES // (measure.slots * len(corpus.tokens)), 4), 64)
        return index.table("outlook", (key, opening, first_words, start), build, keep)


def _wish_for(words: frozenset[str]) -> Wish:
    return Wish(frozenset([(word,) for word in words]), after=0)
