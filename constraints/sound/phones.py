"""Phones in ARPAbet, as CMUdict writes them: a vowel ends in its stress, 1 main, 2 lesser, 0 none.

An *entry* is one pronunciation as a string, "G AA1 R D AH0 N". Rules work on entries, because
regular expressions are much faster than loops over phones.
"""

import re
from collections.abc import Callable, Sequence

Phones = tuple[str, ...]
Lookup = Callable[[str], Sequence[str]]
"""From a word to its entries; empty if it has none."""

VOWELS = frozenset({"AA", "AE", "AH", "AO", "AW", "AY", "EH", "ER", "EY", "IH", "IY", "OW", "OY", "UH", "UW"})
HISSING = frozenset({"S", "Z", "SH", "ZH", "CH", "JH"})
VOICELESS = frozenset({"P", "T", "K", "F", "TH", "S", "SH", "CH", "HH"})
CONSONANTS = HISSING | VOICELESS | {"B", "D", "G", "V", "DH", "M", "N", "NG", "L", "R", "W", "Y"}

_NOT_DIGITS = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ "


def is_vowel(phone: str) -> bool:
    return phone[-1] in "012"


def vowel_places(phones: Sequence[str]) -> list[int]:
    """The index of each vowel.

    >>> vowel_places(["G", "AA1", "R", "D", "AH0", "N"])
    [1, 4]
    """
    return [place for place, phone in enumerate(phones) if phone[-1] in "012"]


def stress_of(entry: str) -> str:
    """The stress digits of an entry, one for each syllable.

    >>> stress_of("G AA1 R D AH0 N")
    '10'
    """
    return entry.encode().translate(None, _NOT_DIGITS).decode()


def restress(entry: str, stress: str) -> str:
    """The entry with a new digit for each vowel.

    >>> restress("AE1 S P EH2 K T", "21")
    'AE2 S P EH1 K T'
    """
    digits = iter(stress)
    return re.sub("[012]", lambda _: next(digits), entry)


def with_s(entry: str) -> str:
    """The plural or possessive: "cats", "dogs", "horses"."""
    last = entry.rpartition(" ")[2]
    return entry + (" IH0 Z" if last in HISSING else " S" if last in VOICELESS else " Z")


def with_ed(entry: str) -> str:
    """The past tense: "walked", "loved", "wanted"."""
    last = entry.rpartition(" ")[2]
    return entry + (" IH0 D" if last in ("T", "D") else " T" if last in VOICELESS else " D")
