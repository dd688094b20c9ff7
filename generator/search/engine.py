"""Backtracks over the moves, and shares the time between sampling and sweeping.

All budgets count moves, never seconds, so the clock can stop a search but cannot change its result.
"""

from collections.abc import Iterator
from itertools import count, islice
from random import Random
from time import monotonic

from verseloom.poem import Poem, compose
from verseloom.search.draft import Draft
from verseloom.search.growth import Growth
from verseloom.search.joints import Move
from verseloom.search.memory import Memory
from verseloom.search.plan import Plan
from verseloom.search.sampler import Sampler
from verseloom.search.shares import Shares
from verseloom.search.sweep import Sweep
from verseloom.search.walk import Walk

_SWEEPS_FROM = 6
"""The effort at which the sampler begins to share its time."""
_LEAST_SWEEP = 300
_WALKS = 100
_WALKS_UNTIL = 3
"""The effort at which decoding token by token gives way to a search that backtracks."""
_MOST_SET_ASIDE = 200
_GIVES_IN = 24
"""The effort at which a text that was set aside, for reusing a line, is handed out after all."""


class OutOfTime(Exception):
    pass


class Engine:
    def __init__(self, plan: Plan, seed: int, memory: Memory, stream: int = 0) -> None:
        """Engines with one seed but different streams write different texts."""
        self._plan = plan
        self._seed = seed
        self._random = Random(seed + (stream << 64))
        self._seen, self._used_lines = memory.texts, memory.lines
        self._passages = memory.passages if plan.seams.telescopes else None
        self._set_aside: list[Draft] = []
        self._shares = Shares(plan, self._random) if plan.task.shares else None
        self._sampler = Sampler(plan, self._random, memory, self._shares)
        self._growth = Growth(plan, self._sampler)
        decoding = plan.task.decoding
        self._walk = Walk(plan, self._random, decoding) if decoding else None
        self._walks_first = bool(decoding and not plan.verse and not self._shares)
        self._is_exact = bool(decoding and decoding.is_exact)
        self._sweeping = self._sweep()
        self._is_overfull = self._was_swept = False
        self._moves = 0
        self._deadline = 0.0

    def next_text(self, timeout: float, patience: int | None = None) -> Poem | None:
        """A text that this engine has not given before.

        None if it is proved that there is none, or if none was found within an effort of `patience`.
        """
        self._deadline = self._clock() + timeout
        # Where the sweep gave the last text, the sampler's first tries are unlikely to give the next.
        first, self._was_swept = _SWEEPS_FROM * self._was_swept, False
        for effort in range(first, patience) if patience else count(first):
            moves = self._moves
            for draft in self._attempt(effort):
                if draft and (poem := self._finish(draft)):
                    return poem
            self._check_time()
            if effort >= _SWEEPS_FROM:
                poem, is_over = self._sweep_on(max((self._moves - moves) // 4, _LEAST_SWEEP), effort)
                if poem or is_over:
                    self._was_swept = True
                    return poem
        return None

    def admit(self, text: Poem | Draft) -> Poem | None:
        """Another engine's text, if this one could have given it now."""
        poem = (
            text
            if isinstance(text, Poem)
            else compose(text, self._plan.index.corpus, self._plan.form, self._seed)
        )
        if hash(poem.text) in self._seen or not self._used_lines.isdisjoint(
            map(hash, poem.draft.place.lines)
        ):
            return None
        self._seen.add(hash(poem.text))
        self._used_lines.update(map(hash, poem.draft.place.lines))
        return poem

    def _attempt(self, effort: int) -> Iterator[Draft | None]:
        if self._walk and (self._is_exact or (effort < _WALKS_UNTIL and self._walks_first)):
            return self._walks(self._walk)
        self._sampler.restart(effort - _WALKS_UNTIL if self._walks_first else effort)
        return self._explore(self._growth.begin())

    def _walks(self, walk: Walk) -> Iterator[Draft | None]:
        growth = Growth(self._plan, walk)
        for _ in range(_WALKS):
            walk.restart()
            yield from self._explore(growth.begin())

    def _sweep_on(self, moves: int, effort: int) -> tuple[Poem | None, bool]:
        """A text from so many more moves of the sweep, and whether it is proved that none is left."""
        until, is_over = self._moves + moves, False
        for draft in self._sweeping:
            if draft and (self._is_exact or not self._used_lines.isdisjoint(map(hash, draft.place.lines))):
                self._set_aside.append(draft)
            elif draft and (poem := self._finish(draft)):
                return poem, False
            if self._moves >= until:
                break
        else:
            is_over = True
        if self._is_exact:
            # The sweep's order is not the model's, so it may only say that nothing is left.
            self._set_aside[:] = islice(filter(self._compose, self._set_aside), _MOST_SET_ASIDE)
            self._is_overfull |= len(self._set_aside) == _MOST_SET_ASIDE
            return None, is_over and not self._set_aside and not self._is_overfull
        while self._set_aside and (is_over or effort >= _GIVES_IN):
            if poem := self._finish(self._set_aside.pop()):
                return poem, False
        return None, is_over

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

    def _compose(self, draft: Draft) -> Poem | None:
        poem = compose(draft, self._plan.index.corpus, self._plan.form, self._seed)
        return poem if hash(poem.text) not in self._seen and self._plan.rules.approves(poem.text) else None

    def _finish(self, draft: Draft) -> Poem | None:
        if poem := self._compose(draft):
            self._seen.add(hash(poem.text))
            if draft.place.lines:
                self._used_lines.update(map(hash, draft.place.lines))
            if self._passages is not None:
                to_end = self._plan.index.tokens.to_sentence_end
                self._passages.update(
                    [run[0] + to_end.item(run[0]) for run in draft.unlink() if isinstance(run, tuple)]
                )
            if self._shares:
                self._shares.record(draft)
        return poem

    def _clock(self) -> float:
        """It stands still while a corpus's tables are built, so that a first text has as long as any."""
        return monotonic() - self._plan.index.seconds_preparing

    def _check_time(self) -> None:
        if self._clock() > self._deadline:
            raise OutOfTime
