"""What the rest of the page promises a line: a way to its rhyme, and room for the lines after."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.arrays import Floats, Longs
from verseloom.index.pauses import Pauses
from verseloom.scoring.length import WORDS_PER_SYLLABLE
from verseloom.scoring.rhymes import weakness
from verseloom.search.answers import Needs, Words
from verseloom.search.erasure.deadlines import Deadlines
from verseloom.search.erasure.imagery import vividness
from verseloom.search.plan import Plan

LOST = -1000.0
"""The outlook where the stretch has no way."""
CUT, SKIP = 3.0, 0.01
"""About what a cut will cost a line, and each word that it passes over."""
_ROOM = 8.0
"""Each word still to come costs this, divided by the words of the page that it can be chosen from."""
_PAUSE = 0.5
_FREE_LINE = 5
"""The words of a line that has no meter."""


def crowding(words: Floats | float, room: NDArray[np.integer]) -> Floats:
    """What it costs to find so many words in so few of the page."""
    return np.asarray(_ROOM * np.square(words) / np.maximum(room, np.maximum(words, 1)))


class Outlook:
    def __init__(self, plan: Plan, deadlines: Deadlines, stretch: range) -> None:
        """`stretch` is in places, and the tables begin with its first."""
        assert plan.verse
        self._plan, self._verse, self._deadlines, self._stretch = plan, plan.verse, deadlines, stretch
        self._places = np.arange(stretch.start, stretch.stop)
        ids, pauses = deadlines.ids[self._places], plan.index.derive(Pauses)
        self._ids, self._pauses = ids, pauses.after[plan.index.words.positions[self._places]]
        measures = [line.measure for line in plan.form.lines]
        self.words_until = np.cumsum(
            [WORDS_PER_SYLLABLE * each.left(each.starts) if each.meter else _FREE_LINE for each in measures]
        )
        """Per line: about how many words the poem has at its end."""
        self.table, self._endings = cache(self._table), cache(self._endings_of)
        self._towards, self._opened = cache(self._towards_answer), cache(self._opened_rhymes)

    def _table(self, line: int, needs: Needs) -> Floats:
        """By state and place: the outlook of having kept the word there, and come to that state."""
        steps, deadlines, places = self._deadlines.steps(line), self._deadlines, self._places
        ahead = [
            self._towards(line, later, words) for later, words in enumerate(needs[1:], line + 1) if words
        ]
        values = self._endings(line, needs[0] if needs else None) + np.min(
            [self._opened(line), *ahead], axis=0
        )
        values[places >= deadlines.latest(line + 1, needs[1:])] = LOST
        targets, every = steps.table[:, steps.kind[self._ids]], np.arange(len(places))
        table, skipped = np.full(targets.shape, LOST), SKIP * every
        table[steps.is_whole] = values
        for layer in steps.layers:
            along = table[targets[layer], every]
            across = np.maximum.accumulate((along - skipped)[:, ::-1], 1)[:, ::-1] + skipped - CUT
            table[layer, :-1] = np.maximum(table[layer, :-1], np.maximum(along, across)[:, 1:])
        return table

    def crowding_after(self, line: int, places: Longs) -> Floats:
        return crowding(self.words_until[-1] - self.words_until[line], self._stretch.stop - places)

    def _endings_of(self, line: int, needed: Words) -> Floats:
        """Per place: how well the line ends there."""
        ends = self._deadlines.ends(line, needed)[0] - self._stretch.start
        ends = ends[(ends >= 0) & (ends < len(self._places))]
        values = np.full(len(self._places), LOST)
        values[ends] = self._pauses[ends] * (1 if self._verse.form.ends_sentence(line) else _PAUSE)
        if self._verse.form.lines[line].rhyme:
            words = [self._deadlines.words[place] for place in self._places[ends].tolist()]
            values[ends] -= [weakness(self._verse, line, word) for word in words]
            values[ends] += self._plan.index.derive(vividness)[self._ids[ends]]
        return values

    def _towards_answer(self, line: int, later: int, words: frozenset[str]) -> Floats:
        """Per place at which a line ends: the best way to a later one that must end on one of these words."""
        values = self._endings(later, words) - self.crowding_after(later, self._places)
        ends = np.flatnonzero(values > LOST / 2)
        between, room = (
            self.words_until[later] - self.words_until[line],
            ends[:, None] - np.arange(len(values)),
        )
        ways = values[ends, None] - crowding(between, room) - SKIP * room
        return np.asarray(np.where(room > between / 2, ways, LOST).max(0, initial=LOST))

    def _opened_rhymes(self, line: int) -> Floats:
        """Per place: the outlook for the lines after this one, with the rhyme that it would open there."""
        values = -self.crowding_after(line, self._places)
        for at in np.flatnonzero(self._endings(line, None) > LOST).tolist():
            answers = self._deadlines.answers.after(line, self._deadlines.words[self._places[at]])
            for later, words in enumerate(answers, line + 1):
                if words is not None:
                    values[at] = min(values[at], self._towards(line, later, words)[at])
        return values
