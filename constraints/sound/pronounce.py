"""The user's own pronunciations.

Each line holds a word and how to say it, as phones, as stress digits or as a word that sounds the same:

    hermione  HH ER0 M AY1 AH0 N IY0
    reboot    10, 01
    cholmondeley = chumley     # a comment
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from os import PathLike, fspath

from verseloom.constraints.sound import dictionary
from verseloom.constraints.sound.guess import guess
from verseloom.constraints.sound.phones import CONSONANTS, VOWELS, is_vowel, restress, stress_of, vowel_places
from verseloom.constraints.sound.stems import derive
from verseloom.corpora.errors import InputError
from verseloom.corpora.sources import read_text
from verseloom.corpora.words import words

Pronunciations = str | PathLike[str] | Mapping[str, str | Sequence[str]]
"""A file's path, or a mapping from each word to one way of saying it or several."""

_LINE = re.compile(r"([^\s:=(]+)(?:\(\d+\))?\s*[:=]?(.*)")
_FORMS = 'Give phones ("R IY0 B UW1 T"), stress digits ("01") or a word that sounds the same.'


def read_pronunciations(source: Pronunciations) -> dict[str, list[str]]:
    """The entries for each word, in the order given."""
    entries: dict[str, list[str]] = {}
    for place, spelling, ways in _rows(source):
        try:
            folded = words(spelling)
            if len(folded) != 1:
                raise InputError(f'"{spelling}" is not one word.')
            found = [_entry(folded[0], way.strip()) for way in re.split(r"[,|/]|\sor\s", ways)]
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
        entries.setdefault(folded[0], []).extend(found)
    return entries


def _rows(source: Pronunciations) -> Iterator[tuple[str, str, str]]:
    """Yield each row's place for an error message, its word, and its ways of being said as one string."""
    if isinstance(source, Mapping):
        for word, ways in source.items():
            listed = ways if isinstance(ways, list | tuple) else [ways]
            yield f'Pronunciation of "{word}"', word, ",".join(map(str, listed))
        return
    for number, line in enumerate(read_text(source).splitlines(), 1):
        if line := re.split("#|;;;", line)[0].strip():
            found = _LINE.fullmatch(line)
            yield f"{fspath(source)}, line {number}", found[1] if found else line, found[2] if found else ""


def _entry(word: str, way: str) -> str:
    """The entry for one way of saying a word, given as phones, as stress digits or as another word."""
    if not way:
        raise InputError(f'"{word}" has no pronunciation. {_FORMS}')
    if way.isdecimal():
        if set(way) - set("012") or (len(way) > 1 and "1" not in way):
            raise InputError(f'"{way}" is not a stress pattern. Use 1 for stress, 2 for lesser, 0 for none.')
        return _with_stress(word, way)
    if " " not in way and way[-1] not in "012" and len(alike := words(way)) == 1:
        return (_entries(alike[0]) or ["AH1"])[0]
    phones = way.upper().split()
    for phone in phones:
        if phone in VOWELS:
            raise InputError(f'The vowel "{phone}" needs a stress digit: {phone}1, {phone}2 or {phone}0.')
        if phone not in CONSONANTS and not (is_vowel(phone) and phone[:-1] in VOWELS):
            raise InputError(f'"{phone}" is not an ARPAbet phone. {_FORMS}')
    if not any(map(is_vowel, phones)):
        raise InputError(f'"{way}" has no vowel.')
    return " ".join(phones)


def _entries(word: str) -> Sequence[str]:
    return dictionary.lookup(word) or derive(word, dictionary.lookup) or guess(word, dictionary.lookup)


def _with_stress(word: str, stress: str) -> str:
    """The word's usual sounds, cut or padded to the user's count of syllables."""
    entries = _entries(word) or ["AH0"]
    phones = min(
        entries, key=lambda entry: (abs(len(stress_of(entry)) - len(stress)), stress_of(entry) != stress)
    ).split()
    while len(vowels := vowel_places(phones)) > len(stress):
        del phones[min(reversed(vowels), key=lambda place: phones[place][-1] != "0")]
    missing = len(stress) - len(vowels)
    if missing and word.endswith("e") and not is_vowel(phones[-1]):  # The "e" is not silent after all.
        phones.append("IY0")
        missing -= 1
    place = len(phones) - 1 if word.endswith(("ed", "es")) else vowels[-1]
    phones[place:place] = ["AH0"] * missing
    return restress(" ".join(phones), stress)
