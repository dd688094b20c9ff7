"""A book as Markdown or as bare text."""

from collections import Counter
from collections.abc import Iterator

import regex

from verseloom.book.pages import CONTENTS, SOURCES, UNTITLED, Pages
from verseloom.printing.markdown import escaped, heading, poem_blocks


def markdown(pages: Pages) -> bytes:
    front, anchors = pages.front, _Anchors()
    anchors.of(front.title)
    anchors.of(CONTENTS)
    contents: list[str] = []
    body: list[str] = []

    def begin(title: str, name: str, depth: int) -> None:
        contents.append(f"{'  ' * depth}- [{escaped(name)}](#{anchors.of(title)})")
        body.append(heading(title, 2 + depth))

    for section in pages.sections:
        if section.name:
            begin(section.name, section.name, 0)
        for page in section.pages:
            begin(page.poem.title or UNTITLED, page.poem.name, bool(section.name))
            body.extend(poem_blocks(page.poem))
    begin(SOURCES, SOURCES, 0)
    body.extend(map(escaped, pages.sources))
    opening = [heading(front.title, 1), *map(escaped, filter(None, [front.subtitle, front.author]))]
    return ("\n\n".join([*opening, heading(CONTENTS, 2), "\n".join(contents), *body]) + "\n").encode()


def text(pages: Pages) -> bytes:
    def blocks() -> Iterator[str]:
        yield "\n".join(filter(None, [pages.front.title, pages.front.subtitle, pages.front.author]))
        for section in pages.sections:
            yield from filter(None, [section.name])
            yield from (f"{page.poem.title or UNTITLED}\n\n{page.poem.text}" for page in section.pages)
        yield "\n\n".join([SOURCES, *pages.sources])

    return ("\n\n\n".join(blocks()) + "\n").encode()


class _Anchors:
    """Those that GitHub and most editors give to headings, asked for in order."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def of(self, title: str) -> str:
        slug = regex.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
        self._uses[slug] += 1
        return slug if self._uses[slug] == 1 else f"{slug}-{self._uses[slug] - 1}"
