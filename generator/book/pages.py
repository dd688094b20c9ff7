"""What every kind of file holds, in order: sections and poems, and then the sources."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from verseloom.book.text import Front, Text
from verseloom.corpora.words import words
from verseloom.printing.printed import Printed, credit_lines, file_name, printed

CONTENTS, SOURCES = "Contents", "Sources"
UNTITLED = "*"
"""Stands above a poem that has no title."""


class Page(NamedTuple):
    """A poem or a chapter, however many leaves it takes."""

    anchor: str
    poem: Printed
    is_prose: bool

    @property
    def paragraphs(self) -> list[str]:
        return self.poem.text.split("\n\n")


class Section(NamedTuple):
    anchor: str
    name: str
    """Empty for the poems before the first section that has one."""
    pages: list[Page]


class Pages(NamedTuple):
    front: Front
    sections: list[Section]
    sources: list[str]
    """The paragraphs of the page of sources."""


def pages_of(front: Front, poems: Sequence[Text], seed: int) -> Pages:
    sections: list[Section] = []
    for number, text in enumerate(poems, 1):
        if text.section or not sections:
            sections.append(Section(f"section-{len(sections) + 1}", text.section or "", []))
        poem = printed(text)
        # Prose from a corpus with no stops keeps its units on lines of their own.
        is_prose = text.is_prose and not poem.on_grid and all(len(each.lines) == 1 for each in poem.stanzas())
        sections[-1].pages.append(Page(f"poem-{number}", poem, is_prose))
    return Pages(front, sections, list(_sources(poems, seed)))


def _sources(poems: Sequence[Text], seed: int) -> Iterator[str]:
    yield f"Verseloom wrote this book, with seed {seed}, by joining runs of words from these texts."
    used: Counter[str] = Counter()
    for poem in poems:
        for span in poem.spans:
            if span.source is not None:
                used[span.source] += len(words(span.text))
    # Both are in the order of first use.
    for credit, count in zip(credit_lines(poems), used.values(), strict=True):
        yield f"{credit.removesuffix('.')}: {count:,} word{'s' * (count != 1)}."
    for poem in poems:
        if poem.is_cento:
            places = [f"{file_name(span.source)}, line {span.line}" for span in poem.spans if span.source]
            yield f"“{printed(poem).name}” is a cento. Its lines are quoted whole from {'; '.join(places)}."
