"""What it costs to put each syllable of a line on a beat or off it. Costs are in nats."""

import re
from dataclasses import dataclass
from functools import lru_cache

from verseloom.constraints.sound.reading import CLITIC, FREE, HEAVY, LIGHT, PEAK, SLACK, SPARE, Reading

Weight = tuple[float, float]
"""The cost on a beat, and the cost off it."""

_BY_SHAPE: dict[str, Weight] = {
    PEAK: (0.0, 5.5),
    SLACK: (7.5, 0.0),
    SPARE: (1.0, 0.0),
    HEAVY: (0.0, 1.8),
    FREE: (0.9, 0.0),
    LIGHT: (1.8, 0.0),
    CLITIC: (4.5, 0.0),
}
_HALF_STRESS: Weight = (3.5, 0.0)
"""For a lesser stress beside the main stress of its word: "moonLIGHT"."""
_EMPHATIC_WEIGHT: Weight = (0.0, 0.3)
_EMPHATIC_WORDS = """
    all each some such one more most too now thus here there then this these those why how not no up out off
    o oh ah mine thine
"""
_EMPHATIC = frozenset(_EMPHATIC_WORDS.split())
"""Small words that often carry emphasis."""
_BEFORE_PAUSE = 1.0
"""A word that ends a phrase leans towards the beat by this much."""
_HOVERING = re.compile("A[WY][12] (?:ER0|R)(?: [DZ])?$")
"""Words that may be said with one syllable or two at no cost: "fire", "flowers"."""
_STUMPS = frozenset({"th", "t", "d", "s", "ll", "st"})
"""What is left of a word that leans on its neighbour: "th' eternal", "'t was"."""
_STRAINED = 2.6
_LATER_VARIANT = 0.3


@dataclass(frozen=True, slots=True)
class Way:
    """One way to scan a word in a line: a cost for choosing it, and a weight for each syllable."""

    cost: float
    weights: tuple[Weight, ...]
    elided: bool = False
    """It drops a syllable, which some feet do more readily than others."""


@lru_cache(maxsize=1 << 15)
def ways_to_take(word: str, readings: tuple[Reading, ...], before_pause: bool) -> tuple[Way, ...]:
    """A `Way` for each different row of weights that the word's readings give."""
    ways: dict[tuple[Weight, ...], Way] = {}
    for reading in readings:
        weights = _weights(word, reading, before_pause)
        if reading.strained:
            way = Way(_STRAINED, weights, reading.syllables < readings[0].syllables)
        elif _HOVERING.search(" ".join(reading.phones)):
            way = Way(0.0, weights)
        else:
            way = Way(_LATER_VARIANT * bool(ways), weights, reading.poetic)
        ways.setdefault(weights, way)
    if word in _STUMPS or not readings:
        ways[()] = Way(0.0, ())
    return tuple(ways.values())


def _weights(word: str, reading: Reading, before_pause: bool) -> tuple[Weight, ...]:
    if reading.syllables > 1 or reading.shape == CLITIC:
        return tuple(
            _HALF_STRESS if letter == SLACK and digit == "2" else _BY_SHAPE[letter]
            for letter, digit in zip(reading.shape, reading.stress, strict=True)
        )
    on, off = _EMPHATIC_WEIGHT if word in _EMPHATIC else _BY_SHAPE[reading.shape]
    return ((max(on - _BEFORE_PAUSE, 0), off + _BEFORE_PAUSE / 2) if before_pause else (on, off),)
