"""Backtracks over the moves, and shares the time between sampling and sweeping.

All budgets count moves, never seconds, so the clock can stop a search but cannot change its result.
"""

from collections.abc import Iterator
from itertools import count
from random import Random
from time import monotonic

from verseloom.poem import Poem, compose
from verseloom.search.draft import Draft
from verseloom.search.growth import Growth, Move
from verseloom.search.plan import Plan
from verseloom.search.sampler import Sampler
from verseloom.search.sweep import Sweep

_SWEEPS_FROM = 6
"""The effort at which the sampler begins to share its time."""
_LEAST_SWEEP = 300
_GIVES_IN = 24
"""The effort at which a text that was set aside, for reusing a line, is handed out after all."""


class OutOfTime(Exception):
    pass


class Engine:
    def __init__(self, plan: Plan, seed: int) -> None:
        self._plan = plan
        self._seed = seed
        self._random = Random(seed)
        self._used_lines: set[int] = set()
        self._seen: set[int] = set()
        self._set_aside: list[Draft] = []
        self._sampler = Sampler(plan, self._random, self._used_lines)
        self._growth = Growth(plan, self._sampler)
        self._sweeping = self._sweep()
        self._moves = 0
        self._deadline = 0.0

    def next_text(self, timeout: float) -> Poem | None:
        """A text that this engine has not given before, or None if it is proved that there is none."""
        self._deadline = monotonic() + timeout
        for effort in count():
            moves = self._moves
            self._sampler.restart(effort)
            for draft in self._explore(self._growth.begin()):
                if draft and (poem := self._finish(draft)):
                    return poem
            if effort < _SWEEPS_FROM:
                continue
            until = self._moves + max((self._moves - moves) // 4, _LEAST_SWEEP)
            is_over = False
            for draft in self._sweeping:
                if draft and not self._used_lines.isdisjoint(map(hash, draft.place.lines)):
                    self._set_aside.append(draft)
                elif draft and (poem := self._finish(draft)):
                    return poem
                if self._moves >= until:
                    break
            else:
                is_over = True
            while self._set_aside and (is_over or effort >= _GIVES_IN):
                if poem := self._finish(self._set_aside.pop()):
                    return poem
            if is_over:
                break
            self._check_time()
        return None

    def _explore(self, root: Move) -> Iterator[Draft | None]:
        """Depth first: each finished draft, and None now and then so that the caller can pause."""
        stack = [root]
        while stack:
            move = next(stack[-1], None)
            if move is None:
                stack.pop()
            elif isinstance(move, Draft):
                yield move
            else:
                stack.append(move)
                self._moves += 1
                if not self._moves & 63:
                    self._check_time()
                    yield None

    def _sweep(self) -> Iterator[Draft | None]:
        """Every text there is. A corpus with a loop has no end of them, so go deeper by stages."""
        for stage in count():
            sweep = Sweep(self._plan, self._random, seams=2**stage)
            yield from self._explore(Growth(self._plan, sweep).begin())
            if sweep.is_complete:
                return

    def _finish(self, draft: Draft) -> Poem | None:
        poem = compose(draft.unlink(), self._plan.index.corpus, self._plan.form, self._seed)
        if hash(poem.text) in self._seen or not self._plan.rules.approves(poem.text):
            return None
        self._seen.add(hash(poem.text))
        self._used_lines.update(map(hash, draft.place.lines))
        return poem

    def _check_time(self) -> None:
        if monotonic() > self._deadline:
            raise OutOfTime
