"""Meters: which runs of words make a line."""

from collections.abc import Sequence

from verseloom.constraints.sound.automaton import Automaton, build
from verseloom.constraints.sound.reading import CLITIC, FREE, HEAVY, LIGHT, PEAK, SLACK, Reading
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
STRICTNESS = ("strict", "normal", "loose")


def _rule(position: str, letter: str, right: str) -> str | None:
    if position == "x":
        return ""
    if position == "e":
        return "strong" if letter == SLACK else None
    if position in "1!":
        if letter in (SLACK, CLITIC) or (letter == LIGHT and (right or position == "!")):
            return None
        return "promoted" if letter == LIGHT else ""
    if letter == PEAK or (letter == HEAVY and right == "promoted"):
        return None
    return "heavy" if letter == HEAVY and letter != FREE else ""


class Meter:
    """An automaton that reads a line word by word, from right to left."""

    def __init__(self, name: str, strictness: str, automaton: Automaton, poetic: bool = True) -> None:
        self.name = name
        self.strictness = strictness
        self.slots = len(automaton.steps)
        self.ends = frozenset({automaton.end})
        self.starts = automaton.starts
        self._steps = automaton.steps
        self._poetic = poetic
        self._moves: dict[tuple[int, str], tuple[int, ...]] = {}

    @classmethod
    def parse(cls, spec: str, strictness: str = "normal") -> "Meter":
        name = " ".join(spec.lower().split())
        foot, _, length = name.partition(" ")
        if name and set(name) <= set("01x"):
            return cls(name, strictness, build([[name]], _rule))
        if foot not in FEET or length not in LENGTHS or strictness not in STRICTNESS:
            raise InputError(f"unknown meter {spec!r}")
        parts = [[FEET[foot]] for _ in range(LENGTHS.index(length) + 1)]
        if foot == "iambic":
            parts[0].append("!0")
            parts.append(["", "e"])
        return cls(name, strictness, build(parts, _rule))

    @classmethod
    def syllabic(cls, count: int) -> "Meter":
        return cls(f"{count} syllables", "normal", build([["x" * count]], _rule), poetic=False)

    def allows(self, reading: Reading) -> bool:
        return self._poetic or not reading.poetic

    def back(self, slot: int, reading: Reading) -> tuple[int, ...]:
        key = slot, reading.shape
        if key not in self._moves:
            slots = {slot}
            for letter in reversed(reading.shape):
                slots = {to for at in slots for to in self._steps[at][letter]}
            self._moves[key] = tuple(sorted(slots))
        return self._moves[key]

    def fits(self, readings_per_word: Sequence[Sequence[Reading]]) -> bool:
        slots = set(self.ends)
        for readings in reversed(readings_per_word):
            slots = {to for r in readings if self.allows(r) for slot in slots for to in self.back(slot, r)}
        return not slots.isdisjoint(self.starts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Meter) and (self.name, self.strictness) == (other.name, other.strictness)

    def __hash__(self) -> int:
        return hash((self.name, self.strictness))
