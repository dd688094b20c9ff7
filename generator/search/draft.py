"""The text so far. Drafts never change, so backtracking needs no undo."""

from collections.abc import Hashable
from typing import Any, NamedTuple, TypeAlias

from verseloom.corpora.tokens import LINE_BREAK, Token

Piece: TypeAlias = tuple[int, int] | Token
"""A run as its two gaps, or a token that comes from no run."""
Pieces: TypeAlias = "tuple[Piece, Pieces] | None"
"""A linked list, leftmost first."""


class Place(NamedTuple):
    """What changes only at the edge of a line or a sentence."""

    line: int
    """The line being written, from 0."""
    line_end: int = 0
    """The length of the draft's words when this line was begun."""
    sentence_end: int = 0
    """The same for this sentence."""
    sentence_line: int = 0
    """The line in which this sentence ends."""
    sentences: int = 0
    """How many are whole."""
    lines: tuple[bytes, ...] = ()
    """The words of each whole line."""
    said: tuple[bytes, ...] = ()
    """The words of each whole sentence."""


class Draft:
    __slots__ = ("pieces", "place", "slack", "state", "words")

    def __init__(
        self, pieces: Pieces, words: bytes, state: tuple[Hashable, ...], slack: int, place: Place
    ) -> None:
        self.pieces = pieces
        self.words = words
        self.state = state
        self.slack = slack
        self.place = place

    def with_slack(self, slack: int) -> "Draft":
        return Draft(self.pieces, self.words, self.state, slack, self.place)

    def with_place(self, **changes: Any) -> "Draft":
        return Draft(self.pieces, self.words, self.state, self.slack, self.place._replace(**changes))

    def is_broken(self) -> bool:
        """Is a line break the last thing put in?"""
        return self.pieces is not None and self.pieces[0] is LINE_BREAK

    def unlink(self) -> list[Piece]:
        pieces, rest = [], self.pieces
        while rest:
            piece, rest = rest
            pieces.append(piece)
        return pieces


def tokens_of(pieces: list[Piece], ids: memoryview, vocabulary: list[Token]) -> list[Token]:
    tokens: list[Token] = []
    for piece in pieces:
        if isinstance(piece, tuple):
            tokens += map(vocabulary.__getitem__, ids[piece[0] : piece[1]])
        else:
            tokens.append(piece)
    return tokens
