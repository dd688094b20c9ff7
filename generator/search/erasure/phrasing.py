"""An erasure should be spare: short sentences that end well, no word twice, and none out of place."""

import numpy as np

from verseloom.constraints.forms.verse import Verse
from verseloom.corpora.arrays import Flags, Floats
from verseloom.scoring.rhymes import weakness
from verseloom.scoring.term import Options, Term
from verseloom.search.erasure.page import Page
from verseloom.search.erasure.roles import OPEN

_FIT = 1.0
"""After a cut, a word should be so many nats likelier than with no context. It pays what it lacks."""
_PAUSE = 1.0
_SENTENCE, _LINE, _PER_EXTRA_WORD = 9, 5, 0.4
"""A sentence may have so many words, and so may a line with no meter. Each further one costs more."""
_NO_STOP = 4.0
"""For a sentence with no stop, though the page has stops."""
_SAME_STEM, _STEM = 6.0, 5
"""For a word whose first so many letters have come before."""


class Phrasing(Term):
    def __init__(self, page: Page, verse: Verse | None) -> None:
        self._page, self._verse, self._is_open = page, verse, page.plays(OPEN)
        stems = [token.word.removesuffix("s")[:_STEM] for token in page.corpus.vocabulary]
        self._stems = np.unique(stems, return_inverse=True)[1]

    def score(self, options: Options) -> Floats:
        page, ids = self._page, options.ids
        is_word, count = page.is_word[ids], options.words_in_sentence
        misfit = np.maximum(_FIT - options.opinions - page.surprise[ids], 0) * (options.is_seam & (count > 0))
        of_words = misfit + _SAME_STEM * self._is_said(options)
        of_words += _PER_EXTRA_WORD / 2 * np.maximum(count + 1 - _SENTENCE, 0)
        lacks_stop = options.is_end & page.is_word[options.previous]
        costs = is_word * of_words + _PAUSE * page.is_pause[ids]
        costs += _NO_STOP * (lacks_stop & page.corpus.punctuated)
        costs += page.unfinished[options.trails[options.rows, -1]] * (page.is_stop[ids] | lacks_stop)
        if self._verse:
            costs += self._of_line(options, self._verse)
        return np.asarray(-self.weight * costs)

    def _is_said(self, options: Options) -> Flags:
        said = np.zeros((len(options.drafts), len(self._stems)), bool)
        said[np.arange(len(said))[:, None], self._stems[options.history]] = True
        return np.asarray(said[options.rows, self._stems[options.ids]] & self._is_open[options.positions])

    def _of_line(self, options: Options, verse: Verse) -> Floats:
        line, costs = verse.form.lines[options.line], np.zeros(len(options.ids))
        if not line.measure.meter:
            extra = np.maximum(options.words_in_line + 1 - max(_LINE, line.measure.words[0]), 0)
            costs += _PER_EXTRA_WORD * extra * self._page.is_word[options.ids]
        for number in np.flatnonzero(options.ending).tolist() if line.rhyme or line.end_word else ():
            word = options.corpus.vocabulary[options.ending[number]].word
            costs[number] += weakness(verse, options.line, word)
        return costs
