"""Rules of sound that need no form: rhyme with a word or none, no meter, and alliteration."""

from dataclasses import dataclass, field

from verseloom.constraints.forms.measures import Measure
from verseloom.constraints.protocol import Constraint, Wish, check_count, phrase_of
from verseloom.constraints.sound.ear import Ear, default_ear
from verseloom.constraints.sound.meter import Meter
from verseloom.constraints.sound.phones import is_vowel
from verseloom.constraints.sound.reading import Reading, has_stress
from verseloom.constraints.sound.rhyme import carries_rhyme, onset, rhyme_sounds, rhymes
from verseloom.corpora.errors import InputError
from verseloom.corpora.tokens import LINE_BREAK, Token


@dataclass(frozen=True)
class RhymeWith(Constraint[bool]):
    """The text's last word rhymes with this one."""

    word: str
    kind: str = "perfect"
    ear: Ear = field(default_factory=default_ear, kw_only=True, repr=False)
    readings: tuple[Reading, ...] = field(init=False, repr=False)
    advice = "allow slant rhyme, choose another word or use a larger corpus"

    def __post_init__(self) -> None:
        word = phrase_of(self.word)[-1]
        readings = self.ear.readings(word) or self.ear.readings(word, guess=True)
        if not readings:
            raise InputError(f'The sound of "{self.word}" is unknown. Give it in a file of pronunciations.')
        rhyme_sounds(readings[0], self.kind)  # Refuses an unknown kind now rather than in the search.
        object.__setattr__(self, "readings", readings)

    def hears(self, reading: Reading) -> bool:
        """Does this reading rhyme with the word?"""
        return any(rhymes(reading, own, self.kind) for own in self.readings)

    def allows_last(self, line: int, lines: int, word: str) -> bool:
        return line < lines - 1 or self._answers(word)

    def start(self) -> bool:
        return False

    def extend(self, state: bool, token: Token) -> bool | None:
        return self._answers(token.word, guess=token.id < 0) if token.word else state

    def accepts(self, state: bool) -> bool:
        return state

    def _answers(self, word: str, guess: bool = False) -> bool:
        """Can a text end on this word?

        It must be another word, able to carry a rhyme, and rhyme in plain speech.
        """
        everyday = [reading for reading in self.ear.readings(word, guess) if not reading.poetic]
        return any(map(self.hears, everyday)) and carries_rhyme(word) and word != phrase_of(self.word)[-1]

    def __str__(self) -> str:
        return f'rhyme with "{self.word}"'


@dataclass(frozen=True)
class NoRhymeWith(Constraint[str]):
    """No line ends on this word or on a rhyme with it, however its last word is said.

    The state is the line's last word so far.
    """

    word: str
    kind: str = "perfect"
    ear: Ear = field(default_factory=default_ear, kw_only=True, repr=False)
    sounds: frozenset[str] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        readings = RhymeWith(self.word, self.kind, ear=self.ear).readings
        object.__setattr__(
            self, "sounds", frozenset().union(*(rhyme_sounds(way, self.kind) for way in readings))
        )

    def start(self) -> str:
        return ""

    def extend(self, state: str, token: Token) -> str | None:
        if token is LINE_BREAK:
            return "" if self.accepts(state) else None
        return token.word or state

    def accepts(self, state: str) -> bool:
        readings = self.ear.readings(state, guess=True) if state else ()
        return all(self.sounds.isdisjoint(rhyme_sounds(way, self.kind)) for way in readings)

    def __str__(self) -> str:
        return f'no rhyme with "{self.word}"'


class NoMeter(Constraint[int]):
    """No line can be read in this meter.

    The state is the set of the meter's slots that the line can have reached.
    """

    def __init__(self, meter: str, *, ear: Ear | None = None) -> None:
        if not isinstance(meter, str):
            raise InputError(f'A meter is a name such as "iambic pentameter" or a pattern, not {meter!r}.')
        self.ear = ear or default_ear()
        self._measure = Measure(Meter.parse(meter))

    def start(self) -> int:
        return self._measure.starts

    def extend(self, state: int, token: Token) -> int | None:
        if token is LINE_BREAK:
            return self._measure.starts if self.accepts(state) else None
        if not token.word or not state:
            return state
        return self._measure.step(state, self._measure.usable(self.ear.readings(token.word, guess=True)))

    def accepts(self, state: int) -> bool:
        return not state & self._measure.end

    def __str__(self) -> str:
        return f"no {self._measure}"


@dataclass(frozen=True)
class _StartsWithSound:
    rule: "Alliterate"
    sound: str

    def __call__(self, word: str) -> bool:
        return self.rule.sound_of(word) == self.sound


_Recent = tuple[tuple[str, str], ...]
"""The first sound and the spelling of the line's last few stressed words, the latest first."""
_MET = (("", ""),)
"""The state once the line alliterates."""


@dataclass(frozen=True)
class Alliterate(Constraint[_Recent]):
    """In each line, `count` stressed words begin with one consonant, with at most one other among them."""

    count: int = 3
    ear: Ear = field(default_factory=default_ear, kw_only=True, repr=False)
    advice = "use longer lines or a larger corpus"

    def __post_init__(self) -> None:
        check_count(self.count, "The count of alliterating words")

    def sound_of(self, word: str) -> str | None:
        """The consonant that a word begins with, or "" if it begins with a vowel or is unknown.

        It is None for a small word, which neither counts nor interrupts.
        """
        readings = self.ear.readings(word)
        if readings and not has_stress(readings[0].shape):
            return None
        return onset(readings[0]) if readings and not is_vowel(readings[0].phones[0]) else ""

    def start(self) -> _Recent:
        return ()

    def extend(self, state: _Recent, token: Token) -> _Recent | None:
        if token is LINE_BREAK:
            return () if state is _MET else None
        if state is _MET or not token.word or (sound := self.sound_of(token.word)) is None:
            return state
        recent = ((sound, token.word), *state)
        if sound and len({word for other, word in recent if other == sound}) >= self.count:
            return _MET
        return recent[: self.count]

    def accepts(self, state: _Recent) -> bool:
        return state is _MET

    def wish(self, state: _Recent) -> Wish | None:
        if state is _MET:
            return None
        if not (sounds := [sound for sound, _ in state if sound]):
            return Wish(urgent=True, more=self.count)
        sound = max(sounds, key=sounds.count)
        return Wish(
            picks=_StartsWithSound(self, sound),
            urgent=True,
            more=max(self.count - sounds.count(sound) - 1, 0),
        )

    def __str__(self) -> str:
        return "alliteration"
