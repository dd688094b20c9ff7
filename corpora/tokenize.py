"""A phrase or a finished text as free-standing tokens."""

import numpy as np

from verseloom.corpora.dots import resolve_dots
from verseloom.corpora.marks import STOPS
from verseloom.corpora.pieces import scan
from verseloom.corpora.punctuation import merge_marks
from verseloom.corpora.quotes import resolve_quotes
from verseloom.corpora.tokens import Token
from verseloom.corpora.vocabulary import describe
from verseloom.corpora.words import fold

__all__ = ["STOPS", "tokenize"]


def tokenize(text: str) -> list[Token]:
    """Cut a text as a corpus is cut, but keep its letter case and supply nothing. Every id is -1.

    >>> [token.text for token in tokenize('"Mr. Hale -- \\'tis late!"')]
    ['“', 'Mr.', 'Hale', '—', "'tis", 'late', '!', '”']
    """
    stream = scan([text.replace("\n", " ")])
    resolve_quotes(stream, np.zeros(1, np.int32))
    resolve_dots(stream)
    merge_marks(stream)
    pieces, texts = stream.pieces[stream.pieces > 0].tolist(), stream.lexicon.texts
    tokens = {piece: Token(-1, *describe(texts[piece], fold(texts[piece]))) for piece in set(pieces)}
    return list(map(tokens.__getitem__, pieces))
