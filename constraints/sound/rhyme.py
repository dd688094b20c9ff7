"""Rhyme, assonance, consonance and alliteration between readings."""

from verseloom.constraints.sound.phones import bare, vowel_places
from verseloom.constraints.sound.reading import CLITIC, LIGHT, Reading
from verseloom.constraints.sound.shapes import shape_of

KINDS = ("perfect", "slant", "assonance", "consonance")


def _start(reading: Reading) -> int:
    places = vowel_places(reading.phones)
    return max((place for place in places if reading.phones[place][-1] == "1"), default=places[-1])


def rhyme_sounds(reading: Reading, kind: str = "perfect") -> frozenset[str]:
    return frozenset({" ".join(bare(reading.phones[_start(reading) :]))})


def identical(a: Reading, b: Reading) -> bool:
    return bare(a.phones[max(_start(a) - 1, 0) :]) == bare(b.phones[max(_start(b) - 1, 0) :])


def rhymes(a: Reading, b: Reading, kind: str = "perfect") -> bool:
    return not rhyme_sounds(a, kind).isdisjoint(rhyme_sounds(b, kind)) and not identical(a, b)


def carries_rhyme(word: str) -> bool:
    return shape_of(word, "1") not in (CLITIC, LIGHT)


def onset(reading: Reading) -> str:
    return "" if reading.phones[0][-1].isdigit() else reading.phones[0]


def join(first: Reading, last: Reading) -> Reading:
    weak = tuple(phone[:-1] + "0" if phone[-1].isdigit() else phone for phone in last.phones)
    return Reading(first.phones + weak, first.shape + last.shape)
