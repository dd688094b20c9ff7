"""An erasure should cut where the grammar holds, and often enough to say what the page did not."""

import numpy as np

from verseloom.corpora.arrays import Floats
from verseloom.corpora.tokens import LINE_BREAK
from verseloom.scoring.term import Options, Term
from verseloom.search.erasure.outlook import SKIP
from verseloom.search.erasure.page import Page
from verseloom.search.erasure.roles import OPEN

_CUT = 1.2
"""The cost of any cut."""
_UPROOTED = 2.0
"""The further cost if the word after the cut follows another part of speech than it does on the page."""
_NO_CROSSOVER = 3.0
"""The further cost if, besides, the word before the cut leads to another part than on the page."""
_RUN, _PER_WORD_OF_RUN = 3, 1.5
"""A run may have so many words. Each further one costs this much more than the last."""
_NEAR, _FROM_NEAR, _PER_NEAR_WORD = 14, 6, 1.5
"""Of any `_NEAR` words, `_FROM_NEAR` may be kept free. More would only abridge a sentence."""
_ODD_CAPITAL, _NO_CAPITAL = 7.0, 2.0
"""For a sentence's first word in the middle of a line, and the other way round."""


class Cuts(Term):
    is_of_places = True

    def __init__(self, page: Page) -> None:
        self._page, self._roles, self._is_open = page, np.append(page.roles, 0), page.plays(OPEN)

    def score(self, options: Options) -> Floats:
        page, roles, rows, at = self._page, self._roles, options.rows, options.positions
        is_word, last = page.is_word[options.ids], options.trails[rows, -1]
        is_uprooted = roles[at - 1] != roles[last]
        is_cut_off = (roles[last + 1] != roles[at]) | (last == 0)
        costs = options.is_seam * (
            _CUT * (last > 0) + is_uprooted * (_UPROOTED * self._is_open[at] + _NO_CROSSOVER * is_cut_off)
        )

        places = np.where(page.is_word[options.history], page.words.places[options.trails], -_NEAR)
        kept = np.sort(places, 1)[:, : -_NEAR - 1 : -1]
        run = (kept == kept[:, :1] - np.arange(_NEAR)).sum(1)[rows]
        skipped = (page.words.places[at] - kept[rows, 0] - 1) * (options.words_in_text > 0)
        costs += SKIP * skipped * (options.ids > LINE_BREAK.id)
        near = (kept[rows] > page.words.places[at, None] - _NEAR).sum(1)
        copying = _PER_WORD_OF_RUN * np.maximum(run + 1 - _RUN, 0) * (skipped == 0)
        copying += _PER_NEAR_WORD * np.maximum(near + 1 - _FROM_NEAR, 0)

        opens, has_capital = options.words_in_sentence == 0, page.has_capital[at]
        is_inside = ~opens & (options.words_in_line > 0) & page.is_small[options.ids]
        odd = np.where(has_capital, _ODD_CAPITAL * is_inside, _NO_CAPITAL * opens)
        return np.asarray(-self.weight * (costs + (copying + odd) * is_word))
