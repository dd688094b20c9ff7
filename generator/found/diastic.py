"""The diastic, of Jackson Mac Low: a text is read for words that spell a key, each letter in its place."""

from bisect import bisect_left
from collections import defaultdict

from verseloom.constraints.letters import letters_of
from verseloom.corpora.errors import InputError
from verseloom.corpora.words import WORD, fold, normalize, visible
from verseloom.corpora.words import words as words_of
from verseloom.errors import Impossible

_USUAL_KEY = 5
"""Where no key is given, it is so many words of the first line."""


def diastic(text: str, key: str | None, stanzas: int) -> str:
    """A line for each word of the key. Its third word has that word's third letter third, and so on."""
    typed, plain = visible(text), normalize(text)
    words = [typed[found.start() : found.end()] for found in WORD.finditer(plain)]
    lettered = {word: [*enumerate(letters_of(fold(word)))] for word in set(words)}
    places: dict[tuple[int, str], list[int]] = defaultdict(list)
    for place, word in enumerate(words):
        for letter in lettered[word]:
            places[letter].append(place)
    opening = next(filter(None, map(words_of, plain.splitlines())))[:_USUAL_KEY]
    if not (spelt := list(filter(None, map(letters_of, opening if key is None else words_of(key))))):
        raise InputError("A diastic needs a key (--key) with letters in it.")
    place = len(opening) if key is None else 0

    def next_with(number: int, letter: str) -> str:
        nonlocal place
        if not (found := places.get((number, letter))):
            raise Impossible(
                f'Impossible: no word of the text has "{letter}" as letter {number + 1}. '
                "Choose another key, or use a longer text.",
                ("the key",),
            )
        place = found[bisect_left(found, place) % len(found)] + 1  # After its end the text is read again.
        return words[place - 1]

    return "\n\n".join(
        "\n".join(" ".join([next_with(*letter) for letter in enumerate(word)]) for word in spelt)
        for _ in range(stanzas)
    )
