"""A sentence should have a main verb, and end before it has lost its way."""

import numpy as np

from verseloom.constraints.forms.form import Form
from verseloom.corpora.arrays import Floats
from verseloom.corpora.marks import CLOSERS, STOPS
from verseloom.corpora.words import word_list
from verseloom.index.clauses import SUBORDINATORS, verbs
from verseloom.index.indexed import IndexedCorpus
from verseloom.scoring.term import Options, Term

_USUAL_WORDS, _SHORTEST = 12, 5
_PER_EXTRA_WORD, _PER_MISSING_WORD = 0.15, 2.5
_UNFINISHED = 6.0
"""For ending with no verb, or with only one after opening on a word such as "because"."""
_RISKY_OPENING = 2.0
"""For opening on a word such as "because", which promises a main clause."""
_DIGRESSION = 3.0
"""For a quote or a bracket, which breaks a short text's thread."""
_BEHIND = 4.0
"""For each sentence by which a poem that must have so many is behind or ahead of its lines."""


def usual_length(form: Form, least_words: int) -> float:
    """How many words a sentence can have at no cost. It is more if few sentences must fill a long text."""
    if form.sentences is None:
        return _USUAL_WORDS
    return max(_USUAL_WORDS, max(least_words, 8 * len(form.lines)) / form.sentences)


class Sentences(Term):
    def __init__(self, index: IndexedCorpus, form: Form, least_words: int) -> None:
        self._form, self._length = form, usual_length(form, least_words)
        self._is_word, self._is_verb = index.is_word, index.derive(verbs)
        self._is_stop, self._is_opener = index.listed(STOPS), index.listed(frozenset(CLOSERS))
        self._is_subordinator = index.listed(word_list(SUBORDINATORS))

    def score(self, options: Options) -> Floats:
        history, ids, count = options.history, options.ids, options.words_in_sentence
        start = np.minimum((~options.in_sentence).sum(1), history.shape[1] - 1)
        first = history[np.arange(len(history)), start]
        verb_count = (self._is_verb[options.trails] & options.in_sentence).sum(1)
        is_unfinished = (verb_count < 1 + self._is_subordinator[first])[options.rows]
        stops = self._is_stop[ids] | (options.is_end & self._is_word[options.previous])
        costs = stops * (_UNFINISHED * is_unfinished + _PER_MISSING_WORD * np.maximum(_SHORTEST - count, 0))
        costs += _PER_EXTRA_WORD * np.maximum(count - self._length, 0) * self._is_word[ids]
        costs += (
            _RISKY_OPENING * (self._is_subordinator[ids] & (count == 0)) + _DIGRESSION * self._is_opener[ids]
        )
        if self._form.lines and self._form.sentences:
            due = self._form.sentences * (options.line + 1) // len(self._form.lines)
            written = np.array([len(draft.place.sentences) for draft in options.drafts])[options.rows]
            costs += _BEHIND * abs(written - due) * options.is_break
        return np.asarray(-self.weight * costs)
