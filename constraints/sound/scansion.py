"""Finds the beats of each line, and lets the poem as a whole settle what a line leaves open."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nsmallest
from math import log

from verseloom.constraints.sound.rhythm import END, OPENED, RHYTHMS, START, WIDEST, Rhythm
from verseloom.constraints.sound.weights import Way

Line = Sequence[Sequence[Way]]
"""For each word, the ways to take it."""

_Paths = dict[tuple[int, int, int], tuple[float, str, tuple[int, ...]]]
"""(beats so far, gap before, gap so far) -> (cost, beats, syllables of each word)"""

_BEAM = 24
_LONGEST_OPEN = 100
"""After so many words the best reading so far is fixed. Each word copies what is still open."""
_SAMPLE = 60
"""The most lines that are read in every foot to choose the poem's."""
_OTHER_FOOT = 14.0
"""What a line, or all the lines of one length, must gain to be heard in another foot than the poem's."""
_GAIN_A_LINE = 2.0
_FEWEST_APART = 3
_NEAR = 12
"""How many lines on each side speak for a line's length."""


@dataclass(frozen=True, slots=True, order=True)
class Scansion:
    cost: float
    beats: str
    syllables: tuple[int, ...]
    """How many each word has."""
    foot: str

    @property
    def feet(self) -> int:
        return self.beats.count("1")


def scan_line(line: Line, rhythm: Rhythm) -> list[Scansion]:
    """The best scansion for each likely number of beats, by Viterbi's algorithm with a beam."""
    paths: _Paths = {(0, START, 0): (0.0, "", ())}
    fixed_beats: list[str] = []
    fixed_counts: list[int] = []
    for number, ways in enumerate(line, 1):
        reached: _Paths = {}
        for way in ways:
            extra = way.cost + rhythm.elision * way.elided
            steps = [
                (state, (cost + extra, beats, (*counts, len(way.weights))))
                for state, (cost, beats, counts) in paths.items()
            ]
            for on, off in way.weights:
                after: _Paths = {}
                for (feet, before, gap), (cost, beats, counts) in steps:
                    if gap < WIDEST:
                        after[feet, before, gap + 1] = (
                            cost + (off if feet else off * rhythm.upbeat),
                            beats + "0",
                            counts,
                        )
                    state = feet + 1, OPENED if before == START and not gap else gap, 0
                    cost += on + rhythm.costs[before][gap]
                    if state not in after or cost < after[state][0]:
                        after[state] = cost, beats + "1", counts
                steps = list(after.items())
            for state, path in steps:
                if state not in reached or path < reached[state]:
                    reached[state] = path
        paths = dict(nsmallest(_BEAM, reached.items(), key=lambda item: item[1][0]))
        if number % _LONGEST_OPEN == 0:
            state = min(paths, key=lambda state: (not state[0], paths[state][0]))
            cost, beats, counts = paths[state]
            fixed_beats.append(beats)
            fixed_counts += counts
            paths = {state: (cost, "", ())}
    best: dict[int, Scansion] = {}
    for (feet, _, gap), (cost, beats, counts) in paths.items():
        if feet:
            beats, counts = "".join([*fixed_beats, beats]), (*fixed_counts, *counts)
            found = Scansion(cost + rhythm.costs[END][gap], beats, counts, rhythm.foot)
            best[feet] = min(found, best.get(feet, found))
    return sorted(best.values())


def scan_poem(lines: Sequence[Line]) -> list[Scansion]:
    """Choose the poem's foot, learn its habits and line lengths from a first reading, and read it again."""
    if not lines:
        return []
    sample = _sample(lines)
    draft, rhythm = min(
        ((_read(sample, rhythm), rhythm) for rhythm in RHYTHMS), key=lambda read: _cost(read[0])
    )
    settled = _read(lines, rhythm.bent(scansion.beats for scansion in draft))
    _hear_lengths_apart(lines, settled)
    return [_in_best_foot(line, scansion) for line, scansion in zip(lines, settled, strict=True)]


def _sample(lines: Sequence[Line]) -> Sequence[Line]:
    step = len(lines) // _SAMPLE + 1
    return lines[:: step | 1]  # An even step would see only one kind of line in an alternating stanza.


def _read(lines: Sequence[Line], rhythm: Rhythm) -> list[Scansion]:
    return _settle([scan_line(line, rhythm) for line in lines])


def _cost(scansions: Sequence[Scansion]) -> float:
    return sum(scansion.cost for scansion in scansions)


def _hear_lengths_apart(lines: Sequence[Line], settled: list[Scansion]) -> None:
    """A stanza may change its foot with its line's length, as when trochees close on an iambic long line."""
    by_length = defaultdict(list)
    for place, scansion in enumerate(settled):
        by_length[scansion.feet].append(place)
    for places in by_length.values():
        if _FEWEST_APART <= len(places) <= len(lines) / 2:
            alike = [lines[place] for place in places]
            costs = [(_cost(_read(_sample(alike), rhythm)), rhythm) for rhythm in RHYTHMS]
            least, best = min(costs, key=lambda pair: pair[0])
            gain = min(cost for cost, rhythm in costs if rhythm.foot == settled[places[0]].foot) - least
            if gain > max(_OTHER_FOOT, _GAIN_A_LINE * len(_sample(alike))):
                for place, scansion in zip(places, _read(alike, best), strict=True):
                    settled[place] = scansion


def _settle(choices: list[list[Scansion]]) -> list[Scansion]:
    """Pick each line's length in the light of its neighbours'."""
    chosen = [scansions[0] for scansions in choices]
    for _ in range(2):
        lengths = [scansion.feet for scansion in chosen]
        for place, scansions in enumerate(choices):
            votes: Counter[int] = Counter()
            for other in range(max(place - _NEAR, 0), min(place + _NEAR + 1, len(choices))):
                if other != place:  # Lengths tend to return after two lines, and after four.
                    votes[lengths[other]] += 1 + ((other - place) % 2 == 0) + ((other - place) % 4 == 0)
            chosen[place] = min(_with_length_cost(scansion, votes) for scansion in scansions)
            lengths[place] = chosen[place].feet
    return chosen


def _with_length_cost(scansion: Scansion, votes: Counter[int]) -> Scansion:
    cost = log((votes.total() + 1) / (votes[scansion.feet] + 0.2))
    return Scansion(scansion.cost + cost, scansion.beats, scansion.syllables, scansion.foot)


def _in_best_foot(line: Line, scansion: Scansion) -> Scansion:
    if scansion.cost <= _OTHER_FOOT:
        return scansion
    other = min(scan_line(line, rhythm)[0] for rhythm in RHYTHMS if rhythm.foot != scansion.foot)
    return other if other.cost + _OTHER_FOOT < scansion.cost else scansion
