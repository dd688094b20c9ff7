"""Where each syllable stands in a line's spelling, so that its beat can be written above it."""

import re

from verseloom.constraints.sound.stems import unaccented
from verseloom.corpora.words import WORD, normalize

_VOWELS = re.compile(r"(?:(?<=q)u|(?<![^aeiou])y)?([aeiouy]+)")
_SILENT_E = re.compile(r"e(?:[sd]|ly|ful|less|ness|ment)?(?![a-z])")
_MOST_LETTERS = 200
"""A longer word is noise, and the work on a word grows with the square of its length."""


def syllable_places(line: str, syllables: tuple[int, ...]) -> list[int]:
    """An index into the normalized line for each syllable, given how many each word has.

    >>> syllable_places("a quiet stone", (1, 2, 1))
    [0, 4, 5, 10]
    """
    return [
        found.start() + place
        for found, count in zip(WORD.finditer(normalize(line)), syllables, strict=True)
        for place in _places_in_word(found[0], count)
    ]


def _places_in_word(word: str, count: int) -> list[int]:
    word = word[:_MOST_LETTERS]
    plain = "".join((unaccented(letter.lower()) or " ")[0] for letter in word)
    groups = [found.span(1) for found in _VOWELS.finditer(plain)]
    places = [start for start, _ in groups]
    while len(places) > count:
        # A silent "e" goes first, then the vowel that an elision drops.
        silent = [place for place in places[1:] if _SILENT_E.match(plain, place)]
        places.remove(silent[-1] if silent else places[-2 if len(places) > 2 else -1])
    second_vowels = [start + 1 for start, end in reversed(groups) if end - start > 1]
    for place in (*second_vowels, *reversed(range(len(plain)))):
        if len(places) < count and place not in places:
            places.append(place)
    return sorted(places + [0] * (count - len(places)))  # A numeral can have more syllables than digits.
