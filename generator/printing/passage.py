"""The page of an erasure as a printer would take it: headings, paragraphs and lines of verse."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

import numpy as np
import regex

from verseloom.corpora.errors import InputError
from verseloom.corpora.layout.page import Parting, lay_out
from verseloom.printing.printed import indent_of, is_right_to_left, xml_safe

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|$)")
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}"
_WORD = regex.compile(
    rf"\p{{Ps}}*[{_UNSPACED}][\p{{Po}}\p{{Pe}}\p{{M}}]*|[^\s\ufeff{_UNSPACED}—]+—*\p{{Pf}}*|—+"
)
"""A line may break between any two of these."""
_WIDEST_INDENT, _LONGEST_VERSE_LINE, _LONGEST_HEADING = 16, 200, 60


class Piece(NamedTuple):
    text: str
    is_kept: bool


class Word(NamedTuple):
    pieces: list[Piece]
    """More than one where a word is kept and the mark beside it is not."""
    follows_space: bool


class Block(NamedTuple):
    kind: Literal["heading", "prose", "verse"]
    words: list[Word]
    indent: int
    """In spaces, for verse."""
    follows_gap: bool
    """A blank line is to be printed above it."""

    @property
    def is_right_to_left(self) -> bool:
        return is_right_to_left("".join(word.pieces[0].text for word in self.words))


def blocks_of(page: str, kept: Sequence[tuple[int, int]]) -> list[Block]:
    """The page as blocks of words.

    Prose that was wrapped in its file is joined up again; verse keeps its lines.
    """
    flags = _kept_flags(page, kept)
    if not _WORD.search(page):
        raise InputError("The page is blank, so there is nothing to draw.")
    is_verse, headings, joined = _line_roles(page)
    blocks: list[Block] = []
    follows_gap = False
    for number, line in enumerate(_LINE.finditer(page), 1):
        words = list(_words(page, *line.span(1), flags))
        if words and blocks and number in joined and blocks[-1].kind != "heading":
            blocks[-1].words.extend(words)
        elif words and (number in headings or (not (blocks or is_verse) and _is_title(line[1]))):
            blocks.append(Block("heading", words, 0, bool(blocks)))
        elif words:
            indent = min(indent_of(line[1].expandtabs()), _WIDEST_INDENT) * is_verse
            is_parted = bool(blocks) and (blocks[-1].kind == "heading" or (follows_gap and is_verse))
            blocks.append(Block("verse" if is_verse else "prose", words, indent, is_parted))
        follows_gap = not words
    margin = min((block.indent for block in blocks if block.kind == "verse"), default=0)
    return [block._replace(indent=max(block.indent - margin, 0)) for block in blocks]


def kept_text(blocks: Sequence[Block]) -> str:
    """What is left to read, on one line."""
    pieces = (
        " " * (word.follows_space and not place) + (piece.text if piece.is_kept else " ")
        for block in blocks
        for word in block.words
        for place, piece in enumerate(word.pieces)
    )
    return " ".join("".join(pieces).split())


def _line_roles(page: str) -> tuple[bool, set[int], set[int]]:
    """Whether the page is verse, the numbers of its headings, and those of lines that carry on another."""
    layout, reading = lay_out(page, "auto")
    # One page is little for the layout to judge by, so it is prose anyway if very long lines fill half of it.
    in_paragraphs = layout.lengths[layout.lengths > _LONGEST_VERSE_LINE].sum()
    is_verse = bool(layout.verse.any() and 2 * in_paragraphs < layout.lengths.sum())
    headings = {aside.line for aside in reading.set_aside if aside.reason in ("heading", "number")}
    carries_on = np.where(layout.verse, layout.turnover, (layout.partings == Parting.NONE) & ~layout.by_line)
    return is_verse, headings, set(layout.numbers[carries_on].tolist())


def _is_title(line: str) -> bool:
    return len(line) <= _LONGEST_HEADING and line.isupper()


def _kept_flags(page: str, kept: Sequence[tuple[int, int]]) -> bytearray:
    flags = bytearray(len(page))
    for start, stop in kept:
        if not 0 <= start <= stop <= len(page):
            raise InputError(f"The range ({start}, {stop}) is not within a page of {len(page):,} characters.")
        flags[start:stop] = b"\1" * (stop - start)
    return flags


def _words(page: str, start: int, stop: int, flags: bytearray) -> Iterator[Word]:
    end = -1
    for word in _WORD.finditer(page, start, stop):
        pieces = [
            Piece(xml_safe("".join(page[place] for place in places)), bool(is_kept))
            for is_kept, places in groupby(range(*word.span()), flags.__getitem__)
        ]
        yield Word(pieces, word.start() != end)
        end = word.end()
