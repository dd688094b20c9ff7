"""Rhyme with a given word."""

from dataclasses import dataclass, field

from verseloom.constraints.protocol import Constraint, phrase_of
from verseloom.constraints.sound.ear import Ear, default_ear
from verseloom.constraints.sound.reading import Reading
from verseloom.constraints.sound.rhyme import carries_rhyme, rhyme_sounds, rhymes
from verseloom.corpora.errors import InputError
from verseloom.corpora.tokens import Token


@dataclass(frozen=True)
class RhymeWith(Constraint[bool]):
    """The text's last word rhymes with this one."""

    word: str
    kind: str = "perfect"
    ear: Ear = field(default_factory=default_ear, kw_only=True, repr=False)
    readings: tuple[Reading, ...] = field(init=False, repr=False)
    advice = "allow slant rhyme, choose another word or use a larger corpus"

    def __post_init__(self) -> None:
        readings = self.ear.readings(phrase_of(self.word)[-1], guess=True)
        if not readings:
            raise InputError(f'The sound of "{self.word}" is unknown. Give it in a file of pronunciations.')
        rhyme_sounds(readings[0], self.kind)  # Refuses an unknown kind now rather than in the search.
        object.__setattr__(self, "readings", readings)

    def hears(self, reading: Reading) -> bool:
        return any(rhymes(reading, own, self.kind) for own in self.readings)

    def allows_last(self, line: int, lines: int, word: str) -> bool:
        return line < lines - 1 or self._answers(word)

    def start(self) -> bool:
        return False

    def extend(self, state: bool, token: Token) -> bool | None:
        if state or not token.word:
            return state
        return self._answers(token.word) or None

    def _answers(self, word: str) -> bool:
        everyday = [reading for reading in self.ear.readings(word) if not reading.poetic]
        return any(map(self.hears, everyday)) and carries_rhyme(word) and word != phrase_of(self.word)[-1]

    def __str__(self) -> str:
        return f'rhyme with "{self.word}"'
