"""Rules on the letters of each word."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from verseloom.constraints.protocol import Constraint, Wish, check_count
from verseloom.corpora.errors import InputError
from verseloom.corpora.tokens import Token
from verseloom.corpora.words import fold, words

_VOWELS = "aeiouy" + "аеиоуыэюя" + "αεηιουω"
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ß": "ss", "й": "\0"})


@lru_cache(maxsize=1 << 16)
def letters_of(word: str) -> str:
    """A folded word's letters and digits without accents, so that "é" counts as "e".

    >>> letters_of("cœur-d'été")
    'coeurdete'
    """
    apart = unicodedata.normalize("NFD", word.translate(_LIGATURES))
    # The breve of the Russian й makes another letter, not an accent.
    return unicodedata.normalize("NFC", "".join(filter(str.isalnum, apart.replace("\0", "й"))))


def given_letters(text: str, rule: str, one: bool = False) -> str:
    """The letters that a user gave for a rule. It is an error to give none, or several if it takes `one`."""
    letters = letters_of(fold(text)) if isinstance(text, str) else ""
    if not letters or (one and len(letters) > 1):
        raise InputError(f"{rule} takes {'one letter' if one else 'letters'}, not {text!r}.")
    return letters


@dataclass(frozen=True)
class Lipogram(Constraint[tuple[()]]):
    """None of these letters occurs."""

    letters: str
    advice = "leave out fewer or rarer letters, or use a larger corpus"

    def __post_init__(self) -> None:
        object.__setattr__(self, "letters", given_letters(self.letters, "A lipogram"))

    def allows(self, token: Token) -> bool:
        return not any(map(letters_of(token.word).__contains__, self.letters))

    def __str__(self) -> str:
        return f'the lipogram on "{self.letters}"'


@dataclass(frozen=True)
class Univocalic(Constraint[tuple[()]]):
    """No vowel but this one occurs. Y counts as a vowel."""

    vowel: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "vowel", given_letters(self.vowel, "A univocalic", one=True))
        if self.vowel not in _VOWELS:
            raise InputError(f'A univocalic takes a vowel, not "{self.vowel}".')

    def allows(self, token: Token) -> bool:
        return all(letter == self.vowel or letter not in _VOWELS for letter in letters_of(token.word))

    def __str__(self) -> str:
        return f'the univocalic on "{self.vowel}"'


@dataclass(frozen=True)
class Tautogram(Constraint[tuple[()]]):
    """Every word begins with this letter."""

    letter: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "letter", given_letters(self.letter, "A tautogram", one=True))

    def allows(self, token: Token) -> bool:
        return not token.word or letters_of(token.word).startswith(self.letter)

    def __str__(self) -> str:
        return f'the tautogram on "{self.letter}"'


@dataclass(frozen=True)
class MaxWordLength(Constraint[tuple[()]]):
    """No word is longer than this, counting its inner apostrophes and hyphens."""

    length: int
    advice = "allow longer words"

    def __post_init__(self) -> None:
        check_count(self.length, "A word's length")

    def allows(self, token: Token) -> bool:
        return len(token.word) <= self.length

    def __str__(self) -> str:
        return f"words of at most {self.length} letters"


@dataclass(frozen=True, init=False)
class Vocabulary(Constraint[tuple[()]]):
    """Only these words occur. Give a text or a list."""

    words: frozenset[str] = field(repr=False)
    advice = "add words to it, small ones above all"

    def __init__(self, listed: str | Iterable[str]) -> None:
        texts = list(listed) if isinstance(listed, Iterable) and not isinstance(listed, str) else [listed]
        for text in texts:
            if not isinstance(text, str):
                raise InputError(f"A vocabulary is a text or a list of words, not {text!r}.")
        object.__setattr__(self, "words", frozenset(words(" ".join(texts))))
        if not self.words:
            raise InputError("The vocabulary holds no words.")

    def allows(self, token: Token) -> bool:
        return not token.word or token.word in self.words

    def __str__(self) -> str:
        return f"the vocabulary of {len(self.words)} words"


@dataclass(frozen=True)
class _OfLength:
    letters: int

    def __call__(self, word: str) -> bool:
        return len(letters_of(word)) == self.letters


@dataclass(frozen=True)
class Snowball(Constraint[int]):
    """The first word has one letter, and each word has one more than the last."""

    least: int = 5
    """The fewest words."""
    advice = "ask for fewer words or use a larger corpus"

    def __post_init__(self) -> None:
        check_count(self.least, "A snowball's count of words")

    def start(self) -> int:
        return 0

    def extend(self, state: int, token: Token) -> int | None:
        if not token.word:
            return state
        return state + 1 if len(letters_of(token.word)) == state + 1 else None

    def accepts(self, state: int) -> bool:
        return state >= self.least

    def wish(self, state: int) -> Wish | None:
        more = self.least - state - 1
        return Wish(picks=_OfLength(state + 1), after=0, more=more) if more >= 0 else None

    def word_range(self) -> tuple[int, float]:
        return self.least, float("inf")

    def __str__(self) -> str:
        return "the snowball"
