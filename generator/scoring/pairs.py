"""A word that opens a rhyme should suit the subject, and so should some word that can answer it."""

from collections.abc import Callable, Sequence

import numpy as np

from verseloom.constraints.forms.verse import Verse
from verseloom.corpora.arrays import Floats
from verseloom.scoring.term import Options, Term

_LEAST, _MOST = -1.0, 3.0
"""The limits of a word's gain. A word that is in the guide's prompt would else be used at any cost."""


class Pairs(Term):
    weight = 0.6

    def __init__(self, verse: Verse, words: Sequence[str]) -> None:
        self._verse, self._words = verse, words
        self._gains: dict[str, float] = {}

    def suit(self, gains_of: Callable[[Sequence[str]], Floats]) -> None:
        """Take a new subject. `gains_of` says by how many nats it makes each word likelier."""
        self._gains = dict(zip(self._words, np.clip(gains_of(self._words), _LEAST, _MOST), strict=True))

    def score(self, options: Options) -> Floats:
        scores, verse, line = np.zeros(len(options.ids)), self._verse, options.line
        for number in np.flatnonzero(options.ending).tolist() if verse.form.lines[line].rhyme else ():
            word = options.corpus.vocabulary[options.ending[number]].word
            partners = verse.endings.partners(line, verse.ear.readings(word))
            best = max([self._gains.get(partner, 0) for partner in partners], default=0)
            scores[number] = self._gains.get(word, 0) + best
        return self.weight * scores
