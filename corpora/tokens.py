"""Tokens: the words and marks that a text is made of."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, eq=False)
class Token:
    """A word or a mark. A vocabulary holds one object for each, so tokens compare by identity."""

    id: int
    """Its place in the vocabulary."""
    text: str
    """As printed in the middle of a sentence."""
    word: str = ""
    """The folded spelling by which words compare; empty for a mark."""
    joins_left: bool = False
    """No space comes before it."""
    joins_right: bool = False
    """No space comes after it."""


BOUNDARY = Token(0, "")
"""Stands between sentences, and at both ends of a text."""
LINE_BREAK = Token(1, "\n")
"""Stands between the lines of a poem. It never occurs in a corpus."""
