"""What the wishes and the look-ahead say about going on from a draft."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from verseloom.index.suffixes import Ints
from verseloom.search.draft import Draft, Place
from verseloom.search.lookahead import Costs
from verseloom.search.plan import Plan
from verseloom.search.pools import Pool
from verseloom.search.rules import States

_LOOKED_AT = 400
"""Of more peers than this, only a sample is looked at."""
_LINES_PER_SENTENCE = 4
_STRIDE = 1_000_000_007
"""A prime beyond any length, so that stepping by it meets no index twice."""


class Prospect(NamedTuple):
    demand: Pool | None
    """The next word must come from here."""
    lures: list[Pool]
    """It would be good to go on from here."""
    outlook: list[Costs]

    def costs(self, gaps: Ints) -> Costs:
        """The least that finishing the line from each gap can cost."""
        costs = self.outlook[0].take(gaps)
        for row in self.outlook[1:]:
            np.minimum(costs, row.take(gaps), out=costs)
        return costs


class Prospects:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._places = plan.index.words.places.data
        self.lured_from = plan.line_count
        """Wishes that can wait are heeded from this line up."""

    def at(self, draft: Draft, state: States, stop: int, gap: int) -> Prospect:
        """The prospect once the run from `gap` is taken as far as `stop`."""
        plan, place = self._plan, draft.place
        is_begun = len(draft.words) > place.line_end or self._places[stop] < self._places[gap]
        demand, lures = None, []
        for wish in plan.wishes(place, state, is_begun):
            if wish.after == 0:
                pool = plan.pool(wish)
                demand = pool if demand is None or len(pool.gaps) < len(demand.gaps) else demand
            elif place.line == 0 if wish.opening else wish.after or place.line <= self.lured_from:
                lures.append(plan.pool(wish))
        lures.sort(key=lambda pool: len(pool.gaps))
        return Prospect(
            demand, lures, plan.outlook(place.line, self.must_open(place), state) if plan.verse else []
        )

    def lures(self, draft: Draft) -> bool:
        return any(wish.after != 0 for wish in self._plan.rules.wishes(draft.state)) or not self._plan.verse

    def must_open(self, place: Place) -> bool:
        """Should this line begin a sentence?"""
        form = self._plan.form
        if form.sentences is not None and form.sentences - place.sentences == 1:
            return place.line == 0
        is_long = place.sentence_line - place.line + 1 >= _LINES_PER_SENTENCE
        return is_long or form.lines[place.line].opens_stanza or form.opens_sentence(place.line)

    @staticmethod
    def thin(gaps: Ints, low: int, high: int, random: Random) -> Ints:
        stride = (high - low) // _LOOKED_AT + 1
        return gaps[low + int(random.random() * stride) : high : stride] if stride > 1 else gaps[low:high]


def scatter(size: int, most: int, random: Random) -> Iterator[int]:
    """Up to `most` different indices, the first of them uniformly random."""
    start = int(random.random() * size)
    return map(size.__rmod__, range(start, start + _STRIDE * (size if size < most else most), _STRIDE))
