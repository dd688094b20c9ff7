"""Quick ways to draw a few of many."""

from collections.abc import Iterator
from random import Random

from verseloom.index.suffixes import Ints

_LOOKED_AT = 400
"""Of more peers than this, only a sample is looked at."""
STRIDE = 1_000_000_007
"""A prime beyond any length, so that stepping by it meets no index twice."""


def thin(gaps: Ints, random: Random, most: int = _LOOKED_AT) -> Ints:
    stride = len(gaps) // most + 1
    return gaps[int(random.random() * stride) :: stride] if stride > 1 else gaps


def scatter(size: int, most: int, random: Random) -> Iterator[int]:
    """Up to `most` different indices, the first of them uniformly random."""
    start = int(random.random() * size)
    return map(size.__rmod__, range(start, start + STRIDE * (size if size < most else most), STRIDE))
