"""How the corpus branches after a context and before a run: what smoothing needs beyond plain counts.

Each answer is read off the run's own range of ranks, and only those for very common runs are remembered.
A run's continuation count is the number of different tokens that come before it. Nothing can come before
a sentence's start, so a run that begins there keeps its plain count.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from pydivsufsort import kasai

from verseloom.corpora.arrays import Longs
from verseloom.corpora.arrays import runs as spread
from verseloom.corpora.tokens import BOUNDARY
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.suffixes import Ints
from verseloom.index.tables import table
from verseloom.index.tokens import TokenIndex
from verseloom.language.ranges import Ranges, RunFinder

_COMMON = 48  # From this many occurrences on, looking an answer up beats working it out.


class Followers(NamedTuple):
    """What comes after each of several contexts."""

    first_rank: Longs
    total: Longs
    """The sum of the followers' counts."""
    ones: Longs
    """How many different followers have a count of 1."""
    twos: Longs
    more: Longs

    @classmethod
    def tally(cls, first_ranks: Longs, owners: Longs, counts: Longs) -> "Followers":
        """From each follower's count, and the number of the context that it follows."""
        table = np.bincount(4 * owners + np.minimum(counts, 3), minlength=4 * len(first_ranks))
        table[::4] = np.bincount(owners, counts)
        return cls(first_ranks, *table.reshape(-1, 4).T)

    @property
    def different(self) -> Longs:
        return self.ones + self.twos + self.more


class Branching:
    """Every method takes ranges that are not empty and whose runs all have the same length.

    With `continued`, a method gives continuation counts in place of plain ones.
    """

    def __init__(self, index: IndexedCorpus) -> None:
        self._corpus, self._index = index, index.tokens
        self._shared = _shared(index.tokens)
        self._remembered: dict[tuple[str, int], dict[int, list[int]]] = {}

    def continuations(self, runs: Ranges, length: int) -> Longs:
        """Each run's continuation count."""

        def work_out(runs: Ranges) -> Longs:
            sizes = runs.sizes
            return self._continuations(spread(runs.low, sizes), np.cumsum(sizes) - sizes, length)[:, None]

        return self._once_each("continuations", length, runs, 1, work_out)[:, 0]

    def followers(self, contexts: Ranges, length: int, continued: bool) -> Followers:
        def work_out(contexts: Ranges) -> Longs:
            owners, _, counts = self._branches(contexts, length, continued)
            return np.column_stack(Followers.tally(contexts.low, owners, counts))

        return Followers(*self._once_each(f"followers {continued}", length, contexts, 5, work_out).T)

    def within(self, low: int, high: int, length: int, continued: bool) -> tuple[Longs, Longs]:
        """The first rank and the count of each different run of this length, from rank `low` up to `high`."""
        starts = (self._shared[low:high] < length).nonzero()[0]
        if continued:
            return starts + low, self._continuations(slice(low, high), starts, length)
        return starts + low, _sizes(starts, high - low)

    def in_sentences(self, length: int, continued: bool) -> tuple[Longs, Longs]:
        """As `within`, for all the runs that do not cross from one sentence into the next."""
        ranks, counts = self.within(1, len(self._shared), length, continued)
        if length <= 2:
            return ranks, counts
        inside = self._index.to_sentence_end[self._index.suffixes.positions[ranks] + 1] >= length - 2
        return ranks[inside], counts[inside]

    def shortened(self, contexts: Ranges, length: int) -> Longs:
        """Per context, less its first token: its count, and its count before the whole one's followers."""

        def count(ranks: Longs, size: int) -> Longs:
            ends = self._index.suffixes.positions[ranks].astype(np.int64) + 1 + size
            found = self._corpus.derive(RunFinder).find(self._index.tokens, ends, np.full(len(ends), size))
            return found.as_events().sizes

        def work_out(contexts: Ranges) -> Longs:
            owners, ranks, _ = self._branches(contexts, length, False)
            followed = np.bincount(owners, count(ranks, length)).astype(np.int64)
            return np.column_stack([count(contexts.low, length - 1), followed])

        return self._once_each("shortened", length, contexts, 2, work_out)

    def counts_of_counts(self, length: int, continued: bool) -> list[int]:
        """How many different runs of this length have a count of 1, 2, 3 and 4."""

        def count() -> Longs:
            return np.bincount(self.in_sentences(length, continued)[1], minlength=5)[1:5].copy()

        found: list[int] = self._index.tables.get(f"counts of counts {length} {continued}", count).tolist()
        return found

    def _branches(self, contexts: Ranges, length: int, continued: bool) -> tuple[Longs, Longs, Longs]:
        """For each different follower of each context: which context, its first rank, and its count."""
        sizes = contexts.sizes
        ranks = spread(contexts.low, sizes)
        starts = np.flatnonzero(self._shared[ranks] <= length)
        counts = self._continuations(ranks, starts, length + 1) if continued else _sizes(starts, len(ranks))
        return np.cumsum(sizes).searchsorted(starts, "right"), ranks[starts], counts

    def _continuations(self, ranks: Longs | slice, starts: Longs, length: int) -> Longs:
        # Each different token before a run has just one occurrence that opens the longer run's range.
        opens_range = _shared_earlier(self._index)[ranks] <= length
        counts: Longs = np.add.reduceat(opens_range, starts, dtype=np.int64)
        return counts

    def _once_each(
        self, kind: str, length: int, ranges: Ranges, width: int, work_out: Callable[[Ranges], Longs]
    ) -> Longs:
        """A row of answers for each range. Distinct ranges never overlap, so the work is bounded."""
        lows, firsts, copies = np.unique(ranges.low, return_index=True, return_inverse=True)
        distinct = ranges.take(firsts)
        remembered = self._remembered.setdefault((kind, length), {})
        rows, missing = np.empty((len(lows), width), np.int64), np.ones(len(lows), np.bool_)
        common = np.flatnonzero(distinct.sizes >= _COMMON)
        known = np.array([low in remembered for low in lows[common].tolist()], np.bool_)
        if known.any():
            rows[common[known]] = [remembered[low] for low in lows[common[known]].tolist()]
            missing[common[known]] = False
        if missing.any():
            rows[missing] = work_out(distinct.take(missing))
            remembered.update(zip(lows[common[~known]].tolist(), rows[common[~known]].tolist(), strict=True))
        return rows[copies]


@table
def _shared(index: TokenIndex) -> Ints:
    """By rank: how many tokens the suffix shares with the one before it, rank 0 aside."""
    shared = np.zeros(len(index.tokens), np.int32)
    shared[2:] = kasai(np.array(index.tokens), np.array(index.suffixes.positions))[1:-1]
    return shared


@table
def _shared_earlier(index: TokenIndex) -> Ints:
    """By rank: `_shared` for the suffix that starts one token earlier."""
    positions = index.suffixes.positions
    shared = _shared(index)[index.ranks[np.where(positions, positions - 1, len(positions) - 2)]]
    # Each occurrence of a run that opens a sentence is to count, as if a new token came before it.
    openings = shared[: index.count([BOUNDARY.id])]
    openings.clip(max=2, out=openings)
    return shared


def _sizes(starts: Longs, end: int) -> Longs:
    """How far it is from each start to the next, and from the last to the end.

    >>> _sizes(np.array([0, 2, 3]), 7).tolist()
    [2, 1, 4]
    """
    sizes: Longs = np.concatenate([starts[1:], [end]]) - starts
    return sizes
