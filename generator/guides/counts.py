"""The corpus's own Kneser-Ney model, as a guide. It serves any language."""

from collections.abc import Sequence

import numpy as np

from verseloom.corpora.arrays import Floats, Longs
from verseloom.corpora.tokens import BOUNDARY, LINE_BREAK, Token
from verseloom.index.indexed import IndexedCorpus
from verseloom.language.encoding import UNKNOWN
from verseloom.language.levels import Level
from verseloom.language.ranges import RunFinder
from verseloom.language.smoothing import KneserNey

_State = tuple[int, ...]
"""The ids of the last tokens, the latest first."""


class Counts:
    def __init__(self, index: IndexedCorpus, order: int) -> None:
        self._finder, self._order = index.derive(RunFinder), order
        self._smoothing = KneserNey(index, len(index.corpus.vocabulary), 1)
        self._alone = self._smoothing.unigrams(longest=False)

    def start(self, topic: str, passages: Sequence[str]) -> _State:
        return (BOUNDARY.id,) * (self._order - 1)

    def read(self, states: Sequence[_State], tokens: Sequence[Sequence[Token]]) -> list[_State]:
        further = []
        for state, own in zip(states, tokens, strict=True):
            for token in own:
                state = (
                    state if token is LINE_BREAK else (token.id if token.id >= 0 else UNKNOWN, *state[:-1])
                )
            further.append(state)
        return further

    def score(self, states: Sequence[_State], rows: Longs, tokens: Sequence[Token]) -> Floats:
        finder, ids = self._finder, np.array([token.id if token.id >= 0 else UNKNOWN for token in tokens])
        chances, runs, contexts = self._alone[ids], finder.single(ids), finder.everything(len(states))
        is_open = np.ones(len(states), bool)
        for length, earlier in enumerate(np.array(states).T, 1):
            contexts = finder.prepend(earlier, contexts) if length > 1 else finder.single(earlier)
            runs = finder.prepend(earlier[rows], runs)
            is_open &= contexts.sizes > 0
            if len(at := np.flatnonzero(is_open[rows])):
                ranges = contexts.take(rows[at]).as_events(), runs.take(at).as_events()
                level = Level(length, length + 1 == self._order, at, *ranges)
                chances[at] = self._smoothing.refine(level, chances[at])
            is_open &= earlier != BOUNDARY.id  # A context never reaches back into the sentence before.
        return np.asarray(np.log(chances))
