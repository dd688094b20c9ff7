"""Finds a poem's rhyme scheme. Perfect rhymes are taken first, and lines left over look for near ones."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from verseloom.constraints.sound.endings import Closeness, Ending, closeness

_REACH = 4
"""How many lines apart a near rhyme, or a rhyme between stanzas, is still heard."""
_STANZA_REACH = 8
_LEAST_RHYMED = 0.45
"""In a poem with a smaller share of rhymed lines, near rhymes are taken for chance."""

_UNITS = {((0, 1),): 0.0, ((0, 2), (1, 3)): 0.0, ((0, 1, 2),): 1.0}
"""Couplet, alternating quatrain and triplet, as the lines that rhyme, with the doubt in assuming each."""
_DOUBTS = dict(zip(Closeness, (3.0, 1.5, 0.4, 0.1, 0.1, 0.0), strict=True))
_MOST_DOUBT = 0.6
_FEWEST_RHYMES = 3
_MOST_SHARED = 0.2


def rhyme_groups(endings: Sequence[Ending], stanzas: Sequence[int]) -> list[int]:
    """A number for each line, the same for lines that rhyme."""
    groups = _link(endings, stanzas, Closeness.FAINT)
    if len(groups) > _REACH and _rhymed(groups) < _LEAST_RHYMED * len(groups):
        return _link(endings, stanzas, Closeness.PERFECT)
    for _, places in groupby(range(len(endings)), stanzas.__getitem__):
        lines = list(places)
        rhymes = _in_units(endings, range(lines[0], lines[-1] + 1))
        if rhymes and _mostly_apart(rhymes, groups):
            _regroup(endings, rhymes, groups)
    return groups


def _rhymed(groups: Sequence[int]) -> int:
    return sum(size for size in Counter(groups).values() if size > 1)


def _link(endings: Sequence[Ending], stanzas: Sequence[int], least: Closeness) -> list[int]:
    """Join lines into groups, the closest rhymes first. A group is numbered by one of its lines."""
    groups = list(range(len(endings)))
    members = [[line] for line in groups]
    sounds = [ending.perfect for ending in endings]
    pairs = [
        (close, line, later)
        for later in range(len(endings))
        for line in range(max(later - _STANZA_REACH, 0), later)
        if (close := closeness(endings[line], endings[later])) >= least
    ]
    rivals = set()
    for close, line, later in sorted(pairs, key=lambda pair: (-pair[0], pair[2] - pair[1])):
        a, b = groups[line], groups[later]
        alone = (len(members[a]) == 1) + (len(members[b]) == 1)
        if a == b or not _heard(close, later - line, alone, stanzas[line] == stanzas[later]):
            continue
        if close == Closeness.PERFECT and not sounds[a] & sounds[b]:
            rivals.add(frozenset((a, b)))  # One "tear" cannot serve both "bear" and "fear".
        if frozenset((a, b)) not in rivals:
            sounds[a] = sounds[a] & sounds[b] or sounds[a]
            members[a] += members[b]
            for member in members[b]:
                groups[member] = a
    return groups


def _heard(close: Closeness, distance: int, alone: int, same_stanza: bool) -> bool:
    """Whether to link two lines, of which `alone` have no rhyme yet."""
    if close == Closeness.PERFECT:
        return same_stanza or distance <= _REACH
    if not same_stanza or distance > _REACH:
        return False
    if close == Closeness.FAINT:
        return alone == 2 and distance <= 2
    return alone >= 1


def _in_units(endings: Sequence[Ending], lines: range) -> list[list[int]]:
    """The rhymes of a stanza that is a run of couplets or alternating quatrains; otherwise none."""
    # For each line reached: the least doubt, and the start and the rhymes of the last unit on the way.
    best: dict[int, tuple[float, int, list[list[int]]]] = {lines.start: (0.0, lines.start, [])}
    for start in lines:
        for unit, cost in _UNITS.items():
            end = start + sum(map(len, unit))
            if start in best and end <= lines.stop:
                rhymes = [[start + offset for offset in rhyme] for rhyme in unit]
                cost += best[start][0] + sum(_doubt(endings, rhyme) for rhyme in rhymes)
                if end not in best or cost < best[end][0]:
                    best[end] = cost, start, rhymes
    if lines.stop not in best:
        return []
    cost, end, rhymes = best[lines.stop][0], lines.stop, []
    while end > lines.start:
        _, end, last = best[end]
        rhymes += last
    rhymes.sort()
    return rhymes if len(rhymes) >= _FEWEST_RHYMES and cost <= _MOST_DOUBT * len(rhymes) else []


def _doubt(endings: Sequence[Ending], rhyme: Sequence[int]) -> float:
    return sum(_DOUBTS[closeness(endings[line], endings[later])] for line, later in pairwise(rhyme))


def _mostly_apart(rhymes: Sequence[Sequence[int]], groups: Sequence[int]) -> bool:
    """Whether neighbouring rhymes share a sound so seldom that it is chance, not an interlocking scheme."""
    firsts = [groups[rhyme[0]] for rhyme in rhymes]
    shared = sum(group in firsts[max(place - 3, 0) : place] for place, group in enumerate(firsts))
    return shared <= _MOST_SHARED * len(rhymes)


def _regroup(endings: Sequence[Ending], rhymes: Sequence[Sequence[int]], groups: list[int]) -> None:
    for rhyme in rhymes:
        groups[rhyme[0]] = len(groups) + rhyme[0]
        for line, later in pairwise(rhyme):
            groups[later] = groups[line] if closeness(endings[line], endings[later]) else len(groups) + later
