"""A sentence should not run on as a list. A guide finds no fault with one until it stops, so none would."""

import numpy as np

from verseloom.corpora.arrays import Floats
from verseloom.corpora.tokens import BOUNDARY
from verseloom.index.clauses import verbs
from verseloom.index.indexed import IndexedCorpus
from verseloom.scoring.term import Options, Term

_LEAST_VERBS = 0.02
"""Verbs are found by English word lists. In another language, every part would seem to lack one."""


class Lists(Term):
    weight = 2.0
    """For a comma that closes a part with no verb, and as much again for each earlier one in its sentence."""

    def __init__(self, index: IndexedCorpus) -> None:
        self._is_comma, self._is_verb = index.listed(",;!?"), index.derive(verbs)
        # A cry that its sentence goes on after parts a list as a comma does.
        self._is_cry, self._is_inner = index.listed("!?"), np.frombuffer(index.inner_stops, bool)
        self.weight *= self._is_verb.mean() > _LEAST_VERBS

    def score(self, options: Options) -> Floats:
        ends, commas = options.history[:, ::-1] == BOUNDARY.id, self._is_comma[options.history[:, ::-1]]
        in_sentence, in_part = (~np.logical_or.accumulate(each, 1) for each in (ends, ends | commas))
        has_verb = (self._is_verb[options.trails[:, ::-1]] & in_part).any(1)
        costs = ~has_verb * (1 + (commas & in_sentence).sum(1))
        parts = np.where(
            self._is_cry[options.ids], self._is_inner[options.positions], self._is_comma[options.ids]
        )
        return np.asarray(-self.weight * costs[options.rows] * parts)
