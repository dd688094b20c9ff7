"""Finding many runs in the suffix array at once.

A run's occurrences are one range of ranks. The range of `token + run` follows from that of `run` by two
binary searches in a single sorted array: the backward search of Ferragina and Manzini (2000), on the
successor function of Grossi and Vitter (2000). One step serves every order, and a whole batch.
"""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.arrays import Flags, Longs
from verseloom.corpora.arrays import runs as spread
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.tables import table
from verseloom.index.tokens import TokenIndex

_WORTH_SORTING = 200  # Queries in sorted order find what they read already in the processor's cache.


class Ranges(NamedTuple):
    """For each of several runs, its ranks: from `low` up to `high`."""

    low: Longs
    high: Longs

    def take(self, which: Longs | Flags) -> "Ranges":
        return Ranges(self.low[which], self.high[which])

    def put(self, which: Longs, ranges: "Ranges") -> None:
        self.low[which], self.high[which] = ranges

    def as_events(self) -> "Ranges":
        """Without rank 0, the last boundary, so that boundaries number as many as the sentences."""
        return Ranges(np.maximum(self.low, 1), np.maximum(self.high, 1))

    @property
    def sizes(self) -> Longs:
        return self.high - self.low


def flatten(runs: Sequence[Sequence[int]]) -> tuple[Longs, Longs]:
    """The runs end to end, and their lengths.

    >>> [each.tolist() for each in flatten([[5, 2], [], [7]])]
    [[5, 2, 7], [2, 0, 1]]
    """
    lengths = np.fromiter(map(len, runs), np.int64, len(runs))
    return np.fromiter(chain.from_iterable(runs), np.int64, int(lengths.sum())), lengths


@table
def _search_keys(index: TokenIndex) -> Longs:
    """By rank: the suffix's first token, then the rank of the rest. That is how ranks are sorted."""
    positions = index.suffixes.positions
    keys: Longs = index.tokens[positions] * np.int64(len(positions))
    keys[1:] += index.ranks[positions[1:] + 1]
    keys[0] = -1  # Nothing follows the last boundary.
    return keys


class RunFinder:
    """Backward search over one index. An id that the corpus lacks gives an empty range."""

    def __init__(self, corpus: IndexedCorpus) -> None:
        self._index, self._size = corpus.tokens, len(corpus.tokens.tokens)
        self._keys = _search_keys(corpus.tokens)

    def everything(self, count: int) -> Ranges:
        """The range of the empty run, `count` times."""
        return Ranges(np.zeros(count, np.int64), np.full(count, self._size))

    def single(self, ids: Longs) -> Ranges:
        """The ranges of runs of one token."""
        return Ranges(*self._index.suffixes.ranks_of_each(ids))

    def prepend(self, ids: Longs, ranges: Ranges) -> Ranges:
        """The ranges of runs that are one token longer on the left."""
        found = Ranges(np.zeros_like(ids), np.zeros_like(ids))
        live = np.flatnonzero((ranges.high > ranges.low) & (ids >= 0))
        lows = ids[live] * self._size + ranges.low[live]
        if len(live) > _WORTH_SORTING:
            order = np.argsort(lows)
            live, lows = live[order], lows[order]
        found.low[live] = self._keys.searchsorted(lows)
        found.high[live] = self._keys.searchsorted(lows + ranges.sizes[live])
        return found

    def find(self, ids: Longs | NDArray[np.int32], ends: Longs, lengths: Longs) -> Ranges:
        """The ranges of the runs `ids[end - length : end]`."""
        ranges = self.everything(len(ends))
        live, unread, done = np.flatnonzero(lengths), lengths.copy(), 0
        found = ranges.take(live)
        while len(live):
            done += 1
            tokens = ids[ends[live] - done].astype(np.int64, copy=False)
            found = self.prepend(tokens, found) if done > 1 else self.single(tokens)
            ranges.put(live, found)
            unread[live] -= 1
            going = np.flatnonzero((lengths[live] > done) & (found.sizes > 1))
            live, found = live[going], found.take(going)

        # Where a run's end occurs just once, comparing the rest in that place beats searching on.
        lone = np.flatnonzero((ranges.sizes == 1) & (unread > 0))
        sizes = unread[lone]
        starts = self._index.suffixes.positions[ranges.low[lone]] - sizes
        places = spread(starts, sizes)
        wanted = ids[places + np.repeat(ends[lone] - lengths[lone] - starts, sizes)]
        differs = np.logical_or.reduceat(
            self._index.tokens.take(places, mode="clip") != wanted, np.cumsum(sizes) - sizes
        )
        ranges.low[lone] = self._index.ranks.take(starts, mode="clip")
        ranges.high[lone] = ranges.low[lone] + (~differs & (starts >= 0))
        return ranges

    def count(self, runs: Sequence[Sequence[int]]) -> Longs:
        """How often each run of ids occurs."""
        ids, lengths = flatten(runs)
        return self.find(ids, np.cumsum(lengths), lengths).sizes
