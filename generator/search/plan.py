"""A request made ready for one corpus: all that the search needs, worked out once."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, is_dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from verseloom.constraints.forms.endings import Endings
from verseloom.constraints.forms.form import Form
from verseloom.constraints.forms.measures import members
from verseloom.constraints.forms.verse import Verse
from verseloom.constraints.protocol import Phrase, Wish
from verseloom.constraints.rhyming import RhymeWith
from verseloom.constraints.sound.ear import Ear
from verseloom.corpora.tokenize import STOPS
from verseloom.corpora.tokens import BOUNDARY, Token
from verseloom.index.indexed import IndexedCorpus
from verseloom.search.draft import Place
from verseloom.search.lookahead import Costs, Lookahead
from verseloom.search.novelty import Novelty
from verseloom.search.pauses import NEVER, Pauses
from verseloom.search.pools import Pool
from verseloom.search.rules import AnyConstraint, Rules, States, having
from verseloom.search.seams import Seams

FORCED_EDGE = 12
"""The cost of beginning or ending a text on the user's words where the corpus goes on."""
_TABLE_BYTES = 500_000_000
"""Look-ahead tables are kept for later requests up to about this size."""


@dataclass(frozen=True)
class Task:
    """What to write, in the search's own terms."""

    form: Form
    constraints: tuple[AnyConstraint, ...]
    order: int | None
    is_novel: bool
    max_copy: int | None
    ear: Ear | None
    """None for prose, which needs no dictionary."""


class Plan:
    def __init__(self, index: IndexedCorpus, task: Task) -> None:
        self.index = index
        self.task = task
        self.form = task.form
        self.line_count = len(task.form.lines) or 1
        constraints = task.constraints
        self.seams = index.table("seams", task.order, lambda: Seams(index, task.order))
        self.phrases = [phrase for each in constraints for phrase in each.phrases()]
        self.novelty = Novelty(index.words, task.max_copy, self.phrases) if task.is_novel else None
        self.run_length = self.novelty.longest_run if self.novelty else len(index.corpus.tokens)
        """The most words in one run."""
        self._mask, self.walls = self._masks(having("allows", constraints))
        """Walls: per position, 1 where no run may pass: at a boundary or a barred token."""
        self.opening: Phrase = max([each.opens_with() for each in constraints], key=len, default=())
        self.closing: Phrase = max([each.closes_with() for each in constraints], key=len, default=())
        self.last_words = self._edge_words("allows_last")
        self.verse = self._verse() if task.form.lines else None
        self.constraints = (self.verse, *constraints) if self.verse else constraints
        self.rules = Rules(self.constraints)
        self.has_wishes = self.rules.has_wishes or any(words is not None for words in self.last_words)
        self.most_words = min([each.word_range()[1] for each in self.constraints], default=float("inf"))
        self._outlooks: dict[tuple[int, bool, int], list[Costs]] = {}

    @cached_property
    def pauses(self) -> Pauses:
        return self.index.table("pauses", None, lambda: Pauses(self.index.corpus))

    @cached_property
    def allowed(self) -> NDArray[np.bool_]:
        """Per token id."""
        return (
            np.frombuffer(self._mask, bool)
            if self._mask
            else np.ones(len(self.index.corpus.vocabulary), bool)
        )

    @cached_property
    def allowed_words(self) -> frozenset[str]:
        def build() -> frozenset[str]:
            vocabulary = self.index.corpus.vocabulary
            return frozenset([vocabulary[id_].word for id_ in np.flatnonzero(self.allowed).tolist()])

        return self.index.table("allowed words", self._mask, build, keep=8)

    @cached_property
    def openers(self) -> frozenset[int]:
        """The tokens at which the text may begin in the middle of a source sentence."""
        if not self.opening:
            return frozenset()
        return frozenset(self.index.corpus.tokens[self.positions_of(self.opening[0])].tolist())

    @cached_property
    def opener_cost(self) -> int:
        opens = self.index.corpus.tokens[self.positions_of(self.opening[0]) - 1] == BOUNDARY.id
        return FORCED_EDGE if opens.sum() > 1 else 0

    @cached_property
    def forced_ends(self) -> NDArray[np.int32]:
        """The gaps at which the text may stop in the middle of a source sentence."""
        gaps = self.positions_of(self.closing[-1]) + 1 if self.closing else np.empty(0, np.int32)
        corpus = self.index.corpus
        return gaps[(corpus.nesting[gaps] == 0) & (corpus.tokens[gaps] != BOUNDARY.id)]

    @cached_property
    def full_stop(self) -> Token | None:
        """The corpus's usual way to end a sentence."""
        corpus = self.index.corpus
        token = corpus.vocabulary[int(np.bincount(corpus.tokens[self.index.sentence_ends - 1]).argmax())]
        return token if token.text in STOPS else None

    def positions_of(self, word: str) -> NDArray[np.int32]:
        return self.index.words.positions[self.index.words.find([word])]

    def pool(self, wish: Wish) -> Pool:
        return self.index.table("pool", wish, lambda: Pool(self.index, wish), keep=512)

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
            table = self._table(line, opens_sentence)
            self._outlooks[key] = [table[slot] for slot in members(key[2])]
        return self._outlooks[key]

    def _masks(self, maskers: Sequence[AnyConstraint]) -> tuple[bytes, bytes]:
        corpus = self.index.corpus

        def mask_of(masker: AnyConstraint) -> NDArray[np.bool_]:
            return np.array([True, True, *(bool(masker.allows(token)) for token in corpus.vocabulary[2:])])

        def walls() -> bytes:
            is_wall = ~np.frombuffer(mask, bool) if mask else np.zeros(len(corpus.vocabulary), bool)
            is_wall[BOUNDARY.id] = True
            return is_wall[corpus.tokens].tobytes()

        masks = [
            self.index.table("mask", each, lambda: mask_of(each)) if _is_value(each) else mask_of(each)  # noqa: B023
            for each in maskers
        ]
        mask = np.logical_and.reduce(masks).tobytes() if masks else b""
        return mask, self.index.table("walls", mask, walls, keep=8)

    def _edge_words(self, hook: str) -> list[frozenset[str] | None]:
        """For each line, the words that may stand at one of its edges, or None for any."""
        askers = [getattr(each, hook) for each in having(hook, self.task.constraints)]
        found: list[frozenset[str] | None] = [None] * self.line_count
        for line in range(self.line_count if askers else 0):
            words = every = list(self.index.words.ids)[1:]
            # A refrain answers for each line in which it stands.
            for place in [line, *(n for n, copied in enumerate(self.form.copies) if copied == line)]:
                for ask in askers:
                    words = [word for word in words if ask(place, self.line_count, word)]
            found[line] = frozenset(words) if len(words) < len(every) else None
        return found

    @cached_property
    def first_words(self) -> list[frozenset[str] | None]:
        return self._edge_words("allows_first")

    @cached_property
    def _closing_wishes(self) -> list[Wish | None]:
        return [
            None if words is None else Wish(frozenset([(word,) for word in words]), after=0)
            for words in self.last_words
        ]

    def _verse(self) -> Verse:
        form, ear = self.form, self.task.ear
        assert ear
        rhymers = tuple([each for each in self.task.constraints if isinstance(each, RhymeWith)])

        def build() -> Verse:
            closers = self.pauses.closers
            usable = self.allowed_words & {*closers, *self.closing[-1:]}
            last_words = [usable if words is None else usable & words for words in self.last_words]
            endings = Endings(form, ear, closers, last_words)
            return Verse(form, ear, endings, lambda reading: all(each.hears(reading) for each in rhymers))

        return self.index.table("verse", (form, ear, self._mask, rhymers, tuple(self.last_words)), build)

    def _table(self, line: int, opens_sentence: bool) -> Costs:
        index, ear = self.index, self.task.ear
        assert ear
        measure, first_words = self.form.lines[line].measure, self.first_words[line]
        is_forced = line == 0 and bool(self.opening)
        key: Hashable = measure, self.task.order, ear, self._mask

        def build() -> Costs:
            corpus = index.corpus
            goals = (
                np.full(len(corpus.tokens), NEVER, np.uint8) if opens_sentence else self.pauses.costs.copy()
            )
            if is_forced:
                goals[corpus.nesting == 0] = self.opener_cost
            goals[1:][corpus.tokens[:-1] == BOUNDARY.id] = 0
            if first_words is not None:
                can_open = np.array([token.word in first_words for token in corpus.vocabulary])
                goals[~can_open[corpus.tokens]] = NEVER
            lookahead = index.table(
                "lookahead",
                key,
                lambda: Lookahead(index, self.seams.tiers, measure, ear, self.allowed),
                keep=4,
            )
            return lookahead.table(goals)

        keep = max(_TABLE_BYTES // (measure.slots * len(index.corpus.tokens)), 4)
        return index.table("outlook", (key, opens_sentence, first_words, is_forced), build, min(keep, 64))


def _is_value(constraint: AnyConstraint) -> bool:
    """Can its mask be kept? Only the built-in constraints are known never to change their minds."""
    return is_dataclass(constraint) and type(constraint).__module__.startswith("verseloom.")
