"""A draft as a page to take away, with its credits."""

import os
from dataclasses import dataclass

from verseloom.art.pages import page
from verseloom.corpora.errors import InputError
from verseloom.manuscript import Manuscript
from verseloom.poem import Span
from verseloom.printing.printed import credit_lines
from verseloom.web.draft import Draft


@dataclass(frozen=True)
class _Printable:
    title: str | None
    text: str
    spans: list[Span]


def export(draft: Draft, manuscript: Manuscript, kind: str) -> str:
    if not draft.text.strip():
        raise InputError("There is nothing to export yet.")
    spans = [span._replace(source=_as_credited(span.source)) for span in draft.traced.spans(manuscript.lines)]
    title = manuscript.title
    body = draft.text[title.range.stop :].partition("\n")[2] if title else draft.text
    poem = _Printable(title.text.removeprefix("# ") if title else None, body, spans)
    if kind != "txt":
        return page([poem], kind)
    credits = "".join(f"\n{line}" for line in credit_lines([poem]))
    return draft.text.removesuffix("\n") + "\n" + (credits and f"{credits}\n")


def _as_credited(name: str | None) -> str | None:
    """A source's name for the credits, which would take the part before a slash for a folder.

    >>> _as_credited("AC/DC"), _as_credited("poems/night.txt")
    ('AC∕DC', 'poems/night.txt')
    """
    return name if name is None or os.path.splitext(name)[1] else name.replace("/", "∕")
