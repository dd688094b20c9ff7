"""What some drafts of a cento might do next: go on with their lines, or begin the worthiest that fit."""

from collections.abc import Sequence
from functools import cache
from random import Random

import numpy as np

from verseloom.constraints.protocol import TEXT_END, Wish
from verseloom.corpora.arrays import Floats, Longs
from verseloom.corpora.tokens import LINE_BREAK
from verseloom.draft import Draft
from verseloom.index.suffixes import Ints
from verseloom.search.anchors import occurrences
from verseloom.search.answers import Words
from verseloom.search.cento.moves import Quoting
from verseloom.search.moves import Move, Step
from verseloom.search.offers import Offer, Offering
from verseloom.search.plan import Plan

_OFFERED = 8
"""Each draft is offered this many times the beam's breadth in lines."""
_CHOICE, _SCARCE = 4, -20.0
"""A rhyme scores the mean worth of its best `_CHOICE` answers. A missing one counts as `_SCARCE`."""
_UNANSWERED = -100.0
_WISH = 12.0
"""What a wish that the line does not grant takes off the outlook."""


class CentoOffers(Offering):
    def __init__(self, plan: Plan, moves: Quoting, random: Random) -> None:
        super().__init__(plan, random)
        self._moves, self._lines = moves, moves.lines
        self._granting = cache(self._lines_granting)

    def begin(self, effort: int) -> None:
        self._answered, self._rhymed = cache(self._worth_of_answers), cache(self._outlook_of_ending)
        self._chosen = cache(self._choose)

    def of(
        self,
        drafts: Sequence[Draft],
        trails: Ints,
        pools: Sequence[Ints],
        breadth: int,
        effort: int,
        step: Step | None = None,
    ) -> Offer:
        corpus = self._corpus
        offered = [self._offered(draft, _OFFERED * breadth, step) for draft in drafts]
        rows = np.arange(len(drafts)).repeat([len(positions) for _, positions, _ in offered])
        moves = np.array([move for move, _, _ in offered])[rows]
        positions, outlook = (np.concatenate([each[column] for each in offered]) for column in (1, 2))
        history, gaps = corpus.tokens[trails], np.array([draft.gap for draft in drafts])
        ids, left = np.where(moves == Move.BREAK, LINE_BREAK.id, corpus.tokens[positions]), np.ones(len(rows))
        is_seam = np.array([draft.is_between_lines for draft in drafts])[rows] & (positions != gaps[rows])
        ending = self._last_words(positions, ids)
        options = self._options(drafts, trails, history, rows, positions, ids, is_seam, left, ending)
        return Offer(options, moves, outlook)

    def _last_words(self, positions: Longs, ids: Ints) -> Ints:
        lines, places = self._lines.at(positions), self._index.words.places
        is_last = places[positions] == places[self._lines.starts[lines]] + self._lines.sizes[lines] - 1
        return np.asarray(ids * (is_last & self._index.is_word[ids]))

    def _offered(self, draft: Draft, most: int, step: Step | None) -> tuple[Move, Longs, Floats]:
        """A move, the positions at which to make it, and their outlooks."""
        number = draft.place.line
        if not draft.is_between_lines:
            move, position = self._moves.next_step(draft)
            last = self._lines.last_ids[self._lines.at(np.array(draft.gap - 1))]
            return move, np.array([position]), np.array([self._rhymed(number, int(last)) - self._owed(draft)])
        if step:
            return Move.FOLLOW, np.array([step.position]), np.zeros(1)
        lines, outlook = self._chosen(number, self._moves.needed(draft), self._moves.wishes(draft), most)
        return Move.FOLLOW, self._lines.starts[lines], outlook

    def _owed(self, draft: Draft) -> float:
        """The cost of the wishes that will still be open when the draft's line is finished."""
        rules = self._plan.rules
        finished = self._moves.finished(draft) if rules.wishes(draft.states) else None
        wishes = rules.wishes(finished.states) if finished else []
        return _WISH * sum(
            wish.phrases != TEXT_END and wish.after is None and not wish.urgent for wish in wishes
        )

    def _choose(
        self, number: int, needed: Words, wishes: tuple[Wish, ...], most: int
    ) -> tuple[Longs, Floats]:
        """The worthiest lines that fit, and the worthiest that grant most wishes, with their outlooks."""
        lines = self._moves.ending_on(number, needed)
        missed = sum((~np.isin(lines, self._granting(wish)) for wish in wishes), np.zeros(len(lines)))
        worth = self._moves.worth.of_lines(number, lines)
        best = np.union1d(np.argsort(-worth, kind="stable")[:most], np.lexsort((-worth, missed))[:most])
        outlook = np.array([self._rhymed(number, id_) for id_ in self._lines.last_ids[lines[best]].tolist()])
        return lines[best], outlook - _WISH * missed[best]

    def _outlook_of_ending(self, number: int, id_: int) -> float:
        """How well the next line on this word's rhyme can be filled."""
        needs = self._moves.answers.after(number, self._corpus.vocabulary[id_].word)
        answered = [
            self._answered(later, words) for later, words in enumerate(needs, number + 1) if words is not None
        ]
        return min(answered, default=0)

    def _worth_of_answers(self, number: int, words: frozenset[str]) -> float:
        worth = np.sort(self._moves.worth.of_lines(number, self._moves.ending_on(number, words)))[::-1]
        return float(np.append(worth, [_SCARCE] * _CHOICE)[:_CHOICE].mean()) if len(worth) else _UNANSWERED

    def _lines_granting(self, wish: Wish) -> Longs:
        positions, places = occurrences(self._index, wish.phrases, wish.picks), self._index.words.places
        lines = self._lines.at(positions)
        offsets = places[positions] - places[self._lines.starts[lines]]
        return lines[(positions < self._lines.stops[lines]) & (wish.after is None or offsets == wish.after)]
