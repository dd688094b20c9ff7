"""What the rest of the page promises a line: a way to its last word, and room for the lines after it."""

from bisect import bisect_left
from collections import defaultdict
from functools import lru_cache

import numpy as np

from verseloom.constraints.forms.verse import VerseState
from verseloom.corpora.arrays import Floats, Longs
from verseloom.search.answers import Needs
from verseloom.search.erasure.chains import Chain, bound_lines
from verseloom.search.erasure.ends import Ends, crowding

LOST = -1000.0
"""The outlook where the stretch has no way."""
SKIP = 0.01
"""What each word that is passed over costs."""
_CUT = 3.0
"""About what a cut will cost."""
_TABLES = 256


class Outlook:
    def __init__(self, ends: Ends, chains: list[Chain]) -> None:
        """Where there are chains, a draft is led along one. Otherwise it may take any rhyme that it meets."""
        self._ends, self._deadlines, self._stretch = ends, ends.deadlines, ends.stretch
        self._bound, self._tables = bound_lines(ends), lru_cache(_TABLES)(self._table)
        self.steps = ends.deadlines.steps
        self._chains: dict[tuple[str, ...], list[Chain]] = defaultdict(list)
        """By the words on which they begin."""
        for chain in chains:
            words = tuple([self._deadlines.words[place] for place in chain.places])
            for count in range(len(words)):
                self._chains[words[:count]].append(chain)

    def table(self, state: VerseState) -> Floats:
        """By state and place in the stretch: the outlook once the word there has led to that state."""
        words = tuple([past.word for past in state.ways[0] if past.number in self._bound])
        needs = self._deadlines.answers.needs(state.line, state.ways)
        return self._tables(state.line, needs, words if words in self._chains else None)

    def after_marks(self, state: VerseState, last: int) -> Floats:
        """By place: the outlook from a mark after the word there. `last` is the last word that was kept."""
        own, lines = (
            self.table(state)[self.steps(state.line).state_of(state.slots)],
            self._deadlines.verse.form.lines,
        )
        if not state.closed:
            return np.asarray(own)
        if state.line + 1 == len(lines):
            return np.full(len(own), own[last])
        following = self.after_marks(
            VerseState(state.line + 1, lines[state.line + 1].measure.starts, state.closed), last
        )
        return np.asarray(np.where(following > LOST / 2, own[last] + following - following[last], LOST))

    def _table(self, line: int, needs: Needs, words: tuple[str, ...] | None) -> Floats:
        steps, first = self.steps(line), self._stretch.start
        ids, every = self._deadlines.ids[first : self._stretch.stop], np.arange(len(self._stretch))
        places, values = self._anywhere(line, needs) if words is None else self._along(line, words)
        targets, table = steps.table[:, steps.kind[ids]], np.full((len(steps.table), len(ids)), LOST)
        table[np.ix_(steps.is_whole, places - first)] = values
        for layer in steps.layers:
            along = table[targets[layer], every]
            across = np.maximum.accumulate((along - SKIP * every)[:, ::-1], 1)[:, ::-1] + SKIP * every - _CUT
            table[layer, :-1] = np.maximum(table[layer, :-1], np.maximum(along, across)[:, 1:])
        return table

    def _anywhere(self, line: int, needs: Needs) -> tuple[Longs, Floats]:
        """The places at which the line may end, and the outlook from each."""
        deadlines, (places, values) = self._deadlines, self._ends.of(line, needs[0] if needs else None)
        after = (deadlines.narrowed(needs[1:], line, deadlines.words[place]) for place in places.tolist())
        is_open = places < [deadlines.latest(line + 1, each) for each in after]
        values = values - crowding(self._ends.words(line + 1), self._stretch.stop - places)
        return places[is_open], values[is_open]

    def _along(self, line: int, words: tuple[str, ...]) -> tuple[Longs, Floats]:
        """The places at which the line may end on a chain that begins with these words, and outlooks."""
        number = bisect_left(self._bound, line)
        worth: dict[int, float] = {}
        for chain in self._chains[words]:
            place = chain.places[number]
            worth[place] = max(sum(chain.scores[number + 1 :]), worth.get(place, LOST))
        planned, rest = np.array(list(worth)), np.array(list(worth.values()))
        due, (places, values) = self._bound[number], self._ends.of(line, None)
        if due == line:
            return planned, values[places.searchsorted(planned)] + rest
        limits = self._deadlines.starts(due)[planned]
        for between in reversed(range(line + 1, due)):
            limits = np.maximum.accumulate(np.append(-1, self._deadlines.starts(between)))[limits.clip(0)]
        ways = rest[:, None] - crowding(self._ends.words(line + 1, due + 1), planned[:, None] - places)
        return places, values + np.where(places < limits[:, None], ways, 2 * LOST).max(0)
