"""A suffix array over any sequence of ids."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from pydivsufsort import divsufsort

Ints = NDArray[np.int32]
WIDTH = 4
"""Bytes to an id in a packed sequence."""


def pack(ids: Sequence[int] | Ints) -> bytes:
    """Ids as big-endian bytes, which slice, hash and compare in C, in the order of the ids.

    >>> pack([1, 258]).hex(" ", WIDTH)
    '00000001 00000102'
    """
    return np.asarray(ids, ">u4").tobytes()


def _sort_suffixes(ids: Ints) -> Ints:
    """As `divsufsort(ids)`, in under half the memory: ids take the fewest bytes, and are sifted in place."""
    width = max(1, (int(ids.max()).bit_length() + 7) // 8)
    order = divsufsort(ids.astype(">u4").view(np.uint8).reshape(-1, WIDTH)[:, -width:].ravel())
    kept = 0
    for block in np.array_split(order, len(order) // 2**16 + 1):
        starts = block // width
        starts = starts.compress(starts * width == block)
        order[kept : kept + len(starts)] = starts
        kept += len(starts)
    # The copy gives the array a format that memoryview reads.
    positions: Ints = order[:kept].astype(np.int32)
    return positions


class SuffixArray:
    """Every position of a sequence, sorted by what stands from there on. Ranks number that order.

    >>> suffixes = SuffixArray(np.array([1, 2, 3, 1, 2, 0], np.int32))
    >>> sorted(suffixes.find(pack([1, 2])).tolist())
    [0, 3]
    >>> suffixes.longest(pack([2, 3, 3]))
    2
    """

    def __init__(
        self, ids: Ints, positions: Ints | None = None, uses: NDArray[np.int64] | None = None
    ) -> None:
        """`positions` spares the sorting, where it was saved, and `uses` the counting of each id."""
        self.positions: Ints = _sort_suffixes(ids) if positions is None else positions
        self._ids, self._positions = ids, self.positions.data
        self._first_ranks = np.concatenate([[0], np.cumsum(np.bincount(ids) if uses is None else uses)]).data

    @cached_property
    def packed(self) -> bytes:
        return pack(self._ids)

    def ranks(self, run: bytes) -> range:
        """The ranks of all occurrences of a packed run."""
        if not run:
            return range(len(self.positions))
        low, high = self._first_rank_of(run)
        if low == high:
            return range(low, low)
        return range(low, bisect_right(self._positions, run, low, high, key=self._openings(len(run))))

    def ranks_of_each(self, ids: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """For each single id, its first rank and the one beyond its last; equal if it does not occur."""
        first_ranks = np.asarray(self._first_ranks)
        return first_ranks.take(ids, mode="clip"), first_ranks.take(ids + 1, mode="clip")

    def holds(self, run: bytes) -> bool:
        low, high = self._first_rank_of(run)
        return low < high or not run

    def find(self, run: bytes) -> Ints:
        """The positions at which a packed run starts."""
        ranks = self.ranks(run)
        return self.positions[ranks.start : ranks.stop]

    def longest(self, run: bytes) -> int:
        """How many of a packed run's first ids occur together."""
        packed, size, positions = self.packed, len(run), self._positions
        rank, _ = self._first_rank_of(run)
        wanted, least_difference = int.from_bytes(run), 8 * size
        for at in positions[max(rank - 1, 0) : rank + 1]:
            found = packed[at * WIDTH : at * WIDTH + size].ljust(size, b"\xff")
            least_difference = min(least_difference, (int.from_bytes(found) ^ wanted).bit_length())
        return (8 * size - least_difference) // (8 * WIDTH)

    def _first_rank_of(self, run: bytes) -> tuple[int, int]:
        """A run's first rank, and a bound on its last to search up to. They are equal if it is absent."""
        first = int.from_bytes(run[:WIDTH])
        if first + 1 >= len(self._first_ranks):
            return 0, 0
        high, opening = self._first_ranks[first + 1], self._openings(len(run))
        low = bisect_left(self._positions, run, self._first_ranks[first], high, key=opening)
        return low, high if low < high and opening(self._positions[low]) == run else low

    def _openings(self, size: int) -> Callable[[int], bytes]:
        packed = self.packed
        return lambda position: packed[(start := position * WIDTH) : start + size]
