"""How well each line of a form would end at each place of a stretch, before anything is written."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.arrays import Floats, Longs
from verseloom.scoring.length import WORDS_PER_SYLLABLE
from verseloom.scoring.rhymes import weakness
from verseloom.search.answers import Words
from verseloom.search.erasure.deadlines import Deadlines
from verseloom.search.erasure.imagery import vividness
from verseloom.search.erasure.page import Page

_ROOM = 8.0
"""Each word still to come costs this, divided by the words of the page that it can be chosen from."""
_PAUSE, _STOP = 0.5, 2.0
"""The weight of ending a line where the page goes on, and of ending a sentence there."""
_FREE_LINE = 5
"""The words of a line that has no meter."""


def crowding(words: Floats | float, room: NDArray[np.integer]) -> Floats:
    """What it costs to find so many words in `room` words of the page.

    >>> crowding(10, np.array([20, 200])).tolist()
    [40.0, 4.0]
    """
    return np.asarray(_ROOM * np.square(words) / np.maximum(room, np.maximum(words, 1)))


class Ends:
    def __init__(self, page: Page, deadlines: Deadlines, stretch: range) -> None:
        """`stretch` is in places."""
        self._page, self.deadlines, self.stretch = page, deadlines, stretch
        self.of = cache(self._of)
        measures = [line.measure for line in deadlines.verse.form.lines]
        self._sizes = [
            WORDS_PER_SYLLABLE * each.left(each.starts) if each.meter else _FREE_LINE for each in measures
        ]

    def words(self, first: int, beyond: int | None = None) -> float:
        """About how many there are in these lines."""
        return sum(self._sizes[first:beyond])

    def _of(self, line: int, needed: Words) -> tuple[Longs, Floats]:
        """The places at which the line can end, in order, and how good each is."""
        page, deadlines, form = self._page, self.deadlines, self.deadlines.verse.form
        ends = np.sort(deadlines.ends(line, needed))
        ends = ends[(deadlines.starts(line)[ends] >= self.stretch.start) & (ends < self.stretch.stop)]
        values = -page.unfinished[page.words.positions[ends]] * (
            _STOP if form.ends_sentence(line) else _PAUSE
        )
        if form.lines[line].rhyme or form.lines[line].end_word:
            values += page.derive(vividness)[deadlines.ids[ends]]
            values -= [weakness(deadlines.verse, line, deadlines.words[end]) for end in ends.tolist()]
        return ends, values
