"""HTML, as the lines and paragraphs that a browser would show."""

import re
from collections.abc import Mapping
from typing import Any

from lxml import etree

from verseloom.corpora.readers.file import File
from verseloom.corpora.readers.flow import Flow, Role, roles_by_tag
from verseloom.corpora.words import word_list

_TAGS = {
    Role.HEADING: "h1 h2 h3 h4 h5 h6 hgroup",
    Role.LEFT_OUT: "title script style template noscript nav aside footer button select textarea svg math "
    "figcaption rt rp",
    Role.SECTION: "hr",
    Role.PARAGRAPH: "p blockquote section article header main ul ol dl table figure center address",
    Role.PREFORMATTED: "pre",
    Role.LINE: "div li dd dt tr caption summary",
    Role.BREAK: "br",
    Role.SPACE: "td th",
}
_ROLES = roles_by_tag(_TAGS)
# The classes, roles and EPUB types by which editions mark what they have added.
_ADDED = word_list(
    "pagenum pageno pagebreak linenum lnum noteref fnanchor backlink footnote footnotes endnote endnotes "
    "rearnote rearnotes toc landmarks titlepage halftitlepage colophon imprint copyright-page "
    "pg-boilerplate navigation"
)
_STANZAS = word_list("stanza lg linegroup line-group poem poetry")
_LINE = re.compile(r"line|verse|l|i\d+")
_BLOCK = re.compile(r"display *: *block")
_HIDING = re.compile(r"display *: *none")


def read(file: File) -> str:
    return text_of(file.text)


def text_of(markup: str) -> str:
    page: Any = _Page()  # The stubs ask a target for handlers that lxml treats as optional.
    parser = etree.HTMLParser(target=page, encoding="utf-8", huge_tree=True)
    parser.feed(markup.encode("utf-8", "replace"))
    return str(parser.close())


class _Page:
    def __init__(self) -> None:
        self._flow = Flow()
        self._open: list[str] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag == "a" and "#" in attributes.get("href", ""):
            tag = "a#"
        is_note_number = {tag, *self._open[-1:]} == {"a#", "sup"}
        self._flow.start(Role.LEFT_OUT if is_note_number else self._role(tag, attributes))
        self._open.append(tag)

    def end(self, tag: str) -> None:
        self._open.pop()
        self._flow.end(empty_parts=tag == "p")

    def data(self, text: str) -> None:
        self._flow.add(text)

    def close(self) -> str:
        return self._flow.text()

    def _role(self, tag: str, attributes: Mapping[str, str]) -> Role:
        role = _ROLES.get(tag, Role.INLINE)
        if not attributes:
            return role
        written = " ".join(attributes.get(name, "") for name in ("class", "role", "epub:type"))
        labels = written.replace("doc-", "").split()
        style = attributes.get("style", "")
        if "hidden" in attributes or _HIDING.search(style) or _ADDED.intersection(labels):
            return Role.LEFT_OUT
        if role in (Role.LINE, Role.PARAGRAPH) and _STANZAS.intersection(labels):
            return Role.STANZA
        if tag == "span" and self._flow.in_stanza and any(map(_LINE.fullmatch, labels)):
            return Role.LINE
        return Role.LINE if role is Role.INLINE and _BLOCK.search(style) else role
