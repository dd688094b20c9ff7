"""Gives each weighted source its share of the text, by always turning to the one that is owed most."""

from bisect import bisect_right
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np

from verseloom.index.indexed import IndexedCorpus
from verseloom.search.draft import Draft
from verseloom.search.plan import Plan
from verseloom.search.pools import Pool

_MOST_OWED = 40
"""In tokens. A source that cannot keep up is not pressed for ever."""


class Part(NamedTuple):
    share: float
    pool: Pool


class Shares:
    def __init__(self, plan: Plan, random: Random) -> None:
        index = plan.index
        self._starts = [start for start, _ in plan.task.shares]
        ends = [*self._starts[1:], len(index.corpus.tokens)]
        self._parts = [
            Part(
                share,
                index.table("part", (start, end), partial(_pool, index, start, end)),
            )
            for (start, share), end in zip(plan.task.shares, ends, strict=True)
        ]
        # A random debt lets texts from different seeds share out fairly too.
        first = random.choices(range(len(self._parts)), [part.share for part in self._parts])[0]
        self._owed = [float(number == first) for number in range(len(self._parts))]

    def most_owed(self, draft: Draft, start: int = 0, stop: int = 0) -> Part:
        """With the draft and one more run counted as written."""
        owed = self._after([(start, stop), *(piece for piece in draft.unlink() if isinstance(piece, tuple))])
        return self._parts[owed.index(max(owed))]

    def record(self, draft: Draft) -> None:
        owed = self._after([piece for piece in draft.unlink() if isinstance(piece, tuple)])
        self._owed = [max(min(debt, _MOST_OWED), -_MOST_OWED) for debt in owed]

    def _after(self, runs: list[tuple[int, int]]) -> list[float]:
        total = sum(stop - start for start, stop in runs)
        owed = [debt + total * part.share for debt, part in zip(self._owed, self._parts, strict=True)]
        for start, stop in runs:
            owed[bisect_right(self._starts, start) - 1] -= stop - start
        return owed


def _pool(index: IndexedCorpus, start: int, end: int) -> Pool:
    return Pool(index, np.arange(start, end, dtype=np.int32))
