"""Tokens back to text."""

from collections.abc import Sequence
from functools import lru_cache

from verseloom.corpora.tokens import Token
from verseloom.corpora.words import fold, is_verbatim

_PADS = " \xa0\u202f"
"""A mark may bring these along. They do not pile up, or stand at the edge of a line."""
_PADS_AND_EDGES = frozenset([*_PADS, "\n", ""])


def render(tokens: Sequence[Token], case: str = "line") -> str:
    """Print tokens with their spaces, and with a capital on each sentence, line and speech.

    The case "sentence" gives a line none of its own, "spelt" adds none at all, and "lower" takes all away.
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
            capital, resumed = True, False
            # A boundary parts even the marks that would join, unless the script has no spaces.
            if out and not out[-1].isspace() and not (joined and "\u2e80" <= out[-1] <= "\uffef"):
                joined = out[-2:-1] in ("。", "！", "？")
            continue
        elif text == "\n":
            out = out.rstrip(_PADS) + text
            joined, capital = True, capital or case == "line"
            continue
        elif text == ".":
            capital = True
        elif text == "”":
            resumed = True
        elif text == "“" and not resumed and out.endswith((",", ":")):
            capital = True
        if token.joins_left and not token.word and out[-1:] in _PADS_AND_EDGES:
            out = out.rstrip(_PADS)
            out += shown if out[-1:].strip() else shown.lstrip()
        elif joined or token.joins_left:
            out += shown
        else:
            out += " " + shown
        joined = token.joins_right
    return out.rstrip(_PADS)


@lru_cache(maxsize=1 << 14)
def capitalize(text: str) -> str:
    start = 1 if text[0] in "'’‘" else 0
    if is_verbatim(text) or text[start + 1 : start + 2].isupper():  # As in "iPhone".
        return text
    capitalized = text[:start] + text[start].title() + text[start + 1 :]
    # A capital must not change the word, as it would for the dotless ı.
    return capitalized if fold(capitalized) == fold(text) else text


def _lower(text: str) -> str:
    return text if is_verbatim(text) else text.lower()
