"""A task made ready for one corpus: all that the search needs, worked out once."""

from functools import cached_property

import numpy as np

from verseloom.constraints.forms.endings import Endings
from verseloom.constraints.forms.measures import Hearing, members
from verseloom.constraints.forms.verse import Verse
from verseloom.constraints.hearing import RhymeWith
from verseloom.constraints.protocol import Wish
from verseloom.corpora.tokens import BOUNDARY
from verseloom.errors import Impossible
from verseloom.index.indexed import IndexedCorpus
from verseloom.search.draft import Place
from verseloom.search.edges import Edges
from verseloom.search.lookahead import Costs, Lookahead
from verseloom.search.novelty import Novelty
from verseloom.search.pauses import NEVER, Pauses
from verseloom.search.pools import WishPool
from verseloom.search.rules import Rules, States, having
from verseloom.search.seams import Seams
from verseloom.search.sieve import Sieve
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
        self._supplied = frozenset([word for phrase in supplied for word in phrase])
        self.supplied_lines = {index.words.pack(phrase) for phrase in supplied}
        """The user's words may repeat from text to text."""
        self.novelty = Novelty((whole or index).words, task.max_copy, supplied) if task.is_novel else None
        self.run_length = self.novelty.longest_run if self.novelty else len(index.corpus.tokens)
        """The most words in one run."""
        self.sieve = Sieve(index, task, self._supplied)
        self.edges = Edges(index, given)
        self.verse = self._verse() if task.form.lines else None
        self.constraints = (*filter(None, [self.verse]), *given, *truncation(index, task))
        self.rules = Rules(self.constraints)
        self.has_wishes = self.rules.has_wishes or bool(having("allows_last", given))
        self.least_words = max([each.word_range()[0] for each in given], default=0)
        self.most_words = min([each.word_range()[1] for each in self.constraints], default=float("inf"))
        self._outlooks: dict[tuple[int, bool, int], list[Costs]] = {}

    @cached_property
    def pauses(self) -> Pauses:
        return self.index.table("pauses", None, lambda: Pauses(self.index.corpus))

    @cached_property
    def hearing(self) -> Hearing:
        ear = self.task.ear
        assert ear
        return Hearing(ear, frozenset([word for word in self._supplied if not ear.readings(word)]))

    def pool(self, wish: Wish) -> WishPool:
        return self.index.table("pool", wish, lambda: WishPool(self.index, wish), keep=512)

    def wishes(self, place: Place, state: States, line_is_begun: bool) -> list[Wish]:
        wishes = self.rules.wishes(state)
        if not line_is_begun and (wish := self._closing_wishes[place.line]) is not None:
            wishes.append(wish)
        return wishes

    def outlook(self, line: int, opens_sentence: bool, state: States) -> list[Costs]:
        """Rows of look-ahead costs per gap. The least of them is the cost of finishing this line."""
        assert self.verse
        key = line, opens_sentence, self.verse.slots(state[0])  # type: ignore[arg-type]
        if key not in self._outlooks:
            with self.index.preparing():
                table = self._table(line, opens_sentence)
            self._outlooks[key] = [table[slot] for slot in members(key[2])]
        return self._outlooks[key]

    @cached_property
    def _closing_wishes(self) -> list[Wish | None]:
        return [
            None if words is None else Wish(picks=words.__contains__, after=0)
            for words in self.sieve.last_words
        ]

    def _verse(self) -> Verse:
        sieve = self.sieve
        rhymers = tuple([each for each in self.task.constraints if isinstance(each, RhymeWith)])

        def build() -> Verse:
            closers = self.pauses.closers
            usable = sieve.words.intersection(closers)
            last_words = [
                usable if words is None else words & usable or words & self._supplied
                for words in sieve.last_words
            ]
            endings = Endings(self.form, self.hearing, closers, last_words)
            return Verse(
                self.form, self.hearing, endings, lambda way: all(each.hears(way) for each in rhymers)
            )

        key = self.form, self.hearing, sieve.key, rhymers, tuple(sieve.last_words)
        return self.index.table("verse", key, build)

    def _table(self, line: int, opens_sentence: bool) -> Costs:
        index, corpus = self.index, self.index.corpus
        measure, first_words = self.form.lines[line].measure, self.sieve.first_words[line]
        is_forced = line == 0 and bool(self.edges.opening)
        key = measure, self.task.orders, self.hearing, self.sieve.key

        def lookahead() -> Lookahead:
            return Lookahead(index, self.seams.tiers, measure, self.hearing, self.sieve.allowed)

        def build() -> Costs:
            goals = np.full_like(self.pauses.costs, NEVER) if opens_sentence else self.pauses.costs.copy()
            if is_forced:
                goals[corpus.nesting == 0] = self.edges.opener_cost
            goals[1:][corpus.tokens[:-1] == BOUNDARY.id] = 0
            if first_words is not None:
                can_open = np.array([token.word in first_words for token in corpus.vocabulary])
                goals[~can_open[corpus.tokens]] = NEVER
            return index.table("lookahead", key, lookahead, keep=6).table(goals)

        keep = min(max(_TABLE_BYTES // (measure.slots * len(corpus.tokens)), 4), 64)
        return index.table("outlook", (key, opens_sentence, first_words, is_forced), build, keep)
