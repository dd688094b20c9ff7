"""An erasure should be spare. Given any word of a page, a guide would list nouns and chain prepositions."""

import numpy as np

from verseloom.constraints.forms.verse import Verse
from verseloom.corpora.arrays import Floats
from verseloom.index.pauses import Pauses
from verseloom.scoring.rhymes import weakness
from verseloom.scoring.term import Options, Term
from verseloom.search.erasure.page import Page
from verseloom.search.erasure.roles import EDGE, LINK

_PAUSE, _LINK = 1.5, 1.5
"""For a pause, and for each earlier preposition in a clause that takes another."""
_SENTENCE, _LINE, _PER_EXTRA_WORD = 9, 5, 0.4
"""A sentence may have so many words, and so may a line with no meter. Each further one costs more."""
_NO_STOP, _DANGLING = 4.0, 2.0
"""For a sentence that ends with no stop though the page has stops, and for ending on a word such as "the"."""
_SAME_STEM, _STEM = 6.0, 4


class Phrasing(Term):
    def __init__(self, page: Page, verse: Verse | None) -> None:
        self._page, self._verse, self._closing = page, verse, page.derive(Pauses).closing
        self._is_link, self._is_edge = page.plays([LINK]), page.plays([EDGE])
        stems = [token.word.removesuffix("s")[: _STEM + 1] for token in page.corpus.vocabulary]
        self._stems = np.unique(stems, return_inverse=True)[1]

    def score(self, options: Options) -> Floats:
        page, verse, rows, ids = self._page, self._verse, options.rows, options.ids
        is_word, after_word = page.is_word[ids], page.is_word[options.previous]
        trails = options.trails[:, ::-1]
        links = (self._is_link[trails] & ~np.logical_or.accumulate(self._is_edge[trails], 1)).sum(1)
        costs = _PAUSE * page.is_pause[ids] + _LINK * links[rows] * (
            self._is_link[options.positions] & is_word
        )

        ends = page.is_stop[ids] | (options.is_end & after_word)
        costs += _NO_STOP * (options.is_end & after_word & page.corpus.punctuated)
        costs -= _DANGLING * self._closing[options.previous] * ends
        said = np.zeros((len(options.drafts), len(self._stems)), bool)
        said[np.arange(len(said))[:, None], self._stems[options.history]] = True
        costs += _SAME_STEM * (said[rows, self._stems[ids]] & page.is_telling[ids])
        if not verse:
            return np.asarray(-self.weight * costs)

        line, extra = verse.form.lines[options.line], np.maximum(options.words_in_sentence + 1 - _SENTENCE, 0)
        if not line.measure.meter:
            extra = extra / 2 + np.maximum(options.words_in_line + 1 - max(_LINE, line.measure.words[0]), 0)
            costs += _PER_EXTRA_WORD * extra * is_word
        for number in np.flatnonzero(options.ending).tolist() if line.rhyme or line.end_word else ():
            costs[number] += weakness(
                verse, options.line, page.corpus.vocabulary[options.ending[number]].word
            )
        return np.asarray(-self.weight * costs)
