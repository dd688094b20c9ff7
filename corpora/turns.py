"""Threads take turns.

Models, guides and the ear build their tables as they go, and share them. So each public entry point holds
one lock, and nothing below it needs another. Python would not run two searches at once in any case.
"""

import os
from collections.abc import Callable, Iterator
from functools import wraps
from inspect import isfunction
from threading import Condition, RLock
from typing import Any, TypeVar, cast

Entry = TypeVar("Entry", bound=Callable[..., Any])
Item = TypeVar("Item")
_GLANCE = 0.005
"""Seconds between a waiting thread's looks at what it waits for."""
_turn = Condition()
"""A thread may take it again, as when a user's rule asks the model something."""


def takes_turns(entry: Entry) -> Entry:
    """Lets one thread at a time run a function, or a class's public methods and its constructor.

    Where the result is an iterator, each of its steps is a turn of its own.
    """
    if isinstance(entry, type):
        for name, member in list(vars(entry).items()):
            if isfunction(member) and (name == "__init__" or not name.startswith("_")):
                setattr(entry, name, takes_turns(member))
        return entry

    @wraps(entry)
    def in_turn(*arguments: Any, **keywords: Any) -> Any:
        with _turn:
            result = entry(*arguments, **keywords)
        return _Steps(result) if hasattr(result, "__next__") and not isinstance(result, _Steps) else result

    return cast(Entry, in_turn)


def wait_until(is_ready: Callable[[], object]) -> None:
    """Waits, and lets other threads have their turns meanwhile."""
    with _turn:
        while not is_ready():
            _turn.wait(_GLANCE)


class _Steps(Iterator[Item]):
    def __init__(self, items: Iterator[Item]) -> None:
        self._items = items
        self._reader = RLock()
        """A step that waits gives up its turn, and a second reader must not then enter it."""

    def __next__(self) -> Item:
        with self._reader, _turn:
            return next(self._items)

    def close(self) -> None:
        with self._reader, _turn:
            getattr(self._items, "close", lambda: None)()


def _start_afresh() -> None:
    """The thread that had the turn is not in a forked process, so it would never give it up."""
    global _turn
    _turn = Condition()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_start_afresh)
