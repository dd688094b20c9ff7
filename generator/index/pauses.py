"""Where a phrase can end. The corpus itself says, by how often each word stands next to a mark."""

from collections import Counter
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.arrays import Flags, Longs
from verseloom.corpora.tokens import BOUNDARY
from verseloom.corpora.words import word_list
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.tables import table_property

# English words that open a phrase though no comma comes before them.
_OPENERS = word_list(
    """about above across after against along among and around as at before behind below beneath beside
    between beyond but by for from in inside into like nor of on or over than that through till to toward
    towards under until upon when where which while who whose with within without"""
)
# And words that lean on the next one, however often a mark follows them.
_LEANERS = _OPENERS | word_list(
    "a an the my thy your his her its our their if o so this no not is was oh yet then said i he she we they"
)
_OFTEN = 0.3
"""A word that stands beside a pause in this share of its uses gets the best score there."""


class Pauses:
    def __init__(self, index: IndexedCorpus) -> None:
        self._index, self.tables = index, index.tables
        closes, opens = self._counts
        closing = np.minimum((closes + _OFTEN / 2) / (index.uses + 1) / _OFTEN, 1)
        opening = np.minimum((opens + _OFTEN) / (index.uses + 3) / _OFTEN, 1)
        """Per token id: the logarithm of how well it opens a phrase."""
        closing[index.listed(_LEANERS)] = 0.002
        opening[index.listed(_OPENERS)] = closing[~index.is_word] = 1
        self.closing = np.log(closing)
        """Per token id: the logarithm of how well it closes a phrase. 0 is the best."""
        self.opening = np.log(opening)
        """The same for opening one."""

    @table_property
    def after(self) -> NDArray[np.float32]:
        """Per position: the logarithm of how well a phrase ends in the gap after it."""
        tokens = self._index.corpus.tokens
        merits = np.where(self._is_paused(), 0, self.closing[tokens[:-1]] + self.opening[tokens[1:]])
        return np.append(merits, 0).astype(np.float32)

    @table_property
    def is_last(self) -> Flags:
        """Per position: no word comes between this token and the end of its sentence."""
        index, places = self._index, self._index.words.places
        ends = np.arange(len(places), dtype=np.int32) + index.tokens.to_sentence_end
        return np.asarray(places[ends] == places + index.is_word[index.corpus.tokens])

    @cached_property
    def closers(self) -> Counter[str]:
        """For each word, how often it stands before a pause."""
        closers: Counter[str] = Counter()
        counts = (self._counts[0] * self._index.is_word).tolist()
        for token, count in zip(self._index.corpus.vocabulary, counts, strict=True):
            closers[token.word] += count
        return closers

    @table_property
    def _counts(self) -> Longs:
        """Per token id: how often it stands before a pause, and how often after one."""
        tokens, size, is_paused = self._index.corpus.tokens, len(self._index.uses), self._is_paused()
        return np.array([np.bincount(side[is_paused], minlength=size) for side in (tokens[:-1], tokens[1:])])

    def _is_paused(self) -> Flags:
        index, corpus = self._index, self._index.corpus
        pauses = (~index.is_word & index.flags(lambda token: token.joins_left or token is BOUNDARY))[
            corpus.tokens
        ]
        return np.asarray(pauses[:-1] | pauses[1:] | corpus.line_starts[1:])
