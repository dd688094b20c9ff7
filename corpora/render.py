"""Tokens back to text."""

from collections.abc import Sequence
from functools import lru_cache

from verseloom.corpora.tokens import Token
from verseloom.corpora.words import fold


def render(tokens: Sequence[Token]) -> str:
    """Print tokens with their spaces, and with a capital on each sentence, line and speech."""
    out = ""
    joined = True  # No space is due before the next token.
    capital = True  # The next word takes a capital.
    resumed = False  # A quotation has closed in this sentence, so the next one carries it on.
    for token in tokens:
        text = token.text
        if token.word:
            if capital:
                text = _capitalize(text)
                capital = False
        elif not text:
            capital, resumed = True, False
            # A boundary parts even the marks that would join, unless the script has no spaces.
            if out and out[-1] not in " \n" and not (joined and out[-1] >= "\u2e80"):
                joined = out.endswith(("。”", "！”", "？”"))
            continue
        elif text == "\n":
            out += text
            joined = capital = True
            continue
        elif text == ".":
            capital = True
        elif text == "”":
            resumed = True
        elif text == "“" and not resumed and out.endswith((",", ":")):
            capital = True
        if joined or token.joins_left:
            out += text
        else:
            out += " " + text
        joined = token.joins_right
    return out


@lru_cache(maxsize=1 << 14)
def _capitalize(text: str) -> str:
    start = 1 if text[0] == "'" else 0
    capitalized = text[:start] + text[start].title() + text[start + 1 :]
    # A capital must not change the word, as it would for the dotless ı.
    return capitalized if fold(capitalized) == fold(text) else text
