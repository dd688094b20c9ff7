"""Removing markup, and the licence that Project Gutenberg marks off. Every line keeps its number."""

import html
import re

_START = re.compile(
    r"\*\*\* ?START OF (?:THE|THIS) PROJECT GUTENBERG[^*]{0,300}\*{0,3}|\*END\*THE SMALL PRINT.*", re.I
)
_END = re.compile(r"\n[ *]*End of (?:the |this )?Project Gutenberg", re.I)
_CREDITS = re.compile(
    r"\s*(?:Produced by|E-?text prepared by|Transcribed from|This e-?(?:text|book) was).*(?:\n.+){0,6}", re.I
)
# Text that was copied out of web pages keeps some of their markup.
_TAG = re.compile(r"</?(?:b|i|u|em|strong|sc|span|a|font|(br|p|div))(?: [\w-]+=[^<>\n]{1,300})? ?/?>", re.I)
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{1,6}|#x[\da-fA-F]{1,5});")


def strip_boilerplate(text: str) -> str:
    """Blank out Project Gutenberg's header and licence, and stray markup."""
    if "GUTENBERG" in text or "Gutenberg" in text:
        text = _strip_gutenberg(text)
    if "<" in text:
        text = _TAG.sub(lambda tag: " " if tag[1] else "", text)
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]).replace("\n", " "), text)
    return text


def _strip_gutenberg(text: str) -> str:
    """Keep what stands between each start marker and the end marker after it: books are often joined."""
    parts: list[str] = []
    place = 0
    while start := _START.search(text, place):
        credits = _CREDITS.match(text, start.end())
        first = (credits or start).end()
        end = _END.search(text, first)
        last = end.start() if end else len(text)
        parts += (_line_ends(text[place:first]), text[first:last])
        place = last
    if parts:
        return "".join(parts)
    end = _END.search(text)
    return text[: end.start()] if end else text


def _line_ends(text: str) -> str:
    """Only the text's line feeds, so that later lines keep their numbers."""
    return "\n" * text.count("\n")
