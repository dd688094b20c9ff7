"""Tokens back to text."""

from collections.abc import Sequence
from functools import lru_cache

from verseloom.corpora.tokens import Token
from verseloom.corpora.words import FIRST_CJK, fold, is_verbatim

_PADS = " \xa0\u202f"
"""Spaces that a mark may be printed with, as in French.

They do not pile up, or stand at the edge of a line.
"""
_PADS_AND_EDGES = frozenset([*_PADS, "\n", ""])


def render(tokens: Sequence[Token], case: str = "line") -> str:
    """Print tokens with their spaces, and with a capital on each sentence, line and speech.

    With the case "sentence", lines get no capital. "spelt" adds none at all, and "lower" removes them all.

    >>> from verseloom.corpora.tokenize import tokenize
    >>> render(tokenize('rain fell . she said , "wait"'))
    'Rain fell. She said, “Wait”'
    """
    adds_capitals = case in ("line", "sentence")
    out = ""
    joined = True  # No space is due before the next token.
    capital = True  # The next word takes a capital.
    resumed = False  # A quotation has closed in this sentence, so the next one carries it on.
    for token in tokens:
        text, shown = token.text, token.printed or token.text
        if token.word:
            if capital and adds_capitals:
                shown = capitalize(shown)
            elif case == "lower":
                shown = _lower(shown)
            capital = False
        elif not text:
            capital, resumed, joined = True, False, _joins_across_boundary(out, joined)
            continue
        elif text == "\n":
            out = out.rstrip(_PADS) + text
            joined, capital = True, capital or case == "line"
            continue
        elif text == "”":
            resumed = True
        elif text == "." or (text == "“" and not resumed and out.endswith((",", ":"))):
            capital = True
        if token.joins_left and not token.word and out[-1:] in _PADS_AND_EDGES:
            out = out.rstrip(_PADS)
            out += shown if out[-1:].strip() else shown.lstrip()
        else:
            out += shown if joined or token.joins_left else " " + shown
        joined = token.joins_right
    return out.rstrip(_PADS)


def _joins_across_boundary(out: str, joined: bool) -> bool:
    """Does the next sentence follow with no space? It does at a line's start, and in Chinese and Japanese."""
    if not out or out[-1].isspace() or (joined and FIRST_CJK <= out[-1] <= "\uffef"):
        return joined
    return out[-2:-1] in ("。", "！", "？")  # As when a quote closes after such a stop.


@lru_cache(maxsize=1 << 14)
def capitalize(text: str) -> str:
    """The word with a capital first letter, unless its letter case is its own.

    >>> [capitalize(word) for word in ("owl", "'tis", "iPhone", "@ann")]
    ['Owl', "'Tis", 'iPhone', '@ann']
    """
    start = 1 if text[0] in "'’‘" else 0
    if is_verbatim(text) or text[start + 1 : start + 2].isupper():  # As in "iPhone".
        return text
    capitalized = text[:start] + text[start].title() + text[start + 1 :]
    # A capital must not change the word, as it would for the dotless ı.
    return capitalized if fold(capitalized) == fold(text) else text


def _lower(text: str) -> str:
    return text if is_verbatim(text) else text.lower()
