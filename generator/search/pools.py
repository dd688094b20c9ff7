"""Sets of gaps that the search is drawn to, such as those from which a wish can come true."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from verseloom.constraints.protocol import TEXT_START, Wish
from verseloom.corpora.tokens import BOUNDARY
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.suffixes import Ints

_NEAR = 5
"""A wish with no set distance draws the search from this many words away."""
_MARKS = 3
"""Room for the marks between those words."""
_MOST_OCCURRENCES = 150_000
"""A wish that is so easily met is served as well by a sample."""


class Pool:
    """Gaps in the order of the suffix array, so that those with one context lie together."""

    def __init__(self, index: IndexedCorpus, gaps: Ints) -> None:
        self._index = index
        ranks = np.sort(index.tokens.ranks[gaps])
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
        return gaps[np.flatnonzero(self.gaps.take(nearest, mode="clip") == gaps)]

    @cached_property
    def sentence_ends(self) -> Ints:
        return self.gaps.compress(np.frombuffer(self._index.is_sentence_end, bool)[self.gaps])


class WishPool(Pool):
    def __init__(self, index: IndexedCorpus, wish: Wish) -> None:
        self.first_words, self.last_words = _occurrences(index, wish)
        """The positions of the first and last word of each occurrence."""
        nearest, farthest = (0, _NEAR) if wish.after is None else (wish.after, wish.after)
        stride = 1 if wish.after == 0 else len(self.last_words) // _MOST_OCCURRENCES + 1
        after = self.last_words[::stride, None] + 1
        gaps = after + np.minimum(
            np.arange(nearest, farthest + _MARKS + 1), index.tokens.to_sentence_end[after]
        )
        between = index.words.places[gaps] - index.words.places[after]
        super().__init__(index, gaps[(between >= nearest) & (between <= farthest)])
        self.is_anchor = wish.phrases != TEXT_START and not wish.urgent
        """Is it worth growing a sentence from these words?"""


def _occurrences(index: IndexedCorpus, wish: Wish) -> tuple[Ints, Ints]:
    words = index.words
    if wish.phrases == TEXT_START:
        boundaries = np.flatnonzero(index.corpus.tokens[:-1] == BOUNDARY.id).astype(np.int32)
        return boundaries, boundaries
    if wish.picks:
        positions = words.positions[
            np.array([bool(word) and wish.picks(word) for word in words.ids])[words.stream]
        ]
        return positions, positions
    if all(len(phrase) == 1 for phrase in wish.phrases) and not wish.opening:
        # A rhyme is thousands of single words, too many to look up one by one.
        positions = words.positions[words.find_each([word for (word,) in sorted(wish.phrases)])]
        return positions, positions
    spans = [_phrase_occurrences(index, phrase, wish.opening) for phrase in sorted(wish.phrases)]
    nothing = np.empty(0, np.int32)
    return np.concatenate([nothing, *(span[0] for span in spans)]), np.concatenate(
        [nothing, *(span[1] for span in spans)]
    )


def _phrase_occurrences(index: IndexedCorpus, phrase: Sequence[str], opening: bool) -> tuple[Ints, Ints]:
    """Where a phrase starts and ends; or as much of its end as the corpus has, which seams may complete."""
    while not len(places := index.words.find(phrase)) and len(phrase) > 1:
        phrase, opening = phrase[1:], False
    starts, ends = index.words.positions[places], index.words.positions[places + len(phrase) - 1]
    if opening and (opens := index.corpus.tokens[starts - 1] == BOUNDARY.id).any():
        return starts[opens], ends[opens]
    return starts, ends
