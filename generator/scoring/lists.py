"""A sentence should not run on as a list. A guide finds no fault with a list, so this term has to."""

import numpy as np

from verseloom.corpora.arrays import Floats
from verseloom.index.clauses import verbs
from verseloom.index.indexed import IndexedCorpus
from verseloom.scoring.term import Options, Term

_LEAST_VERBS = 0.02
"""The term is off if a smaller share of the corpus is verbs.

Verbs are found by English word lists, so in another language every part of a sentence would seem to lack one.
"""


class Lists(Term):
    weight = 2.0
    """The cost of a comma that closes a part with no verb.

    It is paid again for each earlier one in the sentence.
    """

    def __init__(self, index: IndexedCorpus) -> None:
        self._is_comma, self._is_verb = index.listed(",;!?"), index.derive(verbs)
        # A "!" or "?" in the middle of a sentence parts a list as a comma does.
        self._is_cry, self._is_inner = index.listed("!?"), np.frombuffer(index.inner_stops, bool)
        self.weight *= self._is_verb.mean() > _LEAST_VERBS

    def score(self, options: Options) -> Floats:
        commas = self._is_comma[options.history]
        since_comma = ~np.logical_or.accumulate(commas[:, ::-1], 1)[:, ::-1]
        has_verb = (self._is_verb[options.trails] & options.in_sentence & since_comma).any(1)
        costs = ~has_verb * (1 + (commas & options.in_sentence).sum(1))
        closes_part = np.where(
            self._is_cry[options.ids], self._is_inner[options.positions], self._is_comma[options.ids]
        )
        return np.asarray(-self.weight * costs[options.rows] * closes_part)
