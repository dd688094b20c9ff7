"""The posts in an RSS or Atom feed, which is also what WordPress and Blogger export."""

import re

from lxml import etree

from verseloom.corpora.readers.file import File
from verseloom.corpora.readers.html import text_of
from verseloom.corpora.readers.trees import Element, parse
from verseloom.corpora.source import SECTION_MARK

_BODIES = ("{*}encoded", "{*}content", "{*}description", "{*}summary")
_LAYOUT_TAG = re.compile(r"<(?:p|div|br)\b", re.I)


def read(file: File) -> str:
    entries = parse(file.name, file.text).iter("{*}item", "{*}entry")
    return f"\n{SECTION_MARK}".join(text_of(_body(entry)) for entry in entries if _is_post(entry))


def _is_post(entry: Element) -> bool:
    """Is this a post or a page? An export lists a blog's settings, menus and comments as entries too."""
    terms = (each.get("term", "") for each in entry.iterfind("{*}category"))
    kinds: list[str | None] = [term.partition("kind#")[2] for term in terms]
    kinds.append(entry.findtext("{*}post_type") or entry.findtext("{*}type"))
    return all(kind.lower() in ("post", "page") for kind in kinds if kind)


def _body(entry: Element) -> str:
    for body in (each for tag in _BODIES for each in entry.iterfind(tag)):
        markup = (body.text or "") + "".join(etree.tostring(inner, encoding="unicode") for inner in body)
        if markup.strip():
            # Without such tags, a post is laid out by its own line ends.
            return markup if _LAYOUT_TAG.search(markup) else f"<pre>{markup}</pre>"
    return "<p>"
