"""Runs searches one at a time, says how each is getting on, and lets it be cancelled."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from verseloom.corpora.progress import Report

_GLANCE = 0.1
"""Seconds between a waiting search's looks at whether it is still wanted."""


class Cancelled(Exception):
    """Not a VerseloomError, which the engine may catch and carry on from."""


class Ticket(NamedTuple):
    """A tab numbers its searches upwards, through reloads too. It wants only its latest."""

    tab: str
    number: int


class Searches:
    def __init__(self) -> None:
        self.engine = threading.Lock()
        """Models and the ear build their tables as they go, so only one thread may use them."""
        self._lock = threading.Lock()
        self._ended: dict[str, int] = {}
        self._progress: dict[Ticket, str] = {}

    @contextmanager
    def running(self, ticket: Ticket) -> Iterator[Report]:
        """Wait for the engine and hold it. The report that it yields raises `Cancelled` when told to."""

        def report(stage: str) -> None:
            self._progress[ticket] = stage
            if ticket.number <= self._ended[ticket.tab]:
                raise Cancelled

        self.cancel(Ticket(ticket.tab, ticket.number - 1))
        try:
            while not self.engine.acquire(timeout=_GLANCE):
                report("Waiting for another search")
            try:
                report("Reading the texts")
                yield report
            finally:
                self.engine.release()
        finally:
            self._progress.pop(ticket, None)

    def progress(self, ticket: Ticket) -> str | None:
        return self._progress.get(ticket)

    def cancel(self, ticket: Ticket) -> None:
        """Cancel this search and the tab's earlier ones, even if they have yet to arrive."""
        with self._lock:
            self._ended[ticket.tab] = max(ticket.number, self._ended.get(ticket.tab, ticket.number))
