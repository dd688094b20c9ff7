"""A line should break where a phrase ends, and often run on. A stanza should end with its sentence."""

import numpy as np

from verseloom.constraints.forms.form import Form
from verseloom.corpora.arrays import Floats
from verseloom.corpora.marks import STOPS
from verseloom.corpora.tokens import BOUNDARY
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.pauses import Pauses
from verseloom.scoring.term import Options, Term

_UNMARKED = 2.6
"""For a line that ends with no mark. Such a line saves the cost of a mark, so it would else be too common."""
_OPEN_STANZA = 7.0
"""For a stanza that ends inside a sentence, or a line that breaks between a stop and its boundary."""
_STRANDED = 3.0
"""For a sentence that ends or begins with a word or two alone in a line."""
_CLOSING, _OPENING = 2.2, 0.8
"""The rewards for a break after a word that often closes a phrase, and before one that often opens one."""


class Breaks(Term):
    def __init__(self, index: IndexedCorpus, form: Form, end_stopped: float) -> None:
        """`end_stopped` is the cost of a line within a stanza that ends a sentence."""
        self._end_stopped = end_stopped
        self._form, self._is_word, self._pauses = form, index.is_word, index.derive(Pauses)
        self._is_stop = index.listed(STOPS)

    def score(self, options: Options) -> Floats:
        pauses, previous = self._pauses, options.previous
        has_ended, after_word = previous == BOUNDARY.id, self._is_word[previous]
        if self._form.ends_sentence(options.line):
            at_break = _OPEN_STANZA * ~has_ended
        else:
            at_break = self._end_stopped * has_ended + _UNMARKED * after_word
        at_break = at_break - _CLOSING * pauses.closing[previous] + _OPEN_STANZA * self._is_stop[previous]
        at_break += _STRANDED * (~has_ended & (options.words_in_sentence <= 2))
        costs = at_break * options.is_break
        is_word = self._is_word[options.ids]
        runs_on = is_word & after_word & (options.words_in_line == 0)
        costs -= _OPENING * pauses.opening[options.ids] * runs_on
        costs += _STRANDED * (self._is_stop[options.ids] & (options.words_in_line <= 1))
        return np.asarray(-self.weight * costs)
