"""Looks ahead: for every gap and slot, the least that it costs to finish the line from there.

The tables know the meter, the barred tokens and the line's first word. They know nothing of rhyme or
novelty, and guess at what the judge will say, so a cost is only a guide.
"""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum, auto
from functools import reduce
from itertools import compress
from operator import or_

import numpy as np
from numpy.typing import NDArray

from verseloom.constraints.forms.measures import Hearing, Measure, members
from verseloom.constraints.sound.reading import Reading
from verseloom.corpora.tokens import BOUNDARY
from verseloom.index.indexed import IndexedCorpus
from verseloom.search.costs import MID_LINE_STOP, NEVER
from verseloom.search.seams import USUAL_DOUBT, Tier

Costs = NDArray[np.uint8]
_MOST_KINDS = 255


class Opening(IntEnum):
    """How a line should open."""

    ANYHOW = auto()
    ON_A_SENTENCE = auto()
    IN_A_SENTENCE = auto()


class _Forks:
    """The groups of peers, among some gaps, in which a seam leads somewhere new.

    Each group lies within one of the next tier, so a gap need only know its smallest. Group 0 is for none.
    """

    def __init__(self, tiers: Sequence[Tier], wanted: NDArray[np.bool_]) -> None:
        self._gaps = np.flatnonzero(wanted & tiers[-1].contexts.forks_left)
        self._smallest = np.zeros(len(self._gaps), np.intp)
        self._tiers: list[tuple[slice, NDArray[np.intp]]] = []
        """From the largest groups to the smallest: their numbers, and the group around each."""
        costs, first = [np.array([NEVER])], 1
        for tier in reversed(tiers):
            inside = np.flatnonzero(tier.contexts.forks_left[self._gaps])
            contexts = tier.contexts.groups[self._gaps[inside]]
            is_used = np.bincount(contexts) > 0
            groups, count = np.cumsum(is_used)[contexts] - 1, int(is_used.sum())
            member = np.empty(count, np.intp)
            member[groups] = inside
            self._tiers.append((slice(first, first + count), self._smallest[member]))
            self._smallest[inside] = first + groups
            costs.append(
                np.frombuffer(tier.costs, np.uint8)[self._gaps[member]] + USUAL_DOUBT * tier.is_judged
            )
            first += count
        self._costs = np.concatenate(costs).astype(np.uint8)

    def cross(self, along: Costs, anyhow: Costs) -> None:
        """Let each gap take the best of its peers, at the price of a seam."""
        best = np.full(len(self._costs), NEVER, np.uint8)
        np.minimum.at(best, self._smallest, along.take(self._gaps))
        for groups, around in reversed(self._tiers[1:]):
            np.minimum.at(best, around, best[groups].copy())
        best += self._costs
        for groups, around in self._tiers[1:]:
            np.minimum(best[groups], best.take(around), out=best[groups])
        anyhow[self._gaps] = np.minimum(anyhow.take(self._gaps), best.take(self._smallest))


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
        kinds, kind_of = _word_kinds(index, measure, ear, allowed)
        self._steps = [_steps(measure, slot, kinds) for slot in range(measure.slots)]
        self._kind_before = kind_of[np.roll(tokens, 1)].tobytes()
        is_mark = np.array([not token.word for token in vocabulary]) & allowed
        is_mark[BOUNDARY.id] = False
        self._marks = np.flatnonzero(is_mark[tokens])
        self._after_boundary = np.flatnonzero(tokens[:-1] == BOUNDARY.id) + 1
        self._mark_forks = _Forks(tiers, is_mark[tokens])
        self._word_forks = _Forks(tiers, ~is_mark[tokens] & (tokens != BOUNDARY.id))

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
            for targets, reaches in self._steps[slot]:
                reached = np.frombuffer(self._kind_before.translate(reaches), np.uint8)[1:]
                for bit, target in enumerate(targets):
                    blocked = (reached & 1 << bit == 0).view(np.uint8) * np.uint8(NEVER)
                    np.minimum(row[1:], anyhow[target, :-1] | blocked, out=row[1:])
            row[marks + 1] = np.minimum(row[marks + 1], row[marks])
            either = anyhow[slot]
            either[:] = row
            self._mark_forks.cross(row, either)
            row[marks + 1] = np.minimum(row[marks + 1], either[marks])
            if self._index.corpus.punctuated and not measure.ends >> slot & 1:
                stop = min(int(row[self._index.sentence_ends].min()) + MID_LINE_STOP, NEVER)
                row[self._after_boundary] = np.minimum(row[self._after_boundary], stop)
            np.minimum(either, row, out=either)
            self._word_forks.cross(row, either)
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


def _steps(measure: Measure, slot: int, kinds: list[tuple[Reading, ...]]) -> list[tuple[list[int], bytes]]:
    """The slots to which a word can lead, eight at a time, with a byte for each kind that says which."""
    reached = [0, *(measure.back(1 << slot, readings) for readings in kinds)]
    targets = members(reduce(or_, reached))
    steps = []
    for some in (targets[first : first + 8] for first in range(0, len(targets), 8)):
        bits = {slots: sum((slots >> to & 1) << bit for bit, to in enumerate(some)) for slots in set(reached)}
        steps.append((some, bytes(map(bits.__getitem__, reached)).ljust(256)))
    return steps
