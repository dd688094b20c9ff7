"""What makes a line the right length: a meter, a count of syllables, or a count of words."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from verseloom.constraints.sound.ear import Ear
from verseloom.constraints.sound.meter import Meter
from verseloom.constraints.sound.reading import SHAPE_LETTERS, Reading
from verseloom.corpora.marks import Kind, kind_of_mark
from verseloom.corpora.tokens import Token


@dataclass(frozen=True)
class Measure:
    """An automaton that reads a line's words in order. Its states, called slots, only rise.

    A set of slots is a bit mask.
    """

    meter: Meter | None = None
    words: tuple[int, int] = (3, 9)
    """The fewest and most words of a line that has no meter."""
    syllabic: bool = False
    is_free: bool = False
    """Any length will do, and `words` only bounds the lines that are written."""
    stops: int = 0
    """The slots in which the line is whole, if it is to stop short of its meter's end. Otherwise 0."""

    @cached_property
    def slots(self) -> int:
        return self.meter.slots if self.meter else self.words[1] + 1

    @cached_property
    def starts(self) -> int:
        """The slots before a line's first word."""
        slots = self.meter.starts if self.meter else range(self.words[1] - self.words[0] + 1)
        return sum(1 << slot for slot in slots)

    @cached_property
    def end(self) -> int:
        """The slots in which a line is whole."""
        return self.stops or 1 << self.slots - 1

    @cached_property
    def _end_slots(self) -> list[int]:
        return [slot for slot in range(self.slots) if self.end >> slot & 1]

    @cached_property
    def word_range(self) -> tuple[int, int]:
        """The fewest and most words of a line.

        Each word raises the slot, so a meter has fewer words than slots.
        """
        return (1, self.slots - 1) if self.meter else self.words

    @cached_property
    def _steps(self) -> dict[tuple[int, str], int]:
        return {}

    @cached_property
    def _hash(self) -> int:
        return hash((self.meter, self.words, self.stops))

    def __hash__(self) -> int:
        return self._hash

    def before(self, tail: Sequence[tuple[Reading, ...]]) -> "Measure":
        """The measure of a line without its last words, which can be said in these ways."""
        if not self.meter:
            least, most = (max(count - len(tail), 1) for count in self.words)
            return replace(self, words=(least, most))
        slots = {self.slots - 1}
        for readings in reversed(tail):
            slots = {
                at for way in self.usable(readings) for slot in slots for at in self.meter.back(slot, way)
            }
        # A slot that does not exist stands for a tail that cannot end the line.
        return replace(self, stops=sum(1 << slot for slot in slots or [self.slots]))

    def fits(self, line: Sequence[tuple[Reading, ...]]) -> bool:
        """Do words that can be said in these ways make a whole line? Any reading will do."""
        slots = self.starts
        for readings in line:
            slots = self.step(slots, tuple(filter(self.meter.allows, readings)) if self.meter else ())
        return bool(slots & self.end)

    def usable(self, readings: tuple[Reading, ...]) -> tuple[Reading, ...]:
        """The readings that a new line may use. For a count of syllables that is only the everyday one."""
        if not self.meter:
            return readings
        return readings[:1] if self.syllabic else tuple(filter(self.meter.allows, readings))

    def step(self, slots: int, readings: tuple[Reading, ...]) -> int:
        """The slots after one more word, which can be said in these ways."""
        if not self.meter:
            return (slots & ~self.end) << 1
        reached = 0
        for way in readings:
            if (further := self._steps.get(key := (slots, way.shape))) is None:
                further = self._steps[key] = sum(
                    1 << to
                    for to in range(self.slots)
                    if any(slots >> at & 1 for at in self.meter.back(to, way))
                )
            reached |= further
        return reached

    def left(self, slots: int) -> int:
        """The fewest syllables, or with no meter words, that lead from these slots to the line's end."""
        count, syllables = 0, tuple(Reading((), letter) for letter in SHAPE_LETTERS)
        while slots and not slots & self.end:
            count, slots = count + 1, self.step(slots, syllables)
        return count

    def can_end(self, reading: Reading) -> bool:
        """Can a word with this reading be the line's last?"""
        return not self.meter or any(self.meter.back(slot, reading) for slot in self._end_slots)

    def __str__(self) -> str:
        return self.meter.name if self.meter else "{} to {} words".format(*self.words)


@dataclass(frozen=True)
class Hearing:
    """The ear as a writer uses it: it guesses only at words that the user insists on."""

    ear: Ear
    guessed: frozenset[str] = frozenset()

    def readings(self, word: str) -> tuple[Reading, ...]:
        return self.ear.readings(word, guess=word in self.guessed)

    def for_words(self, words: Container[str]) -> "Hearing":
        """This hearing, with guesses only at these words. Requests that then have equal ones share tables."""
        return Hearing(self.ear, frozenset([word for word in self.guessed if word in words]))


def is_spoken_sign(token: Token) -> bool:
    """Is this a sign such as £, which is read aloud but has no reading whose syllables can be counted?"""
    return not token.word and bool(token.text.strip()) and kind_of_mark(token.text) == Kind.SYMBOL
