"""An erasure's moves: keep any later word or mark of the page, end the sentence, or end the line."""

from bisect import bisect_left
from collections.abc import Hashable, Iterator
from functools import cache
from random import Random
from typing import TYPE_CHECKING, cast

import numpy as np

from verseloom.corpora.tokens import BOUNDARY, LINE_BREAK
from verseloom.draft import Draft, Piece, positions_by_line
from verseloom.index.suffixes import WIDTH
from verseloom.poem import Poem
from verseloom.scoring.term import Term
from verseloom.search.erasure.deadlines import Deadlines
from verseloom.search.erasure.page import Page
from verseloom.search.finding import Finding
from verseloom.search.moves import Move
from verseloom.search.plan import Plan

if TYPE_CHECKING:
    from verseloom.search.offers import Offering

CLOSING = 0
"""The position at which a sentence is ended: the boundary with which the corpus opens."""


class Erasing(Finding):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self.page = page = cast(Page, plan.index)
        self.may_stay = page.can_stay & plan.sieve.allowed[page.corpus.tokens]
        """Per position."""
        self.deadlines = Deadlines(plan, plan.verse) if plan.verse else None
        self._positions = cache(self._positions_of)
        self._required = {
            page.words.pack([word]): int(page.positions_of(word).max(initial=-1))
            for each in plan.constraints
            for phrase in each.supplies()
            for word in phrase
        }
        """Each word that the text must hold, with its last position."""

    def make(self, draft: Draft, move: int, position: int) -> Draft | None:
        if move == Move.BREAK:
            return self.break_line(draft)
        if position == CLOSING:
            closed = self.close(draft, draft.gap - 1) if self.may_close(draft) else None
            # Only a line's end, or the text's, can stand in for a stop.
            is_shown = self.has_stopped(draft) or self._form.lines or (closed and closed.place.is_whole)
            return closed if is_shown else None
        token = self._token_of(self._tokens[position])
        if self.has_stopped(draft) or not (token.word or draft.last.word):
            return None
        kept = self.take(draft, (position, position + 1))
        if not kept or self._is_too_long(kept):
            return None
        return kept if self._can_hold_required(kept) and self._can_repeat(kept) else None

    def has_stopped(self, draft: Draft) -> bool:
        return bool(self.page.is_stop[draft.last.id])

    def may_close(self, draft: Draft) -> bool:
        """A sentence may go without its stop, unless the stops are what tells several apart."""
        return self.has_stopped(draft) or (bool(draft.last.word) and self._form.sentences in (None, 1))

    def break_line(self, draft: Draft) -> Draft | None:
        if self.has_stopped(draft):
            return None
        broken = super().break_line(draft)
        if not (broken and self.deadlines) or broken.place.is_whole:
            return broken
        state = self._plan.verse_state(broken)
        latest = self.deadlines.latest(state.line, self.deadlines.answers.needs(state.line, state.ways))
        return broken if self._places[broken.gap] <= latest else None

    def printed(self, positions: list[int]) -> str:
        return self.page.printed(positions)

    def poem(self, pieces: list[Piece], seed: int) -> Poem:
        return self.page.erasure(self.text(pieces), seed, pieces)

    def future(self, draft: Draft) -> Hashable:
        return draft.words[-2 * WIDTH :], draft.last, draft.states

    def terms(self) -> list[Term]:
        from verseloom.search.erasure.score import erasure_terms

        return erasure_terms(self._plan)

    def offers(self, random: Random) -> "Offering":
        from verseloom.search.erasure.offers import ErasureOffers

        return ErasureOffers(self._plan, self, random)

    def onward(self, draft: Draft) -> Iterator[Draft | None]:
        if not draft.pieces and self.deadlines and self.deadlines.latest(0, ()) < 0:
            return
        yield self.make(draft, Move.FOLLOW, CLOSING)
        yield self.make(draft, Move.BREAK, 0)
        # Of the places that are spelt alike, the first leaves the most of the page.
        later = np.flatnonzero(self.may_stay[draft.gap :]) + draft.gap
        firsts = np.sort(later[np.unique(self.page.spellings[later], return_index=True)[1]])
        is_mark = ~self.page.is_word[self._corpus.tokens[firsts]]
        for position in firsts[np.argsort(is_mark, kind="stable")].tolist():
            yield self.make(draft, Move.FOLLOW, position)

    def prospect(self, draft: Draft) -> tuple[Hashable, int]:
        last = draft.last if draft.last in (BOUNDARY, LINE_BREAK) else self.has_stopped(draft)
        sentences = len(draft.place.sentences) if self._form.sentences else 0
        return (draft.states, last, bool(draft.last.word), draft.opens_sentence, sentences), draft.gap

    def _can_hold_required(self, draft: Draft) -> bool:
        return all(last >= draft.gap or word in draft.words for word, last in self._required.items())

    def _can_repeat(self, draft: Draft) -> bool:
        """Does the page have its line so far again, and in time, for each line that is to repeat it?"""
        if not self.deadlines or not (copies := self.deadlines.copies[draft.place.line]):
            return True
        gap, line = draft.gap, positions_by_line(draft.unlink())[-1]
        for copy in copies:
            for number, position in enumerate(line):
                found = self._next_like(position, gap)
                if found is None or (not number and self._places[found] > self.deadlines.latest(copy, ())):
                    return False
                gap = found + 1
        return True

    def _repeat(self, draft: Draft, line: int) -> Draft | None:
        """A refrain must be found again, further down the page."""
        for piece in draft.pieces_of_line(line):
            position = self._next_like(piece[0], draft.gap) if isinstance(piece, tuple) else CLOSING
            if position is None or not (further := self.make(draft, Move.FOLLOW, position)):
                return None
            draft = further
        return draft if draft.place.is_whole or draft.last is LINE_BREAK else self.break_line(draft)

    def _next_like(self, position: int, gap: int) -> int | None:
        positions = self._positions(self._tokens[position])
        return next(iter(positions[(at := bisect_left(positions, gap)) : at + 1]), None)

    def _positions_of(self, id_: int) -> list[int]:
        return list(np.flatnonzero(self.may_stay & (self._corpus.tokens == id_)).tolist())
