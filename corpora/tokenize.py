"""A phrase or a finished text as free-standing tokens."""

import numpy as np
import regex

from verseloom.corpora.cutting.phrases import cut_phrases
from verseloom.corpora.spelling.vocabulary import describe
from verseloom.corpora.tokens import Token
from verseloom.corpora.words import fold, normalize, visible

_CHARACTER = regex.compile(r"\s*\X")


def tokenize(text: str, mend: bool = False) -> list[Token]:
    """Cut a text as a corpus is cut, but keep its letter case and add no stop or quote. Every id is -1.

    With `mend`, words that are hyphenated across lines are joined.

    >>> [token.text for token in tokenize('"Mr. Hale -- \\'tis late!"')]
    ['“', 'Mr.', 'Hale', '—', "'tis", 'late', '!', '”']
    """
    stream = cut_phrases([text], mend=mend)
    texts = stream.texts(np.flatnonzero(stream.pieces))
    tokens = {text: Token(-1, *describe(text, fold(text))) for text in set(texts)}
    return list(map(tokens.__getitem__, texts))


def tokenize_as_typed(line: str) -> list[Token]:
    """The tokens that `tokenize` gives, but made to print with exactly the line's own marks and spaces.

    >>> [token.printed or token.text for token in tokenize_as_typed("Wait?! Go")]
    ['Wait', '?!', 'Go']
    """
    line = visible(line).strip()
    plain = normalize(line)
    typed: list[Token] = []
    marks: list[Token] = []
    place = 0
    for token in tokenize(line):
        if not token.word:
            marks.append(token)
            continue
        start = plain.find(token.text, place)
        if start < 0 or len(plain) != len(line):  # Emphasis marks stood inside the word.
            return tokenize(line)
        typed += _as_typed(marks, line[place:start], bool(typed), True)
        place, marks = start + len(token.text), []
        spelt = line[start:place]
        left = token.joins_left and not line[start - 1 : start].isspace()
        right = token.joins_right and not line[place : place + 1].isspace()
        typed.append(Token(-1, token.text, token.word, left, right, spelt * (spelt != token.text)))
    return typed + _as_typed(marks, line[place:], bool(typed), False)


def _as_typed(marks: list[Token], between: str, after_word: bool, before_word: bool) -> list[Token]:
    """The marks, made to print as the characters that stand `between` two words.

    Each mark gets one character, and the first also gets any that are left over.
    """
    characters = _CHARACTER.findall(between.rstrip())
    marks = marks or [Token(-1, between.strip())] * bool(characters)
    surplus = len(characters) - len(marks) + 1
    parts = ["".join(characters[:surplus]), *characters[surplus:], between[len(between.rstrip()) :]]
    typed = []
    for number, (mark, part, following) in enumerate(zip(marks, parts, parts[1:], strict=False)):
        left, right = (side[: len(side) - len(side.lstrip())] for side in (part, following))
        printed = left * mark.joins_left + part.lstrip() + right * mark.joins_right
        touches_left = not left and (number > 0 or after_word)
        touches_right = not right and (number + 1 < len(marks) or before_word)
        joins = mark.joins_left or touches_left, mark.joins_right or touches_right
        typed.append(Token(-1, mark.text, "", *joins, printed * (printed != mark.text)))
    return typed
