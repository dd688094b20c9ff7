"""How closely the ends of two lines rhyme."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from verseloom.constraints.sound.ear import Ear
from verseloom.constraints.sound.phones import Phones, vowel_places
from verseloom.constraints.sound.reading import CLITIC, FREE, LIGHT
from verseloom.constraints.sound.rhyme import join, promoted_tails, rhyme_sounds


class Closeness(IntEnum):
    NONE = 0
    FAINT = 1
    """Only the last consonants agree: "rage", "marriage"."""
    NEAR = 2
    """A slant rhyme, or one for the eye: "fear", "there"."""
    CLOSE = 3
    """A slant rhyme that the spelling bears out: "love", "prove"."""
    PROMOTED = 4
    """Perfect, once a weak last syllable is given a beat: "be", "eternity"."""
    PERFECT = 5


# Spellings that printers once used at will.
_OLD_SPELLINGS = (
    (r"'", "e"),
    (r"(?<=[aeiourl])u(?=e(?:[sdr]|st|th)?$)", "v"),
    (r"ie(?=s?$)|y", "i"),
    (r"([^aeiou])\1", r"\1"),
    (r"(?<=[aeiou])([^aeiou]+)e(?=[sd]?$)", r"\1"),
)
_LAST_VOWELS = re.compile(r"[aeiou]+[^aeiou]*(?:e(?:r|th|st)|ing)$|[aeiou]+[^aeiou]*$")


@dataclass(frozen=True, slots=True)
class Ending:
    """All the ways in which a line's end can be heard."""

    perfect: frozenset[str]
    promoted: frozenset[str]
    slant: frozenset[str]
    spelling: str
    consonants: frozenset[str]


def ending_of(words: Sequence[str], ear: Ear) -> Ending:
    """The ending of a line of folded words. A small last word is also heard joined to the one before it."""
    readings = [r for word in words[-1:] for r in ear.readings(word, guess=True) if r.shape != CLITIC]
    if len(words) > 1 and readings and readings[0].shape in (FREE, LIGHT):
        readings += [join(first, readings[0]) for first in ear.readings(words[-2], guess=True)]
    return Ending(
        frozenset(sound for reading in readings if not reading.strained for sound in rhyme_sounds(reading)),
        frozenset(sound for r in readings for sound in (*rhyme_sounds(r), *promoted_tails(r.phones))),
        frozenset(sound for reading in readings for sound in rhyme_sounds(reading, "slant")),
        _spelt_ending(words[-1]) if readings else "",
        frozenset(filter(None, (_last_consonants(reading.phones) for reading in readings))),
    )


def closeness(a: Ending, b: Ending) -> Closeness:
    if a.perfect & b.perfect:
        return Closeness.PERFECT
    if a.promoted & b.promoted:
        return Closeness.PROMOTED
    slant, spelt = bool(a.slant & b.slant), bool(a.spelling) and a.spelling == b.spelling
    if slant or spelt:
        return Closeness.CLOSE if slant and spelt else Closeness.NEAR
    return Closeness.FAINT if a.consonants & b.consonants else Closeness.NONE


def _spelt_ending(word: str) -> str:
    """A word's spelling from its last vowels on, without the differences of old printing.

    >>> _spelt_ending("loue"), _spelt_ending("prove")
    ('ov', 'ov')
    """
    for pattern, plain in _OLD_SPELLINGS:
        word = re.sub(pattern, plain, word)
    found = _LAST_VOWELS.search(word)
    return found[0] if found else ""


def _last_consonants(phones: Phones) -> str:
    last = vowel_places(phones)[-1]
    consonants = ("R",) * phones[last].startswith("ER") + phones[last + 1 :]
    return " ".join(consonants).replace("Z", "S")
