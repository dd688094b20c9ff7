"""Words and phrases that a text must hold, must not hold, or must start or end with."""

import re
from dataclasses import dataclass, field

from verseloom.constraints.protocol import Constraint, Phrase, State, Wish, phrase_of
from verseloom.corpora.marks import STOPS
from verseloom.corpora.tokens import BOUNDARY, Token

_JOINTS = re.compile("['-]")


@dataclass(frozen=True)
class _PhraseRule(Constraint[State]):
    text: str
    phrase: Phrase = field(init=False, repr=False)
    advice = "choose a word that the corpus uses more often, or add text that has it"

    def __post_init__(self) -> None:
        object.__setattr__(self, "phrase", phrase_of(self.text))

    def phrases(self) -> tuple[Phrase, ...]:
        return (self.phrase,)

    def word_range(self) -> tuple[int, float]:
        return len(self.phrase), float("inf")

    def __str__(self) -> str:
        return f'{type(self).__name__.lower()} "{self.text}"'


def _match_more(phrase: Phrase, matched: int, word: str) -> int:
    """How many of a phrase's first words the text ends on, if it ended on `matched` and `word` is added.

    >>> _match_more(("la", "la", "land"), 2, "la")
    2
    """
    if word not in phrase:
        return 0
    ending = (*phrase[:matched], word)
    return next((n for n in range(min(len(ending), len(phrase)), 0, -1) if ending[-n:] == phrase[:n]), 0)


@dataclass(frozen=True)
class Include(_PhraseRule[int]):
    """The text holds this word or phrase, in any letter case."""

    def start(self) -> int:
        return 0

    def extend(self, state: int, token: Token) -> int:
        if state == len(self.phrase):
            return state
        if token.word:
            return _match_more(self.phrase, state, token.word)
        # A phrase is not made of the halves of two sentences, unless it was given so.
        return 0 if token is BOUNDARY and not any(stop in self.text for stop in ".!?") else state

    def accepts(self, state: int) -> bool:
        return state == len(self.phrase)

    def wish(self, state: int) -> Wish | None:
        rest = self.phrase[state:]
        return Wish(frozenset([rest]), 0 if state else None, more=len(rest) - 1) if rest else None


@dataclass(frozen=True)
class Start(_PhraseRule[int]):
    """The text opens with this word or phrase."""

    def opens_with(self) -> Phrase:
        return self.phrase

    def allows_first(self, line: int, lines: int, word: str) -> bool:
        return line > 0 or word == self.phrase[0]

    def start(self) -> int:
        return 0

    def extend(self, state: int, token: Token) -> int | None:
        if state == len(self.phrase) or not token.word:
            return state
        return state + 1 if token.word == self.phrase[state] else None

    def accepts(self, state: int) -> bool:
        return state == len(self.phrase)

    def wish(self, state: int) -> Wish | None:
        return Wish(frozenset([self.phrase[state:]]), after=0) if state < len(self.phrase) else None


@dataclass(frozen=True)
class End(_PhraseRule[tuple[int, bool]]):
    """The text closes with this word or phrase, and with its ? or ! if it has one."""

    # The state is the words matched, and whether a wrong stop has come after them.

    def closes_with(self) -> Phrase:
        return self.phrase

    def closes_line_with(self, line: int, lines: int) -> str | None:
        return self.phrase[-1] if line == lines - 1 else None

    def start(self) -> tuple[int, bool]:
        return 0, False

    def extend(self, state: tuple[int, bool], token: Token) -> tuple[int, bool]:
        if token.word:
            return _match_more(self.phrase, state[0], token.word), False
        if token.text in STOPS and (stop := self.text.rstrip()[-1]) in "?!" and token.text != stop:
            return state[0], True
        return state

    def accepts(self, state: tuple[int, bool]) -> bool:
        return state == (len(self.phrase), False)


@dataclass(frozen=True)
class Exclude(Constraint[int]):
    """The text lacks this word or phrase. "love" also bars "love's" and "self-love", but not "glove"."""

    text: str
    parts: Phrase = field(init=False, repr=False)
    advice = "exclude fewer or rarer words"

    def __post_init__(self) -> None:
        parts = tuple(part for word in phrase_of(self.text) for part in _JOINTS.split(word))
        object.__setattr__(self, "parts", parts)

    def allows(self, token: Token) -> bool:
        return self.parts[-1] not in token.word or self.extend(0, token) is not None

    def forbids(self, phrase: Phrase) -> bool:
        return f" {' '.join(self.parts)} " in f" {_JOINTS.sub(' ', ' '.join(phrase))} "

    def start(self) -> int:
        return 0

    def extend(self, state: int, token: Token) -> int | None:
        if not token.word:
            return state
        for part in (token.word,) if token.word.isalnum() else _JOINTS.split(token.word):
            state = _match_more(self.parts, state, part)
            if state == len(self.parts):
                return None
        return state

    def __str__(self) -> str:
        return f'exclude "{self.text}"'
