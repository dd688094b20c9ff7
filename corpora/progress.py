"""Telling a waiting user what is being done."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from verseloom.corpora.errors import printable

Report = Callable[[str], object]
Progress = Report | bool | None
"""True for standard error, or a function that is given each message."""

_QUIET_SECONDS = 1.0
_WIDTH = 79


def silent(_message: str) -> None:
    """Ignore a message. This is the default `Report`."""


@contextmanager
def reporting(progress: Progress) -> Iterator[Report]:
    """Yield the function that takes messages. On a terminal, each one overwrites the one before."""
    if progress is not True:
        yield progress or silent
    elif sys.stderr.isatty():
        try:
            yield _rewrite_line
        finally:
            _rewrite_line("")
    else:
        yield _Log()


def _rewrite_line(message: str) -> None:
    print(f"\r{printable(message):{_WIDTH}.{_WIDTH}}\r", end="", file=sys.stderr, flush=True)


class _Log:
    """A log cannot be rewritten, so it gets a line now and then, and none for quick work."""

    def __init__(self) -> None:
        self._last = time.monotonic()

    def __call__(self, message: str) -> None:
        if message and time.monotonic() - self._last >= _QUIET_SECONDS:
            self._last = time.monotonic()
            print(printable(message), file=sys.stderr, flush=True)
