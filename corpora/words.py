"""What a word is, and the spelling by which words compare."""

import re
import unicodedata

import regex

_LETTER = r"[[\p{L}\p{N}]--\p{Han}]"
_LETTERS = rf"{_LETTER}[[\p{{L}}\p{{N}}\p{{M}}]--\p{{Han}}]*+"
HAN = regex.compile(r"[\p{Han}&&[\p{L}\p{N}]]\p{M}*+", regex.V1)
WORD = regex.compile(rf"{_LETTERS}(?:['\-]{_LETTERS})*+|{HAN.pattern}", regex.V1)
"""A run of letters or digits with any inner apostrophes and hyphens, or one Han character."""

# Control characters that are not white space, soft hyphens, and zero-width and direction marks.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
)
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_LOOKALIKES = {"’": "'", "‘": "'", "ʼ": "'", "‛": "'", "´": "'", "`": "'", "‐": "-", "‑": "-"}


def normalize(text: str) -> str:
    """Remove the differences that only show how a text was typed or saved."""
    text = _INVISIBLE.sub("", without_colours(text))
    for lookalike, plain in _LOOKALIKES.items():
        text = text.replace(lookalike, plain)
    return unicodedata.normalize("NFC", text)


def without_colours(text: str) -> str:
    """Remove a terminal's colour codes."""
    return _COLOUR_CODE.sub("", text) if "\x1b" in text else text


def fold(text: str) -> str:
    """The spelling by which words compare.

    >>> fold("Don’t")
    "don't"
    """
    if text.isascii() and text.isalnum():
        return text.lower()
    # Case folding can take an accented letter apart again.
    return unicodedata.normalize("NFC", normalize(text).casefold())


def words(text: str) -> list[str]:
    """The folded words of a text.

    >>> words("’Tis the Owl’s self-love!")
    ['tis', 'the', "owl's", 'self-love']
    """
    found = WORD.findall(normalize(text))
    return fold(" ".join(found)).split()


def word_list(text: str) -> frozenset[str]:
    """A table of words, written with spaces between them."""
    return frozenset(text.split())


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
