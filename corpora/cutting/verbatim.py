"""Links, handles, amounts and emoticons hold marks but must not be cut, so stand-ins take their place."""

import re
from collections.abc import Sequence

import numpy as np
import regex

from verseloom.corpora.words import (
    AFTER_NUMBER,
    AMOUNT,
    BEFORE_NUMBER,
    EMOTICON,
    VERBATIM,
    normalize,
)

_FOUND = regex.compile(f"{EMOTICON.pattern}|{VERBATIM.pattern}|{AMOUNT.pattern}", regex.V1)
# Every match of `_FOUND` holds one of these. They are quick to look for, as each has a fixed first character.
_CLUES = {
    **{sign: re.escape(sign) for sign in "@" + BEFORE_NUMBER + AFTER_NUMBER},
    **{sign: f"{sign}[0-9]" for sign in ",/-−"},
    ".": r"\.(?:(?<=www\.)|[0-9])",
    ":": r":(?://|(?<!\S:)\S|[0-9])",
    ";": r";(?<!\S;)\S",
}
_OPEN, _CLOSE = "\ufdd0\ufdd1"  # Unicode keeps these for a program's own use.
HIDDEN = f"{_OPEN}[0-9]+{_CLOSE}"
"""The pattern of a stand-in."""


def hide_verbatim(lines: Sequence[str]) -> tuple[Sequence[str], dict[str, str]]:
    """The lines with stand-ins, and what each of those stands for."""
    text = "\n".join(lines)
    stand_ins: dict[str, str] = {}

    def hide(found: regex.Match[str]) -> str:
        return stand_ins.setdefault(found[0], f"{_OPEN}{len(stand_ins)}{_CLOSE}")

    hidden = [line.replace(_OPEN, " ") for line in lines] if _OPEN in text else list(lines)
    places = [
        found.start() for sign, clue in _CLUES.items() if sign in text for found in re.finditer(clue, text)
    ]
    ends = np.cumsum([len(line) + 1 for line in lines] if places else [])
    for index in np.unique(ends.searchsorted(places, "right")).tolist():
        if _FOUND.search(line := normalize(hidden[index])):
            hidden[index] = _FOUND.sub(hide, line)
    return hidden, {stand_in: text for text, stand_in in stand_ins.items()}
