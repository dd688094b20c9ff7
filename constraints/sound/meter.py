"""Meters: which runs of words make a line."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache

from verseloom.constraints.sound import positions
from verseloom.constraints.sound.automaton import Automaton, Parts, build
from verseloom.constraints.sound.positions import (
    ANY,
    BEAT,
    DIP,
    FIRM,
    HOST,
    INVERTED,
    LAST,
    OFF,
    PREFIX,
    SLURRED,
    TRAIL,
)
from verseloom.constraints.sound.reading import Reading
from verseloom.corpora.errors import InputError

FEET = {"iambic": "01", "trochaic": "10", "anapestic": "001", "dactylic": "100", "amphibrachic": "010"}
LENGTHS = (
    "monometer",
    "dimeter",
    "trimeter",
    "tetrameter",
    "pentameter",
    "hexameter",
    "heptameter",
    "octameter",
)
_RULES = {"strict": positions.strict, "normal": positions.normal, "loose": positions.loose}
STRICTNESS = tuple(_RULES)
MOST_SYLLABLES = 100
_SPELLINGS = {"anapaestic": "anapestic", "octometer": "octameter"}


def meter_name(foot: str, feet: int) -> str:
    """The name that `Meter.parse` takes: "iambic pentameter", or past eight feet "iambic 9"."""
    return f"{foot} {LENGTHS[feet - 1] if feet <= len(LENGTHS) else feet}"


class Meter:
    """An automaton that reads a line word by word, from right to left.

    Its states are the slots `0..slots-1`. It begins in `ends`, each word takes it `back` to lower slots,
    and the line is whole in `starts`.
    """

    def __init__(self, name: str, strictness: str, automaton: Automaton, poetic: bool = True) -> None:
        self.name = name
        self.strictness = strictness
        self.slots = len(automaton.steps)
        self.ends = frozenset({automaton.end})
        self.starts = automaton.starts
        self._steps = automaton.steps
        self._poetic = poetic
        self._moves: dict[tuple[int, str], tuple[int, ...]] = {}

    @staticmethod
    @lru_cache(maxsize=256)
    def parse(spec: str, strictness: str = "normal") -> "Meter":
        """A meter from a name, "iambic pentameter", or a pattern: 1 a beat, 0 none, x either."""
        if strictness not in _RULES:
            raise InputError(f'There is no strictness "{strictness}". Choose from {", ".join(STRICTNESS)}.')
        if re.fullmatch(r"[01x]+", pattern := "".join(spec.lower().split())):
            _check_length(len(pattern))
            return Meter(pattern, strictness, build([[_pattern_positions(pattern)]], _RULES[strictness]))
        foot, feet = _foot_and_length(spec)
        parts = _line(foot, feet, strictness)
        return Meter(meter_name(foot, feet), strictness, build(parts, _RULES[strictness]))

    @staticmethod
    @lru_cache(maxsize=256)
    def syllabic(count: int) -> "Meter":
        """A line of so many syllables of everyday speech, whatever their stress."""
        _check_length(count)
        name = f"{count} syllable{'s' * (count != 1)}"
        return Meter(name, "normal", build([[ANY * count]], positions.normal), poetic=False)

    def allows(self, reading: Reading) -> bool:
        """Whether a line in this meter may use the reading at all."""
        return self.strictness == "loose" if reading.strained else self._poetic or not reading.poetic

    def back(self, slot: int, reading: Reading) -> tuple[int, ...]:
        """The slots reached by reading one more word leftwards. Only the reading's shape matters."""
        key = slot, reading.shape
        moves = self._moves.get(key)
        if moves is None:
            slots = {slot}
            for letter in reversed(reading.shape):
                slots = {to for at in slots for to in self._steps[at][letter]}
            moves = self._moves[key] = tuple(sorted(slots))
        return moves

    def fits(self, readings_per_word: Sequence[Sequence[Reading]]) -> bool:
        """Whether some choice of one reading for each word makes a line."""
        slots = set(self.ends)
        for readings in reversed(readings_per_word):
            allowed = filter(self.allows, readings)
            slots = {to for reading in allowed for slot in slots for to in self.back(slot, reading)}
        return not slots.isdisjoint(self.starts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Meter) and (self.name, self.strictness) == (other.name, other.strictness)

    def __hash__(self) -> int:
        return hash((self.name, self.strictness))

    def __repr__(self) -> str:
        return f"<Meter {self.name}, {self.strictness}>"


def _check_length(syllables: int) -> None:
    if not 1 <= syllables <= MOST_SYLLABLES:
        raise InputError(f"A line must have from 1 to {MOST_SYLLABLES} syllables, not {syllables}.")


def _foot_and_length(spec: str) -> tuple[str, int]:
    words = [_SPELLINGS.get(word, word) for word in re.split(r"[\s_-]+", spec.strip().lower())]
    if len(words) == 2 and words[0] in FEET and (words[1] in LENGTHS or re.fullmatch("[0-9]{1,3}", words[1])):
        feet = LENGTHS.index(words[1]) + 1 if words[1] in LENGTHS else int(words[1])
        _check_length(feet * len(FEET[words[0]]))
        return words[0], feet
    near = get_close_matches(
        " ".join(words), [f"{foot} {length}" for foot in FEET for length in LENGTHS], 1, 0.8
    )
    raise InputError(
        f'There is no meter "{spec}". '
        + (f'Did you mean "{near[0]}"? ' if near else "")
        + f'Give a foot ({", ".join(FEET)}) and a length, as in "iambic pentameter", '
        "or a pattern of 1 (a beat), 0 (none) and x (either)."
    )


def _pattern_positions(pattern: str) -> str:
    """The positions for a user's pattern, in which a 0 with no beat after it is a `DIP`."""
    return re.sub("0(?!1)", DIP, pattern)


def _line(foot: str, feet: int, strictness: str) -> Parts:
    """The parts of a line for `build`: its opening, the steps from each beat to the next, and its close."""
    before, _, after = FEET[foot].partition("1")
    triple = len(FEET[foot]) == 3
    beat = FIRM if triple else BEAT
    opening = [(DIP + OFF)[2 - len(before) :] + beat]
    step = [DIP + OFF + beat if triple else OFF + beat]
    close = [TRAIL * len(after)]
    if strictness != "strict":
        close = ["", TRAIL, TRAIL * len(after)]
        if foot == "anapestic":
            opening.append(OFF + beat)
        elif foot == "iambic" and feet > 1:
            opening.append(INVERTED + DIP)
    steps = [step] * (feet - 1)
    if strictness == "loose":
        if triple:
            opening += [beat, OFF + beat, DIP + OFF + beat]
            steps = [[*step, OFF + beat]] * (feet - 1)
        elif foot == "trochaic":
            opening.append(OFF + beat)
        elif steps:
            opening.append(SLURRED + PREFIX + beat)
            last = [weak + LAST for weak in (OFF, SLURRED + PREFIX, HOST + SLURRED)]
            steps = [[*opening, HOST + SLURRED + beat]] * (feet - 2) + [last]
    return [opening, *steps, close]
