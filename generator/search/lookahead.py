"""Looks ahead: for every gap and slot, the least that it costs to finish the line from there.

The tables know the meter, the barred tokens and the line's first word. They know nothing of rhyme or
novelty, and guess at what the judge will say, so a cost is only a guide.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verseloom.constraints.forms.measures import Hearing, Measure, members
from verseloom.constraints.sound.reading import Reading
from verseloom.corpora.tokens import BOUNDARY
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.suffixes import Ints
from verseloom.search.pauses import NEVER
from verseloom.search.seams import COMMON_COSTS, USUAL_DOUBT, Tier

Costs = NDArray[np.uint8]
MID_LINE_STOP = 8
"""The cost of ending a sentence inside a line."""
_MOST_KINDS = 255


class _Forks(NamedTuple):
    """The groups of one tier in which a seam leads somewhere new."""

    gaps: NDArray[np.intp]
    starts: NDArray[np.intp]
    sizes: NDArray[np.intp]
    costs: Costs


class Lookahead:
    """Builds the tables of one measure over the tokens that are allowed."""

    def __init__(
        self,
        index: IndexedCorpus,
        tiers: Sequence[Tier],
        measure: Measure,
        ear: Hearing,
        allowed: NDArray[np.bool_],
    ) -> None:
        self._index = index
        self._measure = measure
        tokens, vocabulary = index.corpus.tokens, index.corpus.vocabulary
        self._kinds, kind_of = _word_kinds(index, measure, ear, allowed)
        self._kind_before = kind_of[np.roll(tokens, 1)].tobytes()
        is_mark = np.array([not token.word for token in vocabulary]) & allowed
        is_mark[BOUNDARY.id] = False
        self._marks = np.flatnonzero(is_mark[tokens])
        self._after_boundary = np.flatnonzero(tokens[:-1] == BOUNDARY.id) + 1
        positions = index.tokens.suffixes.positions
        at_mark = is_mark[tokens[positions]]
        self._mark_forks = [_forks(tier, positions, at_mark) for tier in tiers]
        self._word_forks = [_forks(tier, positions, ~at_mark & (tokens[positions] != 0)) for tier in tiers]

    def table(self, goals: Costs) -> Costs:
        """By slot and gap, the cost of going on along the run. `goals` is that of opening a line there."""
        measure, size = self._measure, len(goals)
        along = np.full((measure.slots, size), NEVER, np.uint8)
        anyhow = along.copy()  # With a seam at the gap itself allowed too.
        marks = self._marks
        for slot in range(measure.slots):
            row = along[slot]
            if measure.starts >> slot & 1:
                np.minimum(row, goals, out=row)
            reached = [measure.back(1 << slot, readings) for readings in self._kinds]
            for target in members(int(np.bitwise_or.reduce(np.array([0, *reached], object)))):
                blocks = bytes([NEVER] + [0 if slots >> target & 1 else NEVER for slots in reached]).ljust(
                    256
                )
                blocked = np.frombuffer(self._kind_before.translate(blocks), np.uint8)
                np.minimum(row[1:], anyhow[target, :-1] | blocked[1:], out=row[1:])
            row[marks + 1] = np.minimum(row[marks + 1], row[marks])
            either = anyhow[slot]
            either[:] = row
            _cross(row, either, self._mark_forks)
            row[marks + 1] = np.minimum(row[marks + 1], either[marks])
            if self._index.corpus.punctuated and not measure.ends >> slot & 1:
                stop = min(int(row[self._index.sentence_ends].min()) + MID_LINE_STOP, NEVER)
                row[self._after_boundary] = np.minimum(row[self._after_boundary], stop)
            np.minimum(either, row, out=either)
            _cross(row, either, self._word_forks)
        return along


def _word_kinds(
    index: IndexedCorpus, measure: Measure, ear: Hearing, allowed: NDArray[np.bool_]
) -> tuple[list[tuple[Reading, ...]], NDArray[np.uint8]]:
    """Sort words by what the measure hears in them. Kind 0 is for tokens that are not usable words."""
    shapes: dict[int, frozenset[str]] = {}
    examples: dict[frozenset[str], tuple[Reading, ...]] = {}
    # An excerpt has the whole corpus's vocabulary, much of it unused.
    is_used = np.bincount(index.corpus.tokens, minlength=len(allowed)) > 0
    for token in compress(index.corpus.vocabulary, (allowed & is_used).tolist()):
        if token.word:
            readings = measure.usable(ear.readings(token.word)) if measure.meter else ()
            shapes[token.id] = frozenset([reading.shape for reading in readings])
            examples.setdefault(shapes[token.id], readings)
    common = [shape for shape, _ in Counter(shapes.values()).most_common(_MOST_KINDS)]
    numbers = {shape: number for number, shape in enumerate(common, 1)}
    kind_of = np.zeros(len(allowed), np.uint8)
    kind_of[list(shapes)] = [numbers.get(shape, 0) for shape in shapes.values()]
    return [examples[shape] for shape in common], kind_of


def _forks(tier: Tier, positions: Ints, wanted_ranks: NDArray[np.bool_]) -> _Forks:
    gaps = positions[wanted_ranks & tier.contexts.forks_left[positions]].astype(np.intp)
    starts = np.flatnonzero(np.diff(tier.contexts.groups[gaps], prepend=-1))
    sizes = np.diff(starts, append=len(gaps))
    judged = np.take(COMMON_COSTS, np.frexp(sizes)[1]) + USUAL_DOUBT
    return _Forks(gaps, starts, sizes, (tier.cost + judged * tier.is_judged).astype(np.uint8))


def _cross(along: Costs, anyhow: Costs, tiers: Sequence[_Forks]) -> None:
    """Let each gap take the best of its peers, at the price of a seam."""
    for gaps, starts, sizes, costs in tiers:
        if len(gaps):
            best = np.minimum.reduceat(along.take(gaps), starts) + costs
            anyhow[gaps] = np.minimum(anyhow.take(gaps), np.repeat(best, sizes))
