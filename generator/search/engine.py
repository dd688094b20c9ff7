"""Gives each way of searching its turn, and hands out only texts that the batch has not had."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import count, islice
from random import Random
from typing import TYPE_CHECKING

from verseloom.draft import Draft
from verseloom.poem import Poem
from verseloom.scoring.shares import Shares
from verseloom.search.budget import Budget, OutOfTime
from verseloom.search.draw import Draw
from verseloom.search.finding import Finding
from verseloom.search.plan import Plan
from verseloom.search.procedures import moves_for, sweep_for
from verseloom.search.walk import Walk, can_walk

if TYPE_CHECKING:
    from verseloom.search.beam import Beam, Entry

_WALKS, _DRAWS = 40, 300
"""So many of each are tried before the beam, which costs as much as hundreds of either."""
_SWEEPS_FROM = 2
"""The effort at which the sweep begins to share the time. Its texts are valid, but seldom good."""
_LEAST_SWEEP = 500
_REUSES_LINES = 4
"""The effort at which the lines of earlier texts are used again."""
_MOST_SPARE = 200


class Engine:
    def __init__(self, plan: Plan, seed: int, budget: Budget, stream: int = 0) -> None:
        """Engines with one seed but different streams write different texts."""
        self._plan, self._seed, self._budget = plan, seed, budget
        self._random = Random(seed + (stream << 64))
        self._moves = moves_for(plan)
        self._shares = Shares(plan.index, plan.task.shares, self._random) if plan.task.shares else None
        self._texts: set[int] = set()
        self._lines: set[int] = set()
        self._spare: list[Draft] = []
        """Texts that the sweep found and that could not be handed out at the time."""
        self._is_swept = self._sweep_gave_last = False
        self._is_exact = bool(plan.task.decoding and plan.task.decoding.is_exact)

    def next_text(self, patience: int | None = None) -> Poem | None:
        """A text that this engine has not given before.

        None if it is proved that there is none, or if none was found within an effort of `patience`.
        """
        self._budget.renew()
        # Where the sweep gave the last text, the others are unlikely to give the next.
        if self._sweep_gave_last and (poem := self._sweep_on(_LEAST_SWEEP, 0)):
            return poem
        self._sweep_gave_last = False
        for effort in range(patience) if patience else count():
            if self._is_swept and not self._spare:
                break
            moves = self._budget.moves
            for draft in self._attempt(effort):
                if draft and (poem := self.admit(draft, effort)):
                    return poem
            share = max(self._budget.moves - moves, _LEAST_SWEEP)
            if effort >= _SWEEPS_FROM and (poem := self._sweep_on(share, effort)):
                self._sweep_gave_last = True
                return poem
        return None

    def admit(self, draft: Draft, effort: int = 0, poem: Poem | None = None) -> Poem | None:
        """The draft as a poem, if the batch can take it now. It may be another engine's draft or `poem`."""
        poem, lines = poem or self._compose(draft), set(map(hash, draft.place.lines))
        if hash(poem.text) in self._texts or (effort < _REUSES_LINES and not lines.isdisjoint(self._lines)):
            return None
        if self._shares and not self._shares.record(poem.pieces):
            return None
        self._texts.add(hash(poem.text))
        self._lines |= lines
        self.last_draft = draft
        return poem

    def _attempt(self, effort: int) -> Iterator[Draft | None]:
        """The whole drafts of one attempt, from the cheapest search that suits. None is a failed draw."""
        task = self._plan.task
        is_quick = not (effort or task.asks_for_the_best or task.quotes_source or self._plan.rules.dictators)
        if self._is_exact or (is_quick and task.decoding and not task.shares):
            for _ in range(_DRAWS):
                yield self._draw.text(self._budget)
                self._budget.spend(1)
        elif (is_quick or effort) and can_walk(self._plan):
            # A walk has many tries of its own, so another is worth it only if the batch had its text already.
            yield from islice(iter(lambda: self._walk.text(self._budget), None), _WALKS)
        if not self._is_exact:
            wholes = self._beam.texts(effort, self._lines if effort < _REUSES_LINES else set())
            for number, whole in enumerate(wholes):
                if not number and task.editor:
                    yield self._mended(whole)
                yield whole.draft

    def _mended(self, whole: "Entry") -> Draft:
        """The draft with its weak lines written again, as far as the time allows."""
        from verseloom.search.mending import mended

        with suppress(OutOfTime):
            for better in mended(self._beam, self._plan.form, whole):
                whole = better
        return whole.draft

    def _sweep_on(self, moves: int, effort: int) -> Poem | None:
        """A text from so many more moves of the sweep, if they find one.

        Exact sampling never takes the sweep's texts. It uses the sweep only to prove that none is left.
        """
        self._spare = [draft for draft in self._spare if self._is_wanted(draft)]
        for draft in self._spare if not self._is_exact else ():
            if poem := self.admit(draft, effort):
                return poem
        for number in range(moves if len(self._spare) < _MOST_SPARE else 0):
            if (found := next(self._sweep, False)) is False:
                self._is_swept = True
                break
            if isinstance(found, Draft) and self._is_wanted(found):
                if not self._is_exact and (poem := self.admit(found, effort)):
                    return poem
                self._spare.append(found)
            if number % 64 == 0:
                self._budget.spend(0)
        return None

    def _is_wanted(self, draft: Draft) -> bool:
        keeps_shares = not self._shares or self._shares.allows(draft.unlink())
        return keeps_shares and hash(self._compose(draft).text) not in self._texts

    def _compose(self, draft: Draft) -> Poem:
        return self._moves.poem(draft.unlink(), self._seed)

    @cached_property
    def _walk(self) -> Walk:
        with self._budget.preparing():
            return Walk(self._plan, self._moves, self._random, self._shares)

    @cached_property
    def _draw(self) -> Draw:
        assert self._plan.task.decoding
        return Draw(self._plan, self._moves, self._random, self._plan.task.decoding)

    @cached_property
    def _beam(self) -> "Beam":
        with self._budget.preparing():
            from verseloom.search.beam import Beam
            from verseloom.search.objective import Objective

            finding = self._moves if isinstance(self._moves, Finding) else None
            objective = Objective(self._plan, self._shares, finding)
            return Beam(self._plan, self._moves, objective, self._random, self._budget)

    @cached_property
    def _sweep(self) -> Iterator[Draft | None]:
        with self._budget.preparing():
            return sweep_for(self._plan, self._moves, self._random)
