"""A rhyme should fall on a strong word, and leave the lines that answer it room to choose."""

from functools import cache, partial
from math import log

import numpy as np

from verseloom.constraints.forms.verse import Verse
from verseloom.constraints.sound.reading import HEAVY, PEAK, SLACK, has_stress
from verseloom.corpora.arrays import Floats
from verseloom.corpora.words import word_list
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.pauses import Pauses
from verseloom.index.sounds import scanning_alike
from verseloom.scoring.term import Options, Term

_WEAK, _FAINT = 7.0, 3.0
"""For a rhyme on a small word such as "it", and for one on a lesser stress, as in "latitude"."""
_AMPLE = 60
"""With so many places in the corpus for each line still to come, a rhyme leaves room to choose."""
_CRAMPED, _UNANSWERED = 1.8, 20.0
"""For each nat by which a rhyme has fewer places than that, and for one that nothing answers."""
_CHOICE = 4.0
"""The search aims at the rhymes that cost no more than this above the best."""
_LONG_CHAIN = 3
_SPEECH_TAGS = word_list("said says cried replied")


class Rhymes(Term):
    def __init__(self, verse: Verse) -> None:
        self._verse = verse

    def score(self, options: Options) -> Floats:
        line, scores = self._verse.form.lines[options.line], np.zeros(len(options.ids))
        if line.rhyme or line.end_word:
            closing = np.flatnonzero(options.ending)
            words = [options.corpus.vocabulary[id_].word for id_ in options.ending[closing].tolist()]
            scores[closing] = [-self.weight * _cost(self._verse, options.line, word) for word in words]
        return scores


def good_rhymes(
    index: IndexedCorpus, verse: Verse, line: int, answers: frozenset[str] | None
) -> frozenset[str]:
    """The words that the search should aim to end this line on: those that cost little more than the best.

    They are chosen from the `answers` to earlier lines or, if that is None, from the words that later lines
    can answer.
    """
    words = verse.endings.calls[line] or () if answers is None else answers
    vocabulary, alike = index.corpus.vocabulary, index.derive(scanning_alike, verse.ear).data
    ids = index.derive(_first_ids)
    # Weakness lies in a word's shape, so one word is heard for all of that shape.
    weak = cache(partial(_weakness_of_shape, verse, line))
    costs = {
        word: (
            _WEAK
            if word in _SPEECH_TAGS
            else weak(vocabulary[alike[ids[word]]].word if word in ids else word)
        )
        + _cost_of_few_answers(verse, line, word)
        for word in words
    }
    most = min(costs.values(), default=0) + _CHOICE
    good = frozenset([word for word, cost in costs.items() if cost <= most])
    # Late in a long chain of rhymes, the strong words that are left may be too rare to reach.
    lines, uses = verse.form.lines, index.derive(Pauses).closers
    is_late = sum(each.rhyme == lines[line].rhyme for each in lines[:line]) >= _LONG_CHAIN
    if lines[line].rhyme and is_late and sum(map(uses.__getitem__, good)) < _AMPLE:
        return frozenset(words)
    return good


def weakness(verse: Verse, line: int, word: str) -> float:
    """The cost of ending the line on this word: 0 unless it is a small word or ends on a lesser stress."""
    return _WEAK if word in _SPEECH_TAGS else _weakness_of_shape(verse, line, word)


def _weakness_of_shape(verse: Verse, line: int, word: str) -> float:
    readings = verse.ear.readings(word) if verse.form.is_heard(line) else ()
    shape = readings[0].shape.rstrip(SLACK) if readings else HEAVY
    if not has_stress(shape):
        return _WEAK
    return _FAINT if PEAK in shape[:-1] else 0.0


def _cost_of_few_answers(verse: Verse, line: int, word: str) -> float:
    if not (calls := verse.endings.calls[line]):
        return 0.0
    return _CRAMPED * log(max(_AMPLE / calls[word], 1)) if word in calls else _UNANSWERED


def _cost(verse: Verse, line: int, word: str) -> float:
    return weakness(verse, line, word) + _cost_of_few_answers(verse, line, word)


def _first_ids(index: IndexedCorpus) -> dict[str, int]:
    return {token.word: token.id for token in reversed(index.corpus.vocabulary)}
