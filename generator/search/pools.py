"""The gaps from which a wish can come true."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from verseloom.constraints.protocol import Wish
from verseloom.corpora.tokens import BOUNDARY
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.suffixes import Ints

_NEAR = 5
"""A wish with no set distance draws the search from this many words away."""
_MARKS = 3
"""Room for the marks between those words."""


class Pool:
    """Gaps in the order of the suffix array, so that those with one context lie together."""

    def __init__(self, index: IndexedCorpus, wish: Wish) -> None:
        self._index = index
        spans = [_occurrences(index, phrase, wish.opening) for phrase in sorted(wish.phrases)]
        self.first_words: Ints = np.concatenate([np.empty(0, np.int32), *(starts for starts, _ in spans)])
        """The position of the first word of each occurrence."""
        self.last_words: Ints = np.concatenate([np.empty(0, np.int32), *(ends for _, ends in spans)])
        nearest, farthest = (0, _NEAR) if wish.after is None else (wish.after, wish.after)
        last = self.last_words[:, None]
        gaps = np.minimum(
            last + np.arange(nearest + 1, farthest + _MARKS + 2), last + index.tokens.to_sentence_end[last]
        )
        between = index.words.places[gaps] - index.words.places[last] - 1
        ranks = np.sort(index.tokens.ranks[gaps[(between >= nearest) & (between <= farthest)]])
        ranks = ranks[np.diff(ranks, prepend=-1) > 0]
        self.gaps: Ints = index.tokens.suffixes.positions[ranks]
        self._ranks = ranks.data

    def between(self, low: int, high: int) -> tuple[int, int]:
        """The slice of `gaps` whose ranks are in a range."""
        return bisect_left(self._ranks, low), bisect_left(self._ranks, high)

    def __contains__(self, gap: int) -> bool:
        rank = self._index.tokens.ranks.item(gap)
        at = bisect_left(self._ranks, rank)
        return at < len(self._ranks) and self._ranks[at] == rank

    def among(self, gaps: Ints) -> Ints:
        """Those of some gaps that are in the pool."""
        if not len(self.gaps):
            return gaps[:0]
        nearest = np.searchsorted(self._ranks, self._index.tokens.ranks[gaps])
        found: Ints = gaps[self.gaps.take(nearest, mode="clip") == gaps]
        return found

    @cached_property
    def sentence_ends(self) -> Ints:
        return self.gaps[self._index.corpus.tokens[self.gaps] == BOUNDARY.id]


def _occurrences(index: IndexedCorpus, phrase: Sequence[str], opening: bool) -> tuple[Ints, Ints]:
    """Where a phrase starts and ends; or as much of its end as the corpus has, which seams may complete."""
    while not len(places := index.words.find(phrase)) and len(phrase) > 1:
        phrase, opening = phrase[1:], False
    starts, ends = index.words.positions[places], index.words.positions[places + len(phrase) - 1]
    opens = index.corpus.tokens[starts - 1] == BOUNDARY.id
    return (starts[opens], ends[opens]) if opening and opens.any() else (starts, ends)
