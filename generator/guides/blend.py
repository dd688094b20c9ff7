"""A guide with the corpus's counts, which know the names, spellings and old grammar that it does not."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from verseloom.corpora.arrays import Floats, Longs
from verseloom.corpora.errors import InputError
from verseloom.corpora.tokens import Token
from verseloom.guides.counts import Counts
from verseloom.guides.protocol import AnyGuide
from verseloom.index.indexed import IndexedCorpus

_DOUBT = 0.005
"""How often the guide is taken to be wrong, so that nothing that the corpus is sure of can be ruled out."""


class _State(NamedTuple):
    own: Any
    counted: Any


class Blend:
    def __init__(self, guide: AnyGuide, counts: Counts) -> None:
        self._guide, self._counts = guide, counts

    def start(self, topic: str, passages: Sequence[str]) -> _State:
        return _State(self._guide.start(topic, passages), self._counts.start(topic, passages))

    def read(self, states: Sequence[_State], tokens: Sequence[Sequence[Token]]) -> list[_State]:
        own, counted = zip(*states, strict=True)
        return list(map(_State, self._guide.read(own, tokens), self._counts.read(counted, tokens)))

    def score(self, states: Sequence[_State], rows: Longs, tokens: Sequence[Token]) -> Floats:
        own, counted = zip(*states, strict=True)
        opinions, counts = (
            np.asarray(self._guide.score(own, rows, tokens), float),
            self._counts.score(counted, rows, tokens),
        )
        if opinions.shape != counts.shape or not (opinions < np.inf).all():
            raise InputError(f"The guide {type(self._guide).__name__} must give one number for each token.")
        return np.asarray(np.logaddexp(opinions, counts + np.log(_DOUBT)))


def with_counts(guide: AnyGuide | None, index: IndexedCorpus) -> AnyGuide:
    """The guide blended with the corpus's bigrams. With no guide, the corpus's trigrams alone."""
    return Blend(guide, index.derive(Counts, 2)) if guide else index.derive(Counts, 3)
