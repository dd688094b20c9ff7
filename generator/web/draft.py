"""A draft: the poet's string, what is free and where it came from, and the request that it answers."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any, NamedTuple

from verseloom.corpora.errors import InputError
from verseloom.manuscript import Range, spliced
from verseloom.revising.revision import OWN, Edit, Origin, Traced
from verseloom.web.records import Record, check_stamp, listed, optional, required, stamp

_MOST_SAVED = 1_000_000


class Citation(NamedTuple):
    name: str
    line: int | None
    id: str | None
    """The digest of the source's text, since another may come to have its name."""


class Mark(NamedTuple):
    """What is known of one character. By default it is the poet's own, and kept."""

    is_free: bool = False
    source: Citation | None = None


class Share(NamedTuple):
    """A text that a draft draws on."""

    id: str | None
    name: str
    weight: object = None
    """As it was typed."""


class Offsets:
    """Converts ranges to and from a browser's, in which an emoji counts as two characters.

    >>> Offsets("\N{CRESCENT MOON} moon").record(Range(2, 6))
    {'start': 3, 'stop': 7}
    """

    def __init__(self, text: str) -> None:
        self._size = len(text)
        self._wide = [place for place, character in enumerate(text) if character > "\uffff"]
        self._wide_there = [place + number for number, place in enumerate(self._wide)]

    def record(self, part: Range) -> Record:
        return {key: place + bisect_left(self._wide, place) for key, place in part._asdict().items()}

    def range(self, record: Record) -> Range:
        edges = [required(record, key, int) for key in Range._fields]
        start, stop = (place - bisect_left(self._wide_there, place) for place in edges)
        if not 0 <= start <= stop <= self._size:
            raise InputError(f"The text has no range from {edges[0]} to {edges[1]}.")
        return Range(start, stop)


@dataclass(frozen=True)
class Draft:
    """A draft as it was typed. Its options are not checked until a search or a review uses them."""

    form: str = "sonnet"
    options: dict[str, Any] = field(default_factory=dict)
    texts: tuple[Share, ...] = ()
    text: str = ""
    marks: tuple[Mark, ...] = ()
    """One for each character."""

    @property
    def free(self) -> set[int]:
        return {place for place, mark in enumerate(self.marks) if mark.is_free}

    @property
    def traced(self) -> Traced:
        return Traced(self.text, tuple(mark.source[:2] if mark.source else OWN for mark in self.marks))

    def with_text(self, text: str) -> "Draft":
        """The same request with another text, all of which is kept."""
        return replace(self, text=text, marks=(Mark(),) * len(text))

    def edited(
        self, edits: Sequence[Edit], cite: Callable[[Origin], Citation | None], is_free: bool
    ) -> "Draft":
        marks = list(self.marks)
        for (start, stop), new in reversed(edits):
            # The poet's words stay kept where a refrain repeats them.
            marks[start:stop] = [Mark(is_free and origin != OWN, cite(origin)) for origin in new.origins]
        text = spliced(self.text, [(part, new.text) for part, new in edits])
        return replace(self, text=text, marks=tuple(marks))

    def to_record(self) -> Record:
        offsets = Offsets(self.text)
        return stamp("draft") | {
            "form": self.form,
            "options": self.options,
            "texts": [share._asdict() for share in self.texts],
            "text": self.text,
            "free": [offsets.record(part) for part, _ in _runs([mark.is_free for mark in self.marks])],
            "sources": [
                offsets.record(part) | source._asdict()
                for part, source in _runs([mark.source for mark in self.marks])
            ],
        }

    @classmethod
    def from_record(cls, record: Record) -> "Draft":
        check_stamp(record, "draft")
        text = required(record, "text", str)
        if len(text) > _MOST_SAVED:
            raise InputError(f"A draft holds at most {_MOST_SAVED:,} characters.")
        if "\r" in text:
            raise InputError("A draft's lines end on line feeds alone.")
        offsets, free, sources = Offsets(text), [False] * len(text), list[Citation | None]([None] * len(text))
        for each in listed(record, "free", dict):
            start, stop = offsets.range(each)
            free[start:stop] = [True] * (stop - start)
        for each in listed(record, "sources", dict):
            start, stop = offsets.range(each)
            source = Citation(
                required(each, "name", str), optional(each, "line", int), optional(each, "id", str)
            )
            sources[start:stop] = [source] * (stop - start)
        shares = [
            Share(optional(each, "id", str), required(each, "name", str), each.get("weight"))
            for each in listed(record, "texts", dict)
        ]
        form, options = required(record, "form", str), optional(record, "options", dict) or {}
        return cls(form, options, tuple(shares), text, tuple(map(Mark, free, sources)))


def _runs(values: Sequence[Any]) -> Iterator[tuple[Range, Any]]:
    """Each range over which a true value repeats, with that value.

    >>> list(_runs([None, "a", "a", None]))
    [(Range(start=1, stop=3), 'a')]
    """
    start = 0
    for value, run in groupby(values):
        stop = start + len(list(run))
        if value:
            yield Range(start, stop), value
        start = stop
