"""The text so far. Drafts never change, so backtracking needs no undo."""

from collections.abc import Hashable, Iterable
from itertools import groupby
from typing import NamedTuple, TypeAlias

from verseloom.corpora.corpus import Corpus
from verseloom.corpora.tokens import BOUNDARY, LINE_BREAK, Token

Piece: TypeAlias = tuple[int, int] | Token
"""A run as its two gaps, or a token that comes from no run."""
Pieces: TypeAlias = "tuple[Piece, Pieces] | None"
"""A linked list, the latest first."""


class Place(NamedTuple):
    """What changes only at the edge of a line or a sentence."""

    line: int = 0
    """The line being written, from 0."""
    line_start: int = 0
    """The length of the draft's words when this line was begun."""
    sentence_start: int = 0
    """The same for this sentence."""
    lines: tuple[bytes, ...] = ()
    """The words of each whole line, refrains and the user's lines aside."""
    sentences: tuple[bytes, ...] = ()
    """The words of each whole sentence."""
    is_whole: bool = False


class Draft(NamedTuple):
    states: tuple[Hashable, ...]
    """One for each rule."""
    pieces: Pieces = None
    words: bytes = b""
    """Packed, as the word index has them."""
    last: Token = BOUNDARY
    gap: int = 1
    """A place in the corpus that has the draft's last tokens before it."""
    depth: int = 1
    """How many tokens before `gap` belong to the draft. No context that it needs is longer than this."""
    nesting: int = 0
    """Which quotes and brackets are open, numbered as in the corpus."""
    place: Place = Place()

    @property
    def opens_line(self) -> bool:
        return len(self.words) == self.place.line_start

    @property
    def is_between_lines(self) -> bool:
        """Has it no token of its line yet, not even a mark?"""
        return self.last is LINE_BREAK or not self.pieces

    @property
    def opens_sentence(self) -> bool:
        return len(self.words) == self.place.sentence_start

    def unlink(self, since: Pieces = None) -> list[Piece]:
        """The pieces in order, or those that came after some earlier ones."""
        pieces, rest = [], self.pieces
        while rest and rest is not since:
            piece, rest = rest
            pieces.append(piece)
        return pieces[::-1]

    def pieces_of_line(self, line: int) -> list[Piece]:
        """The pieces of a finished line, without its break. Lines count from 0."""
        pieces = self.unlink()
        breaks = [-1, *(number for number, piece in enumerate(pieces) if piece is LINE_BREAK)]
        return pieces[breaks[line] + 1 : breaks[line + 1]]


def tokens_of(pieces: Iterable[Piece], corpus: Corpus) -> list[Token]:
    """The tokens of some pieces, with each run read from the corpus."""
    tokens: list[Token] = []
    ids, token_of = corpus.tokens.data, corpus.vocabulary.__getitem__
    for piece in pieces:
        if isinstance(piece, tuple):
            tokens += map(token_of, ids[piece[0] : piece[1]])
        else:
            tokens.append(piece)
    return tokens


def positions_by_line(pieces: Iterable[Piece]) -> list[list[int]]:
    """For each line, the positions in its runs.

    >>> positions_by_line([(3, 5), (9, 10), LINE_BREAK, (20, 22)])
    [[3, 4, 9], [20, 21]]
    """
    return [
        [position for piece in line if isinstance(piece, tuple) for position in range(*piece)]
        for is_break, line in groupby(pieces, lambda piece: piece is LINE_BREAK)
        if not is_break
    ]
