"""Length in words, characters and syllables."""

import sys
import unicodedata
from dataclasses import dataclass, field
from math import inf

from verseloom.constraints.forms.measures import is_spoken_sign
from verseloom.constraints.protocol import TEXT_END, Constraint, State, Wish
from verseloom.constraints.sound.ear import Ear, default_ear
from verseloom.corpora.errors import InputError
from verseloom.corpora.tokens import BOUNDARY, LINE_BREAK, Token

_SAME_AS_LEAST = -sys.maxsize
_CHARACTERS_PER_WORD, _SYLLABLES_PER_WORD = 5, 1.3


@dataclass(frozen=True)
class _Length(Constraint[State]):
    """A range of lengths. One number is an exact length. Of two numbers, either may be None for no limit."""

    least: int | None
    most: int | None = _SAME_AS_LEAST
    advice = "allow a wider range"

    def __post_init__(self) -> None:
        if self.most == _SAME_AS_LEAST:
            object.__setattr__(self, "most", self.least)
        if not isinstance(self.least, int | None) or not isinstance(self.most, int | None):
            raise InputError(f"A length is a whole number, not {self.least!r} to {self.most!r}.")
        if (self.least or 0) < 0 or self.ceiling < max(self.least or 0, 1):
            raise InputError(f"No text has {self}.")

    @property
    def ceiling(self) -> float:
        return inf if self.most is None else self.most

    def _wish_to_end(self, count: int, per_word: float) -> Wish | None:
        """A wish to end in time, once `count` units are used and each word takes about `per_word` more."""
        if self.most is None:
            return None
        words_before_last = max(round((self.most - count) / per_word) - 1, 0)
        if self.most - (self.least or 0) < per_word:
            return Wish(TEXT_END, after=words_before_last)
        return Wish(TEXT_END, within=words_before_last)

    def __str__(self) -> str:
        unit = type(self).__name__.lower()
        if self.least == self.most:
            return f"exactly {self.least} {unit}"
        if self.most is None:
            return f"at least {self.least} {unit}"
        return f"{self.least} to {self.most} {unit}" if self.least else f"at most {self.most} {unit}"


@dataclass(frozen=True)
class Words(_Length[int]):
    """`Words(8)`, `Words(6, 12)` or `Words(6, None)`."""

    def start(self) -> int:
        return 0

    def extend(self, state: int, token: Token) -> int | None:
        if not token.word:
            return state
        return None if state == self.most else state + 1

    def accepts(self, state: int) -> bool:
        return state >= (self.least or 0)

    def wish(self, state: int) -> Wish | None:
        return self._wish_to_end(state, 1)

    def word_range(self) -> tuple[int, float]:
        return self.least or 0, self.ceiling


@dataclass(frozen=True)
class Characters(_Length[tuple[int, bool]]):
    """The length of the printed text, with its spaces, marks and line breaks."""

    # The state is a count and whether the next token needs no space. The count is a floor, since a
    # capital or a stanza gap can add to it; `approves` has the exact figure.

    def start(self) -> tuple[int, bool]:
        return 0, True

    def extend(self, state: tuple[int, bool], token: Token) -> tuple[int, bool] | None:
        count, joined = state
        if token is BOUNDARY:
            return state
        if token is LINE_BREAK:
            return count + 1, True
        count += len(token.text) + (not (joined or token.joins_left))
        return None if count > self.ceiling else (count, token.joins_right)

    def wish(self, state: tuple[int, bool]) -> Wish | None:
        return self._wish_to_end(state[0], _CHARACTERS_PER_WORD)

    def approves(self, text: str) -> bool:
        return (self.least or 0) <= len(unicodedata.normalize("NFC", text)) <= self.ceiling

    def word_range(self) -> tuple[int, float]:
        return 0, self.ceiling


@dataclass(frozen=True)
class Syllables(_Length[int]):
    """Syllables in the whole text, as in everyday speech. Words of unknown sound are left out."""

    ear: Ear = field(default_factory=default_ear, kw_only=True)

    def allows(self, token: Token) -> bool:
        # Only the user's own words, which have no id, are guessed at.
        return (
            bool(self.ear.readings(token.word, guess=token.id < 0))
            if token.word
            else not is_spoken_sign(token)
        )

    def start(self) -> int:
        return 0

    def extend(self, state: int, token: Token) -> int | None:
        if token.word:
            readings = self.ear.readings(token.word, guess=True)
            state += readings[0].syllables if readings else 0
        return None if state > self.ceiling else state

    def accepts(self, state: int) -> bool:
        return state >= (self.least or 0)

    def wish(self, state: int) -> Wish | None:
        return self._wish_to_end(state, _SYLLABLES_PER_WORD)

    def word_range(self) -> tuple[int, float]:
        return 0, self.ceiling
