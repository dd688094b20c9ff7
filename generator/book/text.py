"""One poem or chapter of a book, and what the title page says."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from verseloom.poem import Span


@dataclass(frozen=True)
class Text:
    """Unlike a `Poem`, it needs no corpus, so it can be saved or sent to another process."""

    title: str | None
    text: str
    """In prose, a blank line parts the paragraphs."""
    spans: tuple[Span, ...]
    is_prose: bool = False
    on_grid: bool = False
    is_cento: bool = False
    section: str | None = None
    """The name of the section that it opens, if it opens one."""

    @property
    def lines(self) -> list[str]:
        """Without the blank ones between stanzas."""
        return [line for line in self.text.split("\n") if line]

    def __str__(self) -> str:
        return f"{self.title}\n\n{self.text}" if self.title else self.text


def chapter_of(paragraphs: Sequence[Text]) -> Text:
    spans = tuple([span for each in paragraphs for span in each.spans])
    return replace(paragraphs[0], text="\n\n".join([each.text for each in paragraphs]), spans=spans)


class Front(NamedTuple):
    """What a book says of itself, and how it is to be printed."""

    title: str
    subtitle: str
    author: str
    language: str
    paper: str
    font: str
    date: date
    """When its plan was last changed. EPUB and PDF need a date, and this one is the same on every run."""
