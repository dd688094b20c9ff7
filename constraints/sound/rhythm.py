"""A rhythm: how likely each gap is, in one kind of foot. A *gap* is a run of syllables with no beat.

Each gap depends on the one before, which is how a poet's licences are told apart: in iambic verse no gap
followed by a gap of two is an inverted foot, and is far likelier than either alone.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import log

WIDEST = 3
"""The longest gap."""
START = -1
"""In place of the gap before, at the start of a line."""
OPENED = -2
"""In place of the gap before, when the line opened on a beat."""
END = -3
"""In place of the gap before, for the gap that ends a line."""

_PRIOR_LINES = 12
"""How many of a poem's own gaps weigh as much as what is known of its foot."""

_Odds = Mapping[int, Sequence[float]]
"""For each gap before, the odds of a gap of 0, 1, 2 and 3 syllables."""

_RISING_END = (85, 15, 1, 0.01)
_DUPLE_STEP = (1, 100, 2, 0.03)
_TRIPLE_STEP = (0.5, 6, 100, 0.7)
_ODDS: dict[str, _Odds] = {
    "iambic": {
        START: (15, 100, 2, 0.01),
        OPENED: (1, 12, 100, 1),
        0: (1, 20, 100, 1),
        1: _DUPLE_STEP,
        2: (4, 100, 4, 0.03),
        3: _DUPLE_STEP,
        END: _RISING_END,
    },
    "trochaic": {
        START: (100, 6, 0.5, 0.01),
        **dict.fromkeys((OPENED, 0, 1, 2, 3), (0.2, 100, 1.5, 0.01)),
        END: (50, 50, 1, 0.01),
    },
    "anapestic": {
        START: (3, 80, 100, 0.3),
        **dict.fromkeys((OPENED, 0, 1, 2, 3), _TRIPLE_STEP),
        END: (70, 30, 1, 0.01),
    },
    "dactylic": {
        START: (100, 5, 2, 0.01),
        **dict.fromkeys((OPENED, 0, 1, 2, 3), (1.5, 18, 100, 0.5)),
        END: (40, 50, 10, 0.01),
    },
}


@dataclass(frozen=True)
class Rhythm:
    foot: str
    costs: _Odds
    """For each gap before, the cost in nats of each gap."""
    elision: float
    """The cost of dropping a syllable. Triple feet have room to keep it."""
    upbeat: float
    """The share of its cost that a stress pays before the first beat. Anapests hurry over it."""


def rhythm_of(foot: str, lines: Iterable[str] = ()) -> Rhythm:
    """The rhythm of a foot, bent towards the habits shown in the beats of these lines."""
    seen = Counter(pair for beats in lines for pair in _gaps(beats))
    costs = {}
    for before, odds in _ODDS[foot].items():
        counts = [_PRIOR_LINES * odd / sum(odds) + seen[before, gap] for gap, odd in enumerate(odds)]
        costs[before] = [log(sum(counts) / count) for count in counts]
    return Rhythm(
        foot, costs, 0.4 if foot in ("iambic", "trochaic") else 2.0, 0.4 if foot == "anapestic" else 1.0
    )


def _gaps(beats: str) -> Iterator[tuple[int, int]]:
    *gaps, last = map(len, beats.split("1"))
    before = START
    for gap in gaps:
        yield before, gap
        before = OPENED if before == START and not gap else gap
    yield END, last


RHYTHMS = tuple(rhythm_of(foot) for foot in _ODDS)
