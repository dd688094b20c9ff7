"""What a search may spend. Work is shared out in moves, so the clock can stop it but not steer it."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from verseloom.corpora.progress import Report


class OutOfTime(Exception):
    pass


class Budget:
    def __init__(self, seconds: float, progress: Report | None = None) -> None:
        """`seconds` is for each text. `progress` may raise an exception to stop the search."""
        self.seconds = seconds
        self.progress = progress
        self.moves = 0
        self.renew()

    def renew(self) -> None:
        self._deadline = monotonic() + self.seconds

    def spend(self, moves: int, doing: str = "Searching") -> None:
        """Count some moves and report progress. Raises `OutOfTime` past the deadline."""
        self.moves += moves
        if self.progress:
            self.progress(doing)
        if monotonic() > self._deadline:
            raise OutOfTime

    @contextmanager
    def preparing(self) -> Iterator[None]:
        """The clock stops while a corpus's tables are built, so that a first text has as long as any."""
        started = monotonic()
        yield
        self._deadline += monotonic() - started
