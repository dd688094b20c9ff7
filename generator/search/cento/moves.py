"""A cento's moves: begin any line of the corpus that fits, and follow it to its end."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from random import Random
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from verseloom.corpora.arrays import Flags, Longs
from verseloom.corpora.errors import InputError
from verseloom.corpora.tokens import BOUNDARY
from verseloom.draft import Draft, Piece, positions_by_line
from verseloom.poem import Poem, Span
from verseloom.scoring.term import Term
from verseloom.search.answers import Answers, Words
from verseloom.search.cento.lines import Lines, fitting
from verseloom.search.finding import Finding, Found
from verseloom.search.moves import Move
from verseloom.search.plan import Plan

if TYPE_CHECKING:
    from verseloom.search.cento.worth import Worth
    from verseloom.search.offers import Offering


@dataclass(eq=False)
class Cento(Found):
    """A poem of other poems' lines. It has one span for each."""

    notice: ClassVar[str] = "A cento: every line is quoted, by request, from the source that is credited."


class Quoting(Finding):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        if not plan.verse:
            raise InputError(
                f"A cento is made of lines, and the form {plan.form.name} has none. "
                "Name one such as free-verse or sonnet, or give a number of lines (--lines)."
            )
        self.verse, self.lines, self.answers = plan.verse, plan.index.derive(Lines), Answers(plan.verse)
        self.fits = [self._fitting(number) for number in range(len(plan.form.lines))]
        """For each line of the form, the lines of the corpus that can stand there."""
        self.ending_on, self._printed = cache(self._ending_on), cache(self.lines.printed)

    def make(self, draft: Draft, move: int, position: int) -> Draft | None:
        further = self._step(draft, move, position)
        # A line is taken whole, so it is refused at its first token if any would break a rule.
        return further if further and (not draft.is_between_lines or self.finished(further)) else None

    def next_step(self, draft: Draft) -> tuple[Move, int]:
        """The one move that goes on with a line."""
        if not self.lines.is_edge[draft.gap]:
            return Move.FOLLOW, draft.gap
        following = draft.place.line + 1
        must_close = following == len(self._form.lines) or self._form.opens_sentence(following)
        return (Move.CLOSE, 0) if must_close and draft.last is not BOUNDARY else (Move.BREAK, 0)

    def needed(self, draft: Draft) -> Words:
        """The words on which the draft's earlier lines let the next end."""
        state = self._plan.verse_state(draft)
        needs = self.answers.needs(state.line, state.ways)
        return needs[0] if needs else None

    @cached_property
    def worth(self) -> "Worth":
        from verseloom.search.cento.worth import Worth

        return Worth(self._plan)

    def terms(self) -> list[Term]:
        from verseloom.search.cento.sequel import Joins, Sequel

        return [self.worth, Sequel(self._index), Joins(self._index)]

    def offers(self, random: Random) -> "Offering":
        from verseloom.search.cento.offers import CentoOffers

        return CentoOffers(self._plan, self, random)

    def onward(self, draft: Draft) -> Iterator[Draft | None]:
        for start in self.lines.starts[self.ending_on(draft.place.line, self.needed(draft))].tolist():
            begun = self._step(draft, Move.FOLLOW, start)
            yield begun and self.finished(begun)

    def prospect(self, draft: Draft) -> tuple[Hashable, int]:
        sentences = len(draft.place.sentences) if self._form.sentences else 0
        return (draft.states, draft.opens_sentence, sentences), 0

    def future(self, draft: Draft) -> Hashable:
        return draft.gap, draft.last, draft.states

    def printed(self, positions: list[int]) -> str:
        return self._printed(positions[0], positions[-1] + 1)

    def poem(self, pieces: list[Piece], seed: int) -> Poem:
        lines = positions_by_line(pieces)
        spans = [Span(self.printed(line), *self._corpus.locate(line[0])) for line in lines]
        return Cento(self.text(pieces), seed, pieces, self._corpus, spans)

    def _step(self, draft: Draft, move: int, position: int) -> Draft | None:
        if move == Move.BREAK:
            return self.break_line(draft)
        if self._tokens[position]:
            taken = self.take(draft, (position, position + 1))
            return None if not taken or self._is_too_long(taken) else taken
        if move == Move.CLOSE and self._form.sentences not in (None, 1):
            return None  # With no stop, this sentence could not be counted.
        return self.close(draft, draft.gap - (move == Move.CLOSE))

    def finished(self, begun: Draft) -> Draft | None:
        """The draft with its line followed to the end, or None if that breaks a rule."""
        draft: Draft | None = begun
        while draft and not (draft.place.is_whole or draft.is_between_lines):
            draft = self._step(draft, *self.next_step(draft))
        return draft

    def _fitting(self, number: int) -> Flags:
        plan, index, measure = self._plan, self._index, self._form.lines[number].measure
        fits = index.derive(fitting, measure, self.verse.ear if measure.meter else None, plan.sieve.key)
        for words, ids in (
            (plan.sieve.first_words[number], self.lines.first_ids),
            (plan.sieve.last_words[number], self.lines.last_ids),
            (self.verse.endings.calls[number], self.lines.last_ids),
        ):
            fits = fits if words is None else fits & index.listed(words)[ids]
        return fits

    def _ending_on(self, number: int, words: Words) -> Longs:
        fits = self.fits[number]
        return np.flatnonzero(
            fits if words is None else fits & self._index.listed(words)[self.lines.last_ids]
        )
