"""A book as a PDF to print. `book.typ` has the design."""

from typing import Any

from rich.cells import cell_len

from verseloom.book.pages import CONTENTS, SOURCES, UNTITLED, Page, Pages
from verseloom.printing.printed import HANG, TYPED_SPACE, indent_of, is_right_to_left
from verseloom.printing.typeset import typeset

PAPERS = {
    "a5": (148, 210),
    "a4": (210, 297),
    "a6": (105, 148),
    "5x8": (127, 203.2),
    "5.5x8.5": (139.7, 215.9),
    "6x9": (152.4, 228.6),
    "letter": (215.9, 279.4),
}
"""In millimetres."""
_FONT = "Libertinus Serif"
"""It comes with Typst."""


def pdf(pages: Pages) -> bytes:
    front = pages.front
    content = {
        **front._asdict(),
        "date": {"year": front.date.year, "month": front.date.month, "day": front.date.day},
        "language": front.language.partition("-")[0],
        "paper": PAPERS[front.paper],
        "fonts": [*filter(None, [front.font]), _FONT],
        "hang": HANG,
        "names": {"contents": CONTENTS, "sources": SOURCES, "untitled": UNTITLED},
        "sections": [{"name": each.name, "poems": list(map(_poem, each.pages))} for each in pages.sections],
        "sources": pages.sources,
    }
    return typeset("book/book.typ", content)


def _poem(page: Page) -> dict[str, Any]:
    poem = page.poem
    common = {"title": poem.title, "name": poem.name, "is_right_to_left": is_right_to_left(poem.text)}
    if poem.on_grid:
        rows = poem.text.split("\n")
        return common | {"rows": rows, "columns": max(map(cell_len, rows))}
    if page.is_prose:
        return common | {"paragraphs": page.paragraphs}
    stanzas = [
        {"blanks": blanks, "lines": [[TYPED_SPACE * indent_of(line), line.lstrip()] for line in lines]}
        for lines, blanks in poem.stanzas()
    ]
    return common | {"stanzas": stanzas}
