"""Free verse should have lines as long as the corpus's, and vary them as it does."""

from random import Random

import numpy as np

from verseloom.constraints.forms.form import Form
from verseloom.corpora.arrays import Floats, Longs
from verseloom.index.indexed import IndexedCorpus
from verseloom.scoring.term import Options, Term

_TWICE, _HALF = 14.0, 6.0
"""For a line that is twice or half as long as wanted. Too long costs more, as other terms resist a break."""
_PER_TOKEN_TO_GO, _FAR = 0.2, 12
"""Once the last line is long enough, a word costs more the further its own sentence is from ending."""


class LineLengths(Term):
    """Each attempt picks some lines in a row from the corpus, and takes their lengths for its own."""

    is_of_places = True

    def __init__(self, index: IndexedCorpus, form: Form, lengths: Longs) -> None:
        self._is_word, self._form, self._lengths = index.is_word, form, lengths
        self._to_end = index.tokens.to_sentence_end

    def begin(self, random: Random, effort: int) -> None:
        first = random.randrange(len(self._lengths))
        self._wanted = self._lengths.take(range(first, first + len(self._form.lines)), mode="wrap")
        self._strength = 1 / (1 + effort)

    def score(self, options: Options) -> Floats:
        measure = self._form.lines[options.line].measure
        if not measure.is_free:
            return np.zeros(len(options.ids))
        wanted = np.clip(self._wanted[options.line], *measure.words)
        written = np.maximum(options.words_in_line, 1)
        is_extra = self._is_word[options.ids] & (options.words_in_line >= wanted)
        is_last = options.line + 1 == len(self._form.lines)
        # A long line pays word by word, so that the beam sees it going wrong.
        costs = _TWICE * np.log2((written + 1) / written) * is_extra
        costs += (
            _HALF
            * np.log2(np.maximum(wanted / written, 1))
            * (options.is_end if is_last else options.is_break)
        )
        if is_last:
            costs += _PER_TOKEN_TO_GO * np.minimum(self._to_end[options.positions], _FAR) * is_extra
        return np.asarray(-self.weight * self._strength * costs)
