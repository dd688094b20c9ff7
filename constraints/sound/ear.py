"""The ear: every way to say a word."""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import islice, product
from typing import TYPE_CHECKING

from verseloom.constraints.sound import dictionary
from verseloom.constraints.sound.aloud import LETTER_A, is_initials, roman_numeral, said_aloud
from verseloom.constraints.sound.elision import easy_changes, strained_changes
from verseloom.constraints.sound.phones import stress_of
from verseloom.constraints.sound.reading import CLITIC, FREE, HEAVY, LIGHT, SLACK, Reading
from verseloom.constraints.sound.shapes import shape_of, shape_of_stress
from verseloom.constraints.sound.stems import derive

if TYPE_CHECKING:
    from verseloom.constraints.sound.pronounce import Pronunciations

_LONGEST_WORD = 60
"""A longer run of letters is noise, and slow to search for parts."""
_MOST_COMPOUND_READINGS = 12


class Ear:
    """Knows how words are said. `pronounce` holds the user's own pronunciations, which come before all else.

    >>> [reading.stress for reading in Ear().readings("glimmering")]
    ['100', '10']
    """

    def __init__(self, pronounce: "Pronunciations | None" = None) -> None:
        self._own: dict[str, list[str]] = {}
        if pronounce is not None:
            from verseloom.constraints.sound.pronounce import read_pronunciations

            self._own = read_pronunciations(pronounce)
        self._known: dict[str, tuple[Reading, ...]] = {}
        self._with_guesses: dict[str, tuple[Reading, ...]] = {}

    def readings(self, word: str, guess: bool = False) -> tuple[Reading, ...]:
        """The ways to say a folded word, the everyday one first; empty if it is unknown.

        `guess` adds what is speculative: guesses at an unknown word, and the strained readings of any word.
        """
        heard = self._with_guesses if guess else self._known
        readings = heard.get(word)
        if readings is None:
            readings = heard[word] = self._hear(word, guess)
        return readings

    def headwords(self, endings: tuple[str, ...] = ("",), vowels: Collection[str] = ()) -> list[str]:
        """The dictionary's words and the user's. The arguments narrow them as in `dictionary.headwords`."""
        return list(dict.fromkeys([*dictionary.headwords(endings, vowels), *self._own]))

    def _lookup(self, word: str) -> Sequence[str]:
        return self._own.get(word) or dictionary.lookup(word)

    def _hear(self, word: str, guess: bool) -> tuple[Reading, ...]:
        if word in self._own:  # The user's word is final: nothing is added to it.
            return tuple(
                Reading(tuple(entry.split()), shape_of_stress(stress_of(entry)))
                for entry in dict.fromkeys(self._own[word])
            )
        if len(word) > _LONGEST_WORD:
            return ()
        if word == LETTER_A:
            return _readings(word, dictionary.lookup(word), False, guess)
        if not word.isalpha() and (parts := said_aloud(word)) != [word]:
            return self._hear_parts(word, parts, guess)
        if entries := dictionary.lookup(word) or derive(word, self._lookup):
            return _readings(word, entries, False, guess)
        if ways := roman_numeral(word):
            return tuple(reading for way in ways for reading in self._in_a_row(way, guess))
        if is_initials(word):
            return self._in_a_row(list(word), guess)
        if not guess:
            return ()
        from verseloom.constraints.sound import guess as guessing  # Its rules are slow to compile.

        return _readings(word, guessing.guess(word, self._lookup), True, True)

    def _in_a_row(self, words: list[str], guess: bool) -> tuple[Reading, ...]:
        """The readings of several words that are said as one."""
        if len(words) < 2:
            return self.readings(words[0], guess) if words else ()
        return _compound([self.readings(word, guess) for word in words])

    def _hear_parts(self, written: str, parts: list[str], guess: bool) -> tuple[Reading, ...]:
        """The readings of a word that is read as several `parts`, such as a number or a hyphenated word."""
        apart = self._in_a_row(parts, guess)
        if len(parts) != 2 or written != "-".join(parts) or not self._lookup(word := "".join(parts)):
            return apart
        joined = self.readings(word, guess)
        if not apart or apart[0].guessed:
            return joined
        # "to-morrow" is "tomorrow", but "go-on" is not "goon".
        return joined + apart if joined[0].syllables == apart[0].syllables else apart


def _readings(word: str, entries: Sequence[str], guessed: bool, strain: bool) -> tuple[Reading, ...]:
    """A reading for each entry and for each change that verse makes to it.

    `strain` adds the strained ones.
    """
    kinds = dict.fromkeys(entries, (False, False))
    for entry in () if "'r" in word else entries:  # "pow'r" has said how it is to be read.
        for changed in easy_changes(entry):
            # Speakers differ on "desire", so neither count is a licence.
            kinds.setdefault(changed, ("ire" not in word or "AY" not in entry, False))
    if strain:
        for entry in list(kinds):
            for changed in strained_changes(word, entry):
                kinds.setdefault(changed, (True, True))
    return tuple(
        [
            Reading(tuple(entry.split()), shape_of(word, stress_of(entry)), guessed, poetic, strained)
            for entry, (poetic, strained) in kinds.items()
        ]
    )


def _compound(parts: list[tuple[Reading, ...]]) -> tuple[Reading, ...]:
    """The readings of a word from those of its parts. The last keeps the main stress, and so the rhyme."""
    readings = []
    for choice in islice(product(*parts), _MOST_COMPOUND_READINGS):
        phones = [phone.replace("1", "2") for part in choice[:-1] for phone in part.phones]
        shapes = [part.shape for part in choice]
        if shapes[0] == CLITIC:  # "a-hunting"
            shapes[0] = SLACK
        if shapes[-1] in (LIGHT, FREE):  # "passer-by"
            shapes[-1] = HEAVY
        readings.append(
            Reading(
                (*phones, *choice[-1].phones),
                "".join(shapes),
                any(part.guessed for part in choice),
                any(part.poetic for part in choice),
                any(part.strained for part in choice),
            )
        )
    return tuple(readings)


@cache
def default_ear() -> Ear:
    """The shared ear that has no pronunciations of the user's."""
    return Ear()
