"""Where a line may break: at a mark, or between a word that can close a phrase and one that can open one.

The corpus itself says which words those are, by how often they stand next to a mark.
"""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.corpus import Corpus
from verseloom.corpora.tokens import BOUNDARY
from verseloom.search.costs import NEVER, RUN_ON

_CLOSES_PHRASES = 0.25
_OPENS_PHRASES = 0.3
# English words that open a phrase though no comma comes before them.
_OPENERS = frozenset(
    """about above across after against along among and around as at before behind below beneath beside
    between beyond but by for from in inside into like nor on or over than that through till to toward towards
    under until upon when where which while who whose with within without""".split()  # noqa: SIM905
)
# And words that lean on the next one, however often a mark follows them.
_LEANERS = _OPENERS | {
    "a",
    "an",
    "the",
    "my",
    "thy",
    "your",
    "his",
    "her",
    "its",
    "our",
    "their",
    "of",
    "if",
    "o",
}
_LEANERS |= {
    "so",
    "this",
    "no",
    "not",
    "is",
    "was",
    "oh",
    "yet",
    "then",
    "said",
    "i",
    "he",
    "she",
    "we",
    "they",
}


class Pauses:
    def __init__(self, corpus: Corpus) -> None:
        vocabulary, tokens = corpus.vocabulary, corpus.tokens
        is_word = np.array([bool(token.word) for token in vocabulary])
        trails = ~is_word & np.array([token.joins_left for token in vocabulary])
        pauses = trails.copy()
        pauses[BOUNDARY.id] = True
        left, right = tokens[:-1], tokens[1:]
        is_paused = pauses[left] | pauses[right] | corpus.line_starts[1:]
        uses = np.bincount(tokens, minlength=len(vocabulary))
        closes = np.bincount(left[is_paused], minlength=len(vocabulary))
        opens = np.bincount(right[is_paused], minlength=len(vocabulary))
        can_close = is_word & (closes >= _CLOSES_PHRASES * (uses + 1))
        can_close &= np.array([token.word not in _LEANERS for token in vocabulary])
        can_open = is_word & (opens >= _OPENS_PHRASES * (uses + 10))
        can_open |= np.array([token.word in _OPENERS for token in vocabulary])

        self.costs: NDArray[np.uint8] = np.full(len(tokens), NEVER, np.uint8)
        """Per gap, the cost of breaking a line inside a sentence. It depends only on the two tokens there."""
        self.costs[1:][can_close[left] & can_open[right]] = RUN_ON
        self.costs[1:][trails[left] & ~pauses[right]] = 0

        before_mark = np.bincount(left[pauses[right]], minlength=len(vocabulary))
        self.closers: Counter[str] = Counter()
        """Each word that can close a line, with how often it stands before a mark, or 1 if never."""
        for token in map(vocabulary.__getitem__, np.flatnonzero(is_word & (can_close | (before_mark > 0)))):
            self.closers[token.word] += int(before_mark[token.id]) or 1
