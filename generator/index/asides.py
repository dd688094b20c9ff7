"""The words that were set aside. Nothing is written from them, but a text that repeats them is not new."""

from collections.abc import Iterable
from functools import cache

from verseloom.index.suffixes import WIDTH


class AsideRuns:
    """The runs of words that were set aside. They are few and short, so they are kept in sets."""

    def __init__(self, runs: Iterable[bytes]) -> None:
        self.wholes = frozenset(runs)
        """The packed words of each."""
        self.windows = cache(self._windows)
        """Given a size in bytes, all the runs of that size within them."""

    def _windows(self, size: int) -> frozenset[bytes]:
        return frozenset(
            run[start : start + size] for run in self.wholes for start in range(0, len(run) - size + 1, WIDTH)
        )
