"""How well each line of a form would end at each place of a stretch, before anything is written."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.arrays import Floats, Longs
from verseloom.index.pauses import Pauses
from verseloom.scoring.length import WORDS_PER_SYLLABLE
from verseloom.scoring.rhymes import weakness
from verseloom.search.answers import Words
from verseloom.search.erasure.deadlines import Deadlines
from verseloom.search.erasure.imagery import vividness
from verseloom.search.plan import Plan

_ROOM = 8.0
"""Each word still to come costs this, divided by the words of the page that it can be chosen from."""
_PAUSE = 0.5
"""The weight of ending where the page has no pause, unless the line is to end a sentence."""
_FREE_LINE = 5
"""The words of a line that has no meter."""


def crowding(words: Floats | float, room: NDArray[np.integer]) -> Floats:
    """What it costs to find so many words in so few of the page."""
    return np.asarray(_ROOM * np.square(words) / np.maximum(room, np.maximum(words, 1)))


class Ends:
    def __init__(self, plan: Plan, deadlines: Deadlines, stretch: range) -> None:
        """`stretch` is in places."""
        self._plan, self.deadlines, self.stretch = plan, deadlines, stretch
        self.of = cache(self._of)
        measures = [line.measure for line in plan.form.lines]
        self._sizes = [
            WORDS_PER_SYLLABLE * each.left(each.starts) if each.meter else _FREE_LINE for each in measures
        ]

    def words(self, first: int, beyond: int | None = None) -> float:
        """About how many there are in these lines."""
        return sum(self._sizes[first:beyond])

    def _of(self, line: int, needed: Words) -> tuple[Longs, Floats]:
        """The places at which the line can end, in order, and how good each is."""
        index, deadlines, form = self._plan.index, self.deadlines, self._plan.form
        ends = np.sort(deadlines.ends(line, needed))
        ends = ends[(deadlines.starts(line)[ends] >= self.stretch.start) & (ends < self.stretch.stop)]
        values = index.derive(Pauses).after[index.words.positions[ends]].astype(float)
        values *= 1 if form.ends_sentence(line) else _PAUSE
        if form.lines[line].rhyme or form.lines[line].end_word:
            values += index.derive(vividness)[deadlines.ids[ends]]
            values -= [weakness(deadlines.verse, line, deadlines.words[end]) for end in ends.tolist()]
        return ends, values
