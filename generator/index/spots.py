"""Finds a corpus's tokens again in the text that they were cut from, to quote it as it is spelt."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

import regex

from verseloom.corpora.marks import DASH, ELLIPSIS
from verseloom.corpora.tokens import Token
from verseloom.corpora.words import AND, fold, normalize

Spot = tuple[int, int]
"""A range of characters."""
LINE_END = re.compile(r"\r\n?|\n")
_LETTERS = regex.compile(rf"[[\p{{L}}\p{{N}}\p{{M}}]--[\p{{Han}}ʼ]]+|\p{{Han}}\p{{M}}*|{AND}", regex.V1)
_TYPED = {DASH: "[—―‒⸺–-]+", ELLIPSIS: r"[…⋯]|\.(?: ?\.){2,}", "。": "[。．｡]"}


def spots(text: str, tokens: Sequence[Token], lines: Iterable[int]) -> list[Spot | None]:
    """Where each token stands, given its line from 0. None for one that the reading supplied.

    >>> from verseloom.corpora.tokenize import tokenize
    >>> text = "’Tis late--go"
    >>> [text[start:stop] for start, stop in spots(text, tokenize(text), [0] * 4)]
    ['’Tis', 'late', '--', 'go']
    """
    found = list(_of_words(text, tokens, lines))
    limits, limit = [], len(text)
    for spot in reversed(found):
        limits.append(limit := spot[0] if spot else limit)
    cursor = 0
    for number, (token, limit) in enumerate(zip(tokens, reversed(limits), strict=True)):
        if token.text and not token.word:
            mark = re.compile(_TYPED.get(token.text) or re.escape(token.text)).search(text, cursor, limit)
            found[number] = mark.span() if mark else None
        if spot := found[number]:
            cursor = spot[1]
    return found


def _of_words(text: str, tokens: Sequence[Token], lines: Iterable[int]) -> Iterator[Spot | None]:
    """Words are matched by their letters alone, since a hyphen or a line's end may have parted those."""
    parts = list(_LETTERS.finditer(text))
    starts, folded = [part.start() for part in parts], [fold(part[0]) for part in parts]
    firsts = [0, *(bisect_left(starts, end.end()) for end in LINE_END.finditer(text)), len(parts)]
    at, parted = 0, cache(_parted)
    for token, line in zip(tokens, lines, strict=True):
        (letters, *edges), spot = parted(token), None
        begin, end = (firsts[min(each, len(firsts) - 1)] for each in (line, line + 2))
        for first in range(max(at, begin), end) if letters else ():
            if beyond := _spelt_from(folded, first, letters):
                spot, at = _widened(text, starts[first], parts[beyond - 1].end(), *edges), beyond
                break
        yield spot


def _parted(token: Token) -> tuple[str, str, str]:
    """A word's folded letters, the signs before them and those after."""
    if not (own := list(_LETTERS.finditer(token.text)) if token.word else []):
        return "", "", ""
    return "".join([fold(part[0]) for part in own]), token.text[: own[0].start()], token.text[own[-1].end() :]


def _spelt_from(parts: Sequence[str], at: int, letters: str) -> int:
    """The number of the part after those that spell these letters from `at` on, or 0 if they do not.

    >>> _spelt_from(["so", "to", "day"], 1, "today"), _spelt_from(["so", "to", "day"], 0, "today")
    (3, 0)
    """
    while letters and at < len(parts) and letters.startswith(parts[at]):
        letters, at = letters[len(parts[at]) :], at + 1
    return 0 if letters else at


def _widened(text: str, start: int, stop: int, head: str, tail: str) -> Spot:
    """A word's range with the signs at its edges, as in "'tis", "Mr." and "$5".

    >>> _widened("Mr. Hyde", 0, 2, "", ".")
    (0, 3)
    """
    has_head = normalize(text[max(start - len(head), 0) : start]) == head
    has_tail = normalize(text[stop : stop + len(tail)]) == tail
    return start - len(head) * has_head, stop + len(tail) * has_tail
