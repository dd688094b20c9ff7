"""A line should be new.

Long runs make good sense, but one that fills a line, or all but a word, is a copy.
"""

from functools import cache

import numpy as np

from verseloom.constraints.forms.form import Form
from verseloom.corpora.arrays import Floats
from verseloom.corpora.marks import STOPS
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.suffixes import WIDTH
from verseloom.scoring.term import Options, Term

_LINE, _NEARLY = 4.5, 0.7
"""For a copied line, and for each word near a line's end that makes a copy hard to avoid."""
_SHORTEST = 4
"""A line or a cry of fewer words is not taken for a copy."""
_SHORT, _IN_SHORT_LINES = 8, 2.0
"""A line of up to `_SHORT` syllables easily fits within one run, so its form multiplies these costs."""
_AT_THE_LIMIT = 1.0
"""For the last word that a run may have, which leaves no choice of seam."""
_COPIED_CRY = 15.0
"""For a copied cry or question within a sentence.

The novelty rule would refuse it only at the sentence's end.
"""


class Copying(Term):
    def __init__(self, index: IndexedCorpus, longest_run: int, form: Form) -> None:
        is_short = any(
            line.measure.meter and line.measure.left(line.measure.starts) <= _SHORT for line in form.lines
        )
        self.weight = _IN_SHORT_LINES if is_short else 1.0
        self._index, self._longest_run = index, longest_run
        self._is_inner_stop = np.frombuffer(index.inner_stops, bool)
        self._is_edge = index.listed([*STOPS, ""])

    def score(self, options: Options) -> Floats:
        is_word, holds = self._index.is_word[options.ids], cache(self._index.words.suffixes.holds)
        count = options.words_in_line + is_word
        is_near_end = (options.left > 0) & (options.left <= 2) & (count >= _SHORTEST - 1)
        costs = _AT_THE_LIMIT * (is_word & (options.copied >= self._longest_run))
        costs += _NEARLY * (is_word & is_near_end & (options.copied >= count))
        for number in np.flatnonzero((options.ending > 0) & (count >= _SHORTEST)).tolist():
            draft = options.drafts[options.rows[number]]
            line = draft.words[draft.place.line_start :]
            if is_word[number]:
                costs[number] += _LINE * (options.copied[number] >= count[number] - 1 or holds(line))
            else:
                costs[number] += _LINE * (holds(line[WIDTH:]) or holds(line[:-WIDTH]))
        for number in np.flatnonzero(self._is_inner_stop[options.positions] & ~options.is_break).tolist():
            earlier = options.history[options.rows[number], ::-1]
            size = int(self._index.is_word[earlier[: self._is_edge[earlier].argmax()]].sum())
            if size >= _SHORTEST and holds(options.drafts[options.rows[number]].words[-size * WIDTH :]):
                costs[number] += _COPIED_CRY
        return -self.weight * costs
