"""Small tools for the parallel arrays that hold a text."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np
from numpy.typing import NDArray

Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]
Longs = NDArray[np.int64]
Places = NDArray[np.intp]
_SHORT_RUN = 6  # Stepping over so few places is quicker than a search.


def runs(starts: NDArray[np.integer], sizes: NDArray[np.integer]) -> Places:
    """All the places in the runs that have these starts and sizes, end to end.

    >>> runs(np.array([10, 3]), np.array([2, 3])).tolist()
    [10, 11, 3, 4, 5]
    """
    places: Places = np.repeat(starts - np.cumsum(sizes) + sizes, sizes).astype(np.intp, copy=False)
    places += np.arange(len(places))
    return places


def skip(places: Places, skipped: Flags, step: int) -> Places:
    """Each place, moved forwards (`step` 1) or backwards (-1) until it is at one that is not `skipped`.

    >>> skip(np.array([0, 1]), np.array([False, True, True, False]), 1).tolist()
    [0, 3]
    """
    moved = places.copy()
    moving = np.flatnonzero(skipped[places])
    for _ in range(_SHORT_RUN):
        moved[moving] += step
        moving = moving[skipped[moved[moving]]]
    if len(moving):
        stands = np.flatnonzero(~skipped)
        moved[moving] = stands[np.searchsorted(stands, moved[moving]) - (step < 0)]
    return moved


def number(items: Iterable[str], zero: str) -> tuple[NDArray[np.int32], list[str]]:
    """A number for each item, in order of first appearance, and the distinct items. `zero` gets number 0.

    >>> number("abba", " ")
    (array([1, 2, 2, 1], dtype=int32), [' ', 'a', 'b'])
    """
    numbers: dict[str, int] = defaultdict(count(1).__next__, {zero: 0})
    return np.fromiter(map(numbers.__getitem__, items), np.int32), list(numbers)
