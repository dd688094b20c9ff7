"""A text as free-standing tokens."""

import regex

from verseloom.corpora.tokens import Token
from verseloom.corpora.words import HAN, WORD, fold, normalize

STOPS = frozenset(".!?…。！？")
_PIECE = regex.compile(rf"{WORD.pattern}|[.,;:!?。，！？]", regex.V1)


def tokenize(text: str) -> list[Token]:
    tokens = []
    for piece in _PIECE.findall(normalize(text)):
        if WORD.match(piece):
            han = bool(HAN.match(piece))
            tokens.append(Token(-1, piece, fold(piece), han, han))
        else:
            tokens.append(Token(-1, piece, "", True, not piece.isascii()))
    return tokens
