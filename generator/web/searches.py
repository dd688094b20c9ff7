"""Runs searches one at a time, says how each is getting on, and lets it be cancelled."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from verseloom.constraints.protocol import Constraint
from verseloom.corpora.errors import InputError
from verseloom.corpora.tokens import Token
from verseloom.errors import SearchError


class Cancelled(Exception):
    """Not a VerseloomError, which the engine may catch and carry on from."""


class Watch(Constraint[tuple[()]]):
    """A rule that every text obeys. The search consults it at each token, which is the time to stop."""

    def __init__(self) -> None:
        self.is_cancelled = False
        self._stage = "Waiting for another search"
        self._tokens = 0

    def report(self, stage: str) -> None:
        self._stage = stage
        self._stop_if_cancelled()

    def extend(self, state: tuple[()], token: Token) -> tuple[()]:
        self._tokens += 1
        self._stop_if_cancelled()
        return state

    @property
    def progress(self) -> str:
        return f"Searching: {self._tokens:,} tokens tried" if self._tokens else self._stage

    def left_out_of(self, error: SearchError) -> SearchError:
        """A diagnosis weighs every rule, but this is none that the poet could loosen."""
        message = str(error).replace(f"Blocked by {self}: {self.advice}. ", "")
        for mention in (f"Blocked by {self}: {self.advice}.", f"{self}, ", f", {self}"):
            message = message.replace(mention, "")
        blockers = tuple(name for name in error.blockers if name != str(self))
        return type(error)(message.strip(), blockers, error.found)

    def __str__(self) -> str:
        return "the workbench's watch"

    def _stop_if_cancelled(self) -> None:
        if self.is_cancelled:
            raise Cancelled


class Searches:
    """The page names each of its searches by a ticket."""

    def __init__(self) -> None:
        self.engine = threading.Lock()
        """Models and the ear build their tables as they go, so only one thread may use them."""
        self._watches: dict[str, Watch] = {}

    @contextmanager
    def running(self, ticket: str) -> Iterator[Watch]:
        watch = Watch()
        if self._watches.setdefault(ticket, watch) is not watch:
            raise InputError("A search with that ticket is already running.")
        try:
            with self.engine:
                watch.report("Reading the texts")
                yield watch
        except SearchError as error:
            raise watch.left_out_of(error) from None
        finally:
            del self._watches[ticket]

    def progress(self, ticket: str) -> str | None:
        return watch.progress if (watch := self._watches.get(ticket)) else None

    def cancel(self, ticket: str) -> None:
        if watch := self._watches.get(ticket):
            watch.is_cancelled = True
