"""A rhythm: how likely each gap is, in one kind of foot. A *gap* is a run of syllables with no beat.

Each gap depends on the one before, which is how a poet's licences are told apart: in iambic verse no gap
followed by a gap of two is an inverted foot, and is far likelier than either alone.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import log

WIDEST = 3
"""The longest gap."""
START = -1
"""In place of the gap before, at the start of a line."""
OPENED = -2
"""In place of the gap before, when the line opened on a beat."""
END = -3
"""In place of the gap before, for the gap that ends a line."""

_PRIOR_GAPS = 12
"""How many of a poem's own gaps weigh as much as what is known of its foot."""

_Odds = Mapping[int, Sequence[float]]
"""For each gap before, the odds of a gap of 0, 1, 2 and 3 syllables."""

_MID_LINE = (OPENED, 0, 1, 2, 3)


@dataclass(frozen=True)
class Rhythm:
    foot: str
    odds: _Odds
    elision: float = 0.4
    """The cost of dropping a syllable. It is dearer where there is room to keep it."""
    upbeat: float = 1.0
    """The share of its cost that a stress pays before the first beat. Anapests hurry over it."""

    @cached_property
    def costs(self) -> _Odds:
        """For each gap before, the cost in nats of each gap."""
        return {before: [log(sum(odds) / odd) for odd in odds] for before, odds in self.odds.items()}

    def bent(self, lines: Iterable[str]) -> "Rhythm":
        """This rhythm, with its odds moved towards those of some lines, each given as its beats: "0101"."""
        seen = Counter(pair for beats in lines for pair in _gaps(beats))
        counts = {
            before: [_PRIOR_GAPS * odd / sum(odds) + seen[before, gap] for gap, odd in enumerate(odds)]
            for before, odds in self.odds.items()
        }
        return replace(self, odds=counts)


RHYTHMS = (
    Rhythm(
        "iambic",
        {
            START: (15, 100, 2, 0.01),
            OPENED: (1, 12, 100, 1),
            0: (1, 20, 100, 1),
            1: (1, 100, 2, 0.03),
            2: (4, 100, 4, 0.03),
            3: (1, 100, 2, 0.03),
            END: (85, 15, 1, 0.01),
        },
    ),
    # The loose iambics of ballad and song, where any foot may be an anapest.
    Rhythm(
        "iambic",
        {START: (10, 100, 40, 0.1), **dict.fromkeys(_MID_LINE, (1, 100, 40, 0.1)), END: (70, 30, 1, 0.01)},
        elision=2.0,
    ),
    Rhythm(
        "trochaic",
        {
            START: (100, 6, 0.5, 0.01),
            **dict.fromkeys(_MID_LINE, (0.2, 100, 1.5, 0.01)),
            END: (50, 50, 1, 0.01),
        },
    ),
    Rhythm(
        "anapestic",
        {START: (3, 80, 100, 0.3), **dict.fromkeys(_MID_LINE, (0.5, 6, 100, 0.7)), END: (70, 30, 1, 0.01)},
        elision=2.0,
        upbeat=0.4,
    ),
    Rhythm(
        "dactylic",
        {START: (100, 5, 2, 0.01), **dict.fromkeys(_MID_LINE, (1.5, 18, 100, 0.5)), END: (40, 50, 10, 0.01)},
        elision=2.0,
    ),
)


def _gaps(beats: str) -> Iterator[tuple[int, int]]:
    """Yield each gap of a line as (the gap before it, its own length).

    >>> list(_gaps("1001")) == [(START, 0), (OPENED, 2), (END, 0)]
    True
    """
    *gaps, last = map(len, beats.split("1"))
    before = START
    for gap in gaps:
        yield before, gap
        before = OPENED if before == START and not gap else gap
    yield END, last
