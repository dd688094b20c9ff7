"""A rhyming dictionary."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import compress, product
from typing import NamedTuple

from verseloom.constraints.sound.dictionary import lookup
from verseloom.constraints.sound.ear import Ear, default_ear
from verseloom.constraints.sound.phones import Phones, is_vowel
from verseloom.constraints.sound.reading import Reading
from verseloom.constraints.sound.rhyme import UNVOICED, carries_rhyme, rhyme_sounds, rhymes, stressed_places
from verseloom.constraints.sound.stems import stem_spellings
from verseloom.corpora.errors import InputError
from verseloom.corpora.sources import sample
from verseloom.corpora.turns import takes_turns
from verseloom.corpora.words import fold, words

_ENDINGS = {"s": 1, "es": 1, "er": 1, "ing": 2, "ed": 2, "est": 2, "ly": 2, "ness": 2, "less": 2, "ful": 2}
"""How well each ending vouches for its stem. Surnames take the first three as well."""
_PLAIN_OR_CONTRACTED = re.compile(r"[^\W\d_]{2,}|[a-z]+(?:n't|'ll|'ve|'re|'m)|(?:i|you|s?he|we|they)'d")
_ALIKE_AT_END = (("R", "ER0", "ER1", "ER2"), ("M", "N", "NG"), *UNVOICED.items())
_SOUNDS_KEPT, _EARS_KEPT = 2048, 4
Readings = tuple[Reading, ...]


@takes_turns
def find_rhymes(
    word: str, kind: str = "perfect", ear: Ear | None = None, counts: Mapping[str, int] | None = None
) -> list[str]:
    """The words that rhyme with `word`, commonest first. Other kinds leave out the perfect rhymes.

    They come from `counts`, which maps a corpus's folded words to their counts, or else from the dictionary.
    An empty list means that nothing rhymes; a word of unknown sound is an error.

    >>> find_rhymes("moon", counts={"spoon": 1, "soon": 5, "sun": 9})
    ['soon', 'spoon']
    """
    ear = ear or default_ear()
    asked = _last_word(word)
    readings = _readings_of(asked, ear)
    sounds = _sounds(readings, kind)

    def answering(candidates: Iterable[str]) -> list[str]:
        return [
            word
            for word in candidates
            if sounds & _sounds(others := _everyday(word, ear), kind)
            and carries_rhyme(word)
            and _answers(readings, others, kind)
        ]

    if counts is not None:
        found = answering(word for word in counts if word != asked)
        return sorted(found, key=lambda word: (-counts[word], word))
    listed = [word for word in _dictionary_of(ear).rhymes(readings, kind) if word != asked]
    if not asked.endswith("in'"):
        return listed
    # A word that has dropped its "g" is answered first by others that do.
    dropped = answering(word[:-1] + "'" for word in ear.headwords(("IH0 NG",)) if word.isalpha())
    dropped.sort(key=lambda word: _dictionary_rank(word[:-1] + "g"))
    return dropped + [word for word in listed if word + "'" not in dropped]


class _Shelf(NamedTuple):
    """The dictionary's words that have one of some sounds, commonest first."""

    words: list[str]
    groups: list[int]
    """Words whose rhyming syllables begin and end alike are in one group, and rhyme with the same words."""
    readings: list[Readings]
    """Those of one word from each group."""


class _Dictionary:
    """Hearing every word would take seconds, so the words of a sound are heard when it is first asked for."""

    def __init__(self, ear: Ear) -> None:
        self._ear = ear
        self._shelf = lru_cache(_SOUNDS_KEPT)(self._fill_shelf)
        self.rhymes = lru_cache(_SOUNDS_KEPT)(self._find)

    def _find(self, readings: Readings, kind: str) -> tuple[str, ...]:
        shelf = self._shelf(_sounds(readings, kind), kind, _last_phones(readings, kind))
        answers = [_answers(readings, others, kind) for others in shelf.readings]
        return tuple(compress(shelf.words, map(answers.__getitem__, shelf.groups)))

    def _fill_shelf(self, sounds: frozenset[str], kind: str, last_phones: tuple[str, ...]) -> _Shelf:
        vowels = {sound[:2] for sound in sounds} if kind in ("perfect", "assonance") else ()
        heard = {
            word: readings
            for word in filter(_PLAIN_OR_CONTRACTED.fullmatch, self._ear.headwords(last_phones, vowels))
            if sounds & _sounds(readings := _everyday(word, self._ear), kind) and carries_rhyme(word)
        }
        ranked = sorted(heard, key=_dictionary_rank)
        ends = [tuple(map(_rhyming_end, heard[word])) for word in ranked]
        examples = {end: heard[word] for end, word in zip(ends, ranked, strict=True)}
        numbers = {end: number for number, end in enumerate(examples)}
        return _Shelf(ranked, [numbers[end] for end in ends], list(examples.values()))


_dictionary_of = lru_cache(_EARS_KEPT)(_Dictionary)


def _answers(readings: Readings, others: Readings, kind: str) -> bool:
    """Whether two words make this kind of rhyme, and not a perfect one if another kind is asked for."""
    pairs = list(product(readings, others))
    if not any(rhymes(a, b, kind) for a, b in pairs):
        return False
    return kind == "perfect" or not any(rhymes(a, b) for a, b in pairs)


def _sounds(readings: Readings, kind: str) -> frozenset[str]:
    sounds: frozenset[str] = frozenset()
    for reading in readings:
        sounds |= rhyme_sounds(reading, kind)
    return sounds


def _rhyming_end(reading: Reading) -> Phones:
    """All of a word that its rhymes depend on: from the vowel before its main stress.

    >>> " ".join(_rhyming_end(default_ear().readings("afternoon")[0]))
    'ER0 N UW1 N'
    """
    phones = reading.phones
    earlier = [place for place in range(stressed_places(phones)[0]) if is_vowel(phones[place])]
    return phones[max(earlier, default=0) :]


def _everyday(word: str, ear: Ear) -> Readings:
    return tuple([reading for reading in ear.readings(word) if not reading.poetic])


def _last_word(text: str) -> str:
    """With the apostrophe of "lovin'", since the dictionary's "lovin" is a surname."""
    found = words(text)
    if not found:
        raise InputError(f'"{text}" is not a word.')
    return found[-1] + "'" * fold(text).rstrip(" .,!?").endswith("in'")


def _readings_of(asked: str, ear: Ear) -> Readings:
    """How the asked word is said in everyday speech. It is an error if that is unknown."""
    readings = _everyday(asked, ear)
    if not readings:
        alike = [word for word in ear.headwords() if word[0] == asked[0] and words(word) == [word]]
        near = ", ".join(f'"{word}"' for word in get_close_matches(asked, alike, 3, 0.8))
        raise InputError(
            f'The sound of "{asked}" is unknown. '
            + (f"Did you mean {near}? " if near else "")
            + "A --pronounce file can give it."
        )
    return readings


def _last_phones(readings: Readings, kind: str) -> tuple[str, ...]:
    """How a word that rhymes may end. Asking this first spares hearing most of the dictionary."""
    if kind not in ("perfect", "slant"):
        return ("",)
    endings: list[str] = []
    for last in (reading.phones[-1] for reading in readings):
        alike = [phone for group in _ALIKE_AT_END if last in group for phone in group]
        if kind == "perfect" and last[-1] == "1" and not alike:
            endings += [last[:-1] + stress for stress in "012"]
        else:
            endings += alike or ("012" if is_vowel(last) else [last])
    return tuple(sorted(set(endings)))


@cache
def _sample_counts() -> Counter[str]:
    return Counter(words(sample().text))


def _dictionary_rank(word: str) -> tuple[int, int, int, str]:
    return -_sample_counts()[word], -_commonness(word), len(word), word


def _commonness(word: str) -> int:
    """CMUdict has no counts and is full of surnames, but a word in common use has relatives there."""
    inherited = [
        _family(stem) - (4 if ending in ("er", "est") else 1)
        for ending in _ENDINGS
        if word.endswith(ending) and len(word) > len(ending) + 1
        for stem in _stems(word, ending)
        if _sounds_within(stem, word)
    ]
    return max([_family(word), *inherited])


def _family(word: str) -> int:
    """How strongly the dictionary's other forms of a word, and the sample, vouch for it."""
    bases = {word, word.removesuffix("e"), word + word[-1], word[:-1] + "i"}
    endings = {
        ending
        for ending, base in product(_ENDINGS, bases)
        if word in _stems(base + ending, ending) and _sounds_within(word, base + ending)
    }
    return 2 * (word in _sample_counts()) + sum(_ENDINGS[ending] for ending in endings)


def _stems(word: str, ending: str) -> list[str]:
    stem = word.removesuffix(ending)
    return stem_spellings(stem)[:2] if ending[0] in "ei" or stem.endswith("i") else [stem]


def _sounds_within(stem: str, word: str) -> bool:
    entries = lookup(word)
    return bool(entries) and any(entry.startswith(start + " ") for start in lookup(stem) for entry in entries)
