"""Tokens: the words and marks that a text is made of."""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass, fields
from itertools import repeat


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
    printed: str = ""
    """What is printed in place of `text`, if anything: "« " for an opening quote, or " !" in French."""

    def __reduce__(self) -> str | tuple[type["Token"], tuple[object, ...]]:
        # The two fixed tokens go by name, since a copy of one would be another token.
        names = {BOUNDARY: "BOUNDARY", LINE_BREAK: "LINE_BREAK"}
        return names.get(self) or (Token, astuple(self))


BOUNDARY = Token(0, "")
"""Stands between sentences, and at both ends of a text."""
LINE_BREAK = Token(1, "\n")
"""Stands between the lines of a poem. It never occurs in a corpus."""


def make_vocabulary(
    texts: Iterable[str],
    words: Iterable[str],
    joins_left: Iterable[bool],
    joins_right: Iterable[bool],
    printed: Mapping[str, str],
) -> list[Token]:
    """The two fixed tokens, then one for each entry of these columns.

    `printed` maps a token's text to what is printed in its place.
    """
    texts = list(texts)
    # Filling a column at a time is five times as fast as a frozen class's own constructor.
    tokens = [object.__new__(Token) for _ in texts]
    columns = (
        range(2, len(texts) + 2),
        texts,
        words,
        joins_left,
        joins_right,
        map(printed.get, texts, repeat("")),
    )
    for field, column in zip(fields(Token), columns, strict=True):
        deque(map(getattr(Token, field.name).__set__, tokens, column), maxlen=0)
    return [BOUNDARY, LINE_BREAK, *tokens]
