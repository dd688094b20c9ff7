"""Where a sentence may begin or end though no source sentence does, because a rule wants some word there."""

from collections.abc import Sequence
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.marks import STOPS
from verseloom.corpora.tokens import BOUNDARY, Token
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.suffixes import Ints
from verseloom.search.costs import FORCED_EDGE, MID_CLAUSE, NEVER
from verseloom.search.rules import AnyConstraint, having
from verseloom.search.sieve import Sieve

_CLAUSE_OPENERS = frozenset({"and", "but", "for", "so", "yet", "then", "because", "when", "if"})


class Edges:
    def __init__(self, index: IndexedCorpus, constraints: Sequence[AnyConstraint], sieve: Sieve) -> None:
        self._index = index
        self._sieve = sieve
        self.opening = max(
            [each.opens_with() for each in having("opens_with", constraints)], key=len, default=()
        )
        self.closing = max(
            [each.closes_with() for each in having("closes_with", constraints)], key=len, default=()
        )

    @cached_property
    def early_starts(self) -> list[NDArray[np.uint8] | None]:
        """For each line whose first word is ruled, the cost per gap of beginning a sentence there."""
        first_words = [
            frozenset(self.opening[:1]) or self._sieve.first_words[0],
            *self._sieve.first_words[1:],
        ]
        return [
            self._index.table("early starts", words, partial(self._early_starts, words), keep=32)
            if words
            else None
            for words in first_words
        ]

    @cached_property
    def forced_ends(self) -> Ints:
        """The gaps at which the text may stop in the middle of a source sentence."""
        index, corpus = self._index, self._index.corpus
        if self.closing:
            gaps = index.positions_of(self.closing[-1]) + 1
        elif words := self._sieve.last_words[-1]:
            # The user did not ask for this very word, so it must at least stand before a mark.
            gaps = index.table("pauses after", words, partial(self._pauses_after, words))
        else:
            return np.empty(0, np.int32)
        return gaps[np.flatnonzero((corpus.nesting[gaps] == 0) & (corpus.tokens[gaps] != BOUNDARY.id))]

    @cached_property
    def full_stop(self) -> Token | None:
        """The corpus's usual way to end a sentence."""
        corpus = self._index.corpus
        token = corpus.vocabulary[int(np.bincount(corpus.tokens[self._index.sentence_ends - 1]).argmax())]
        return token if token.text in STOPS else None

    def _early_starts(self, words: frozenset[str]) -> NDArray[np.uint8]:
        corpus = self._index.corpus
        gaps = self._positions(words)
        gaps = gaps[corpus.nesting[gaps] == 0]
        before = corpus.tokens[gaps - 1]
        is_joint = np.array([not token.word or token.word in _CLAUSE_OPENERS for token in corpus.vocabulary])
        found = np.where(before == BOUNDARY.id, 0, np.where(is_joint[before], FORCED_EDGE, MID_CLAUSE))
        costs = np.full(len(corpus.tokens), NEVER, np.uint8)
        # The best that the corpus can do for these words costs nothing, unless it does so only once.
        costs[gaps] = np.maximum(found - np.sort(found)[:2].max(initial=0), 0)
        return costs

    def _pauses_after(self, words: frozenset[str]) -> Ints:
        corpus = self._index.corpus
        gaps = self._positions(words) + 1
        is_pause = np.array([not token.word and token.text not in STOPS for token in corpus.vocabulary])
        return gaps.compress(is_pause[corpus.tokens[gaps]] | corpus.line_starts[gaps])

    def _positions(self, words: frozenset[str]) -> Ints:
        corpus = self._index.corpus
        is_wanted = np.array([token.word in words for token in corpus.vocabulary])
        return np.flatnonzero(is_wanted[corpus.tokens]).astype(np.int32)
