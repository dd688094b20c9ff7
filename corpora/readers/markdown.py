"""Markdown. A line keeps its number, unless <br> has made several of one above it."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from verseloom.corpora.limits import MOST_NESTING, check_nesting
from verseloom.corpora.numerals import FIRST_YEAR
from verseloom.corpora.readers.file import File
from verseloom.corpora.readers.headings import mark_heading
from verseloom.corpora.readers.html import text_of
from verseloom.corpora.readers.rows import on_their_lines
from verseloom.corpora.source import SECTION_MARK

# Every line must look like a setting, or this may be a poem between two rules.
_SETTING = r"(?>[\w -]+[:=].*|[ \t#\[\]].*|- .*|)\n"
_FRONT_MATTER = re.compile(
    rf"(---|\+\+\+)[ \t]*\n(?=\n*[\w-]+ *[:=])(?:{_SETTING})*?(?:\1|\.\.\.)[ \t]*$", re.M
)
_FOOTNOTE = re.compile(r"^\[\^[^\]\n]{1,40}\]:.*|\[\^[^\]\n]{1,40}\]", re.M)
# Poets fence a poem to keep its shape. A fence that names any other language holds code.
_TEXT_FENCES = ("", "text", "txt", "plain", "plaintext", "poem", "poetry", "verse", "lyrics")
_BREAK = "\u2028"


def read(file: File) -> str:
    text = _FOOTNOTE.sub("", file.text)
    if front_matter := _FRONT_MATTER.match(text):
        text = "\n" * front_matter[0].count("\n") + text[front_matter.end() :]
    # Past its own limit, markdown-it leaves text out without a word.
    parser = MarkdownIt("commonmark", {"maxNesting": MOST_NESTING + 2}).enable(["table", "strikethrough"])
    blocks = parser.parse(text)
    check_nesting(file.name, max((block.level for block in blocks), default=0))
    lines: dict[int, str] = {}
    for number, line in _lines(blocks, text.split("\n")):
        lines[number + 1] = lines.get(number + 1, "") + line
    return on_their_lines(sorted(each for each in lines.items() if each[1]))


def _lines(blocks: list[Token], source: list[str]) -> Iterator[tuple[int, str]]:
    """Yield each piece of text with the number of its line in the source, from 0."""
    for opened, block in zip([Token("", "", 0), *blocks], blocks, strict=False):
        if not block.map:
            continue
        first, beyond = block.map
        if block.type in ("hr", "tr_open", "list_item_open"):
            yield first, SECTION_MARK + _year(block)
        elif block.type == "inline":
            is_heading = opened.type == "heading_open"
            if is_heading and not _is_stanza_above_rule(opened, source[first : beyond + 1]):
                yield first, SECTION_MARK + mark_heading("".join(map(_inline, block.children or ())))
                continue
            for number, line in enumerate("".join(map(_inline, block.children or ())).split("\n"), first):
                line = (
                    line.rstrip(" ").removesuffix(_BREAK).replace(_BREAK + " ", _BREAK).replace(_BREAK, "\n")
                )
                yield number, line + " " * (opened.type in ("td_open", "th_open"))
            if is_heading:
                yield beyond, SECTION_MARK
        elif block.type == "code_block" or (block.type == "fence" and block.info.strip() in _TEXT_FENCES):
            yield from enumerate(block.content.split("\n"), first + (block.type == "fence"))
        elif block.type == "html_block":
            yield first, text_of(block.content).rstrip("\n")


def _year(block: Token) -> str:
    """The number of a list item if it is a year, or "".

    Markdown takes "1984. A cold year" for such an item.
    """
    return f"{block.info}{block.markup} " if block.info and int(block.info) >= FIRST_YEAR else ""


def _is_stanza_above_rule(heading: Token, lines: list[str]) -> bool:
    """Is this "heading" only a stanza with "---" below it? A real one is a single line, fully underlined."""
    if heading.markup not in ("-", "="):
        return False
    return len(lines) > 2 or (heading.markup == "-" and len(lines[1].strip()) < len(lines[0].strip()))


def _inline(token: Token) -> str:
    if token.type in ("softbreak", "hardbreak"):
        return "\n"
    if token.type == "html_inline":
        return _BREAK if token.content.lower().startswith(("<br", "</br")) else ""
    return token.content if token.type in ("text", "code_inline") else ""
