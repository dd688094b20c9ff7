"""A finished text, and where its parts came from."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple
from zlib import crc32

from verseloom.constraints.forms.form import Form
from verseloom.corpora.corpus import Corpus
from verseloom.corpora.render import render
from verseloom.corpora.tokens import BOUNDARY, LINE_BREAK, Token
from verseloom.credits import longest_runs
from verseloom.draft import Piece, tokens_of

_OWN = -2
"""In place of a position: the last piece was the user's own word."""


class Span(NamedTuple):
    """A run of the corpus, as the poem prints it."""

    text: str
    source: str | None
    """None for words of the user's own."""
    line: int | None
    """The line of the source in which the run begins, from 1."""


@dataclass
class Poem:
    """Any text that was written, prose too. `str(poem)` is its text, under its title if it has one."""

    text: str
    seed: int
    """The same request with this seed writes the same texts, this one among them."""
    pieces: list[Piece] = field(repr=False, compare=False)
    _corpus: Corpus = field(repr=False, compare=False)
    title: str | None = field(default=None, kw_only=True)

    @property
    def lines(self) -> list[str]:
        """Without the blank ones between stanzas."""
        return [line for line in self.text.split("\n") if line]

    @cached_property
    def spans(self) -> list[Span]:
        """The runs that make up the text, in order. A run that crosses a line break is two spans."""
        spans: list[Span] = []
        start, cursor, last_stop = 0, 0, -1
        for piece in self._pieces():
            cursor = self._skip(cursor, self._tokens(piece))
            if isinstance(piece, Token) and piece.text.strip() and not piece.word and _opens(piece, spans):
                continue
            text, start = self.text[start:cursor], cursor
            if isinstance(piece, tuple) and piece[0] != last_stop:
                spans.append(Span(text.strip(), *self._corpus.locate(piece[0])))
            elif isinstance(piece, Token) and piece.word and (last_stop != _OWN or not spans):
                spans.append(Span(text.strip(), None, None))
            elif text.strip() and spans:
                spans[-1] = spans[-1]._replace(text=spans[-1].text + text)
            if isinstance(piece, tuple):
                last_stop = piece[1]
            elif piece.word or not piece.text.strip() or last_stop != _OWN:
                last_stop = _OWN if piece.word else -1
        return spans

    def retyped(self, text: str) -> "Poem":
        """The same words with other capitals or marks."""
        poem = replace(self, text=text)
        poem.spans = self.spans
        return poem

    def _pieces(self) -> Iterable[Piece]:
        return longest_runs(self.pieces, self._corpus)

    def _tokens(self, piece: Piece) -> list[Token]:
        return tokens_of([piece], self._corpus)

    def _skip(self, cursor: int, tokens: list[Token]) -> int:
        """Where the text stands after these tokens. Capitals can change a word's length."""
        for token in tokens:
            if token.text.strip():
                while self.text[cursor : cursor + 1].isspace():
                    cursor += 1
                shown = token.printed.strip() or token.text
                cursor += len(shown if self.text.startswith(shown, cursor) else render([token]))
        return cursor

    def _repr_html_(self) -> str:
        """How Jupyter shows it."""
        from verseloom.printing.html import html_fragment

        return html_fragment(self)

    def __str__(self) -> str:
        return f"{self.title}\n\n{self.text}" if self.title else self.text

    def __hash__(self) -> int:
        return hash(self.text)


def _opens(mark: Token, spans: list[Span]) -> bool:
    """Does a mark of the user's belong with what follows it?"""
    return not spans or (mark.joins_right and not mark.joins_left)


def divider(text: str) -> str:
    """What to print between the last text's line feed and this text, to make plain where one ends.

    >>> divider("A sentence."), divider("one\\ntwo")
    ('', '\\n')
    """
    return "\n* * *\n\n" if "\n\n" in text else "\n" if "\n" in text else ""


def text_of(pieces: list[Piece], corpus: Corpus, form: Form) -> str:
    tokens = tokens_of(pieces[:-1], corpus)
    if not form.lines and not corpus.punctuated:
        # With no stops to part them, units keep to their own lines.
        tokens = [each for token in tokens for each in [token, LINE_BREAK][: 1 + (token is BOUNDARY)]]
    text = render(tokens, form.case)
    if form.indents:
        depths = form.indents[crc32(text.encode("utf-8", "replace")) % len(form.indents)]
        text = "\n".join([" " * depth + line for depth, line in zip(depths, text.split("\n"), strict=False)])
    if form.lines and form.gaps:
        lines = zip(text.split("\n"), form.lines, strict=True)
        text = "\n".join(["\n" * line.opens_stanza + words for words, line in lines]).lstrip("\n")
    return text
