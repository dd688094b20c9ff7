"""Arrays that are slow to make from a corpus. A saved model brings them along, so that none is made twice."""

from collections.abc import Callable, Mapping
from functools import cached_property, wraps
from typing import Any, Protocol, TypeVar, cast

from numpy.typing import NDArray

Array = TypeVar("Array", bound=NDArray[Any])


class Tables:
    def __init__(self, saved: Mapping[str, Callable[[], NDArray[Any] | None]] = {}) -> None:
        """`saved` has a function for each saved table, which gives None if that proves to be unsound."""
        self._saved = dict(saved)
        self._at_hand: dict[str, NDArray[Any]] = {}
        self.put_away: Callable[[NDArray[Any]], NDArray[Any]] = lambda table: table
        """Called with each new table. It returns an equal one, which may be mapped from a file."""

    def has(self, name: str) -> bool:
        if (load := self._saved.pop(name, None)) and (table := load()) is not None:
            self._at_hand[name] = table
        return name in self._at_hand

    def every(self) -> dict[str, NDArray[Any]]:
        """All the tables that are saved or made, sorted by name."""
        return {
            name: self._at_hand[name] for name in sorted({*self._saved, *self._at_hand}) if self.has(name)
        }

    def get(self, name: str, make: Callable[[], Array]) -> Array:
        """`make` must depend on nothing but the corpus and the name. The result may be read-only."""
        if not self.has(name):
            self._at_hand[name] = self.put_away(make())
        return cast(Array, self._at_hand[name])


class HasTables(Protocol):
    @property
    def tables(self) -> Tables: ...


Owner = TypeVar("Owner", bound=HasTables)


def table(make: Callable[[Owner], Array]) -> Callable[[Owner], Array]:
    """Store a function's result among its owner's tables. Its name is the key in saved models."""

    @wraps(make)
    def get(owner: Owner) -> Array:
        return owner.tables.get(make.__qualname__, lambda: make(owner))

    return get


def table_property(make: Callable[[Owner], Array]) -> "cached_property[Array]":
    return cached_property(table(make))
