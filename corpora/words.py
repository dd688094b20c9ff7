"""What a word is, and the spelling by which words compare."""

import re
import unicodedata

import regex

LETTER = r"[[\p{L}\p{N}]--\p{Han}]"
"""The pattern of a letter or a digit, but for Han characters, each of which is a word by itself."""
STAND_IN = "\U0002000b"
"""Holds a place in a text that is to be cut. As a Han character, it stays one word whatever touches it."""
FIRST_CJK = "\u2e80"
"""The characters of Chinese, Japanese and Korean begin here."""
_LETTERS = rf"{LETTER}[[\p{{L}}\p{{N}}\p{{M}}\u200c\u200d]--\p{{Han}}]*+"
_SUPPLIED = r"\[[\p{L}--\p{Han}]{1,3}\]"  # By an editor, as in "[T]he" and "walk[ed]".
HAN = regex.compile(r"[\p{Han}&&[\p{L}\p{N}]]\p{M}*+", regex.V1)
PLAIN_WORD = regex.compile(
    rf"(?:{_SUPPLIED})?{_LETTERS}(?:['\-]{_LETTERS}|{_SUPPLIED}(?:{_LETTERS})?)*+|{HAN.pattern}", regex.V1
)
"""A run of letters or digits with any inner apostrophes, hyphens and joiners, or one Han character."""

_NAME = r"[\w--\p{Han}]{1,100}+"
_IN_LINK = r"""[^\s\p{C}\p{Han}<>"“”«»()\[\]—…，。、！？]"""
VERBATIM = regex.compile(
    rf"(?<![\w--\p{{Han}}])(?:"
    rf"(?:https?://|ftp://|www\.)(?:{_IN_LINK}|\({_IN_LINK}{{0,100}}\)){{1,800}}(?<![.,;:!?'*_])"
    rf"|[@#](?=[\d_]{{0,99}}{LETTER}(?<!\d)){_NAME}(?:['.@\-]{_NAME}){{0,5}}"
    r"|(?<![.+\-])[a-zA-Z0-9][a-zA-Z0-9_.+\-]{0,63}+@[a-zA-Z0-9\-]{1,63}(?:\.[a-zA-Z0-9\-]{1,63}){1,5})",
    regex.V1,
)
"""A link, a handle, a tag or an e-mail address. It is one word, and is never respelt."""
BEFORE_NUMBER, AFTER_NUMBER = "$£€¥₹#", "$£€¥₹¢%°"
AMOUNT = regex.compile(
    rf"(?=[\-−]?[{BEFORE_NUMBER}]?[0-9])(?![0-9]++(?![.,:/][0-9]|[{AFTER_NUMBER}]))"  # It has a sign,
    rf"(?<!{LETTER}['\-\]_]?|[\p{{M}}{AFTER_NUMBER}]|[0-9][.,:/])"  # and is no part of a longer word.
    rf"(?:(?<![^\s(_])[\-−])?[{BEFORE_NUMBER}]?[0-9]++(?:[.,:/][0-9]++)*+[{AFTER_NUMBER}]?+"
    rf"(?:['\-]?{_LETTERS})*+(?!_*[@#\[]|_+{LETTER})",
    regex.V1,
)
"""A number with its signs, such as "-3.5°" or "$1,000". It is one word, because it is said as a whole."""
AND = "&"
"""The one sign that is a word by itself."""
EMOTICON = regex.compile(r"(?<!\S)[:;]['\-]?[()DPp]{1,3}(?![^\s.,!?])")
# The first branch is a shortcut: most words are plain letters up to the next space.
WORD = regex.compile(
    rf"[a-zA-Z]++(?=[ ,;\n])|(?=[^ ,.\n])(?:{EMOTICON.pattern}(*SKIP)(*FAIL)|{VERBATIM.pattern}"
    rf"|{AMOUNT.pattern}|{PLAIN_WORD.pattern}|{AND})",
    regex.V1,
)
_NOT_PLAIN = re.compile(r"[\[@#.]")
_BRACKETED = regex.compile(_SUPPLIED, regex.V1)

# Control characters that are not white space, soft hyphens, and zero-width and direction marks.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
)
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_LOOKALIKES = {"’": "'", "‘": "'", "ʼ": "'", "‛": "'", "´": "'", "`": "'", "‐": "-", "‑": "-"}


def normalize(text: str) -> str:
    """Remove the differences that only show how a text was typed or saved.

    >>> normalize("o’er\\u200b")
    "o'er"
    """
    text = visible(text)
    for lookalike, plain in _LOOKALIKES.items():
        text = text.replace(lookalike, plain)
    return text


def visible(text: str) -> str:
    """The text without invisible characters, and with each accented letter as one character."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", without_colours(text)))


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
    text = normalize(text).replace("ẞ", "ß")
    if "[" in text:
        text = _BRACKETED.sub(lambda letters: letters[0][1:-1], text)
    # Case folding would make "Massen" of "Maßen", and it can take an accented letter apart again.
    return unicodedata.normalize("NFC", "ß".join(map(str.casefold, text.split("ß"))))


def words(text: str) -> list[str]:
    """The folded words of a text.

    >>> words("’Tis the Owl’s self-love!")
    ['tis', 'the', "owl's", 'self-love']
    """
    found = WORD.findall(normalize(text))
    return fold(" ".join(found)).split()


def is_verbatim(text: str) -> bool:
    """Is this a word whose letter case is never changed: a link, a handle, or one with an editor's brackets?

    >>> is_verbatim("@ann"), is_verbatim("[T]he"), is_verbatim("Mr.")
    (True, True, False)
    """
    return bool(_NOT_PLAIN.search(text) and (_BRACKETED.search(text) or VERBATIM.match(text)))


def has_own_capital(text: str, word: str) -> bool:
    """Does this spelling, seen in the middle of a sentence, show a name? `word` is its folded form.

    >>> has_own_capital("Ann", "ann"), has_own_capital("I'll", "i'll")
    (True, False)
    """
    return text[:1].isupper() and word.partition("'")[0] not in ("i", "o")


def word_list(text: str) -> frozenset[str]:
    """The set of the words in a string that has white space between them."""
    return frozenset(text.split())


def with_line_feeds(text: str) -> str:
    """The text with a plain line feed for each line end of Windows or the old Mac."""
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
