"""A word spelt down a poem, one letter to a line."""

from dataclasses import dataclass, field

from verseloom.constraints.each_line import EachLine, EdgeState
from verseloom.constraints.letters import given_letters, letters_of
from verseloom.constraints.protocol import Constraint, State, Wish
from verseloom.corpora.tokens import LINE_BREAK, Token


@dataclass(frozen=True)
class _Spine(Constraint[State]):
    text: str
    letters: str = field(init=False, repr=False)
    advice = "choose commoner letters or use a larger corpus"

    def __post_init__(self) -> None:
        object.__setattr__(self, "letters", given_letters(self.text, f"The {type(self).__name__.lower()}"))

    def lines_needed(self) -> int:
        return len(self.letters)

    def of_line(self, line: int) -> "_Spine[State]":
        return type(self)(self.letters[line])

    def __str__(self) -> str:
        return f'the {type(self).__name__.lower()} "{self.text}"'


@dataclass(frozen=True)
class Acrostic(_Spine[EdgeState], EachLine):
    """The first letters of the lines spell this."""

    def allows_first(self, line: int, lines: int, word: str) -> bool:
        return letters_of(word)[:1] == self.letters[line]

    def _read(self, line: int, is_met: bool, word: str) -> EdgeState | None:
        return (line, True) if is_met or self.allows_first(line, len(self.letters), word) else None


@dataclass(frozen=True)
class Telestich(_Spine[EdgeState], EachLine):
    """The last letters of the lines spell this."""

    def allows_last(self, line: int, lines: int, word: str) -> bool:
        return letters_of(word)[-1:] == self.letters[line]

    def _read(self, line: int, is_met: bool, word: str) -> EdgeState:
        return line, self.allows_last(line, len(self.letters), word)


@dataclass(frozen=True)
class _HasLetter:
    letter: str

    def __call__(self, word: str) -> bool:
        return self.letter in letters_of(word)


_EMPTY, _SEEKING, _SEEN, _MET = range(4)
"""A mesostic's line has no letter yet, then lacks the spine's, then ends on it, then has one after it too."""


@dataclass(frozen=True)
class Mesostic(_Spine[tuple[int, int]]):
    """Each line holds its letter of this, with other letters on both sides."""

    def start(self) -> tuple[int, int]:
        return 0, _EMPTY

    def extend(self, state: tuple[int, int], token: Token) -> tuple[int, int] | None:
        line, stage = state
        if token is LINE_BREAK:
            return (line + 1, _EMPTY) if stage == _MET and line + 1 < len(self.letters) else None
        for letter in letters_of(token.word) if stage != _MET else ():
            if stage != _SEEKING or letter == self.letters[line]:
                stage = min(stage + 1, _MET)
        return line, stage

    def accepts(self, state: tuple[int, int]) -> bool:
        return state == (len(self.letters) - 1, _MET)

    def wish(self, state: tuple[int, int]) -> Wish | None:
        line, stage = state
        return Wish(picks=_HasLetter(self.letters[line]), urgent=True) if stage < _SEEN else None
