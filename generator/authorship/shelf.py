"""The known works of each author, both as they were read and as words and marks."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from verseloom.authorship.works import FEWEST_WORDS, Passage, count_words, read_passage
from verseloom.corpora.errors import InputError
from verseloom.corpora.originals import Original
from verseloom.corpora.source import Source


@dataclass(frozen=True, eq=False)
class Book:
    original: Original
    open: Callable[[], Passage]
    """A saved work stays packed until its words are needed, which they are not for the default method."""

    @cached_property
    def passage(self) -> Passage:
        return self.open()


Shelf = dict[str, list[Book]]


def shelve(works: Mapping[str, Sequence[Source] | Sequence[Book]]) -> Shelf:
    """Read the sources. Books have been read already."""
    return {
        name: [each for each in own if isinstance(each, Book)]
        or _books(name, [each for each in own if isinstance(each, Source)])
        for name, own in works.items()
    }


def merge(shelves: Iterable[Shelf]) -> Shelf:
    """A work that an author already has is not added again, for it would be tried against itself."""
    merged: Shelf = {}
    for shelf in shelves:
        for name, books in shelf.items():
            own = merged.setdefault(name, [])
            own += [book for book in books if all(book.passage != other.passage for other in own)]
    return merged


def _books(name: str, sources: Sequence[Source]) -> list[Book]:
    books = [Book(Original.of(each, each.unit), partial(read_passage, each.text)) for each in sources]
    sizes = [count_words(book.passage) for book in books]
    if sum(sizes) < FEWEST_WORDS:
        raise InputError(
            f"There is too little by {name} to learn from. It takes at least {FEWEST_WORDS} words."
        )
    if wordless := [source.name for source, size in zip(sources, sizes, strict=True) if not size]:
        logging.getLogger("verseloom").warning("Passed over, as without words: %s", ", ".join(wordless))
    return [book for book, size in zip(books, sizes, strict=True) if size]
