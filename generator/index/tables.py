"""Arrays that are slow to make from a corpus. A saved model brings them along, so that none is made twice."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, Protocol, TypeVar, cast

from numpy.typing import NDArray

Array = TypeVar("Array", bound=NDArray[Any])


class Tables:
    def __init__(self, load: Callable[[str], NDArray[Any] | None] = lambda name: None) -> None:
        """`load` gives a saved table, or None if there is no sound one of that name."""
        self._load = load
        self.at_hand: dict[str, NDArray[Any]] = {}

    def has(self, name: str) -> bool:
        if name not in self.at_hand and (table := self._load(name)) is not None:
            self.at_hand[name] = table
        return name in self.at_hand

    def get(self, name: str, make: Callable[[], Array]) -> Array:
        """`make` must depend on nothing but the corpus and the name. The result may be read-only."""
        if not self.has(name):
            self.at_hand[name] = make()
        return cast(Array, self.at_hand[name])


class HasTables(Protocol):
    @property
    def tables(self) -> Tables: ...


Owner = TypeVar("Owner", bound=HasTables)


def table(make: Callable[[Owner], Array]) -> Callable[[Owner], Array]:
    """Makes a function of an index one of its tables."""

    @wraps(make)
    def get(owner: Owner) -> Array:
        return owner.tables.get(make.__qualname__, lambda: make(owner))

    return get


def table_property(make: Callable[[Owner], Array]) -> "cached_property[Array]":
    return cached_property(table(make))
