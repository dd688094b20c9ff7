"""Where seams can be made, and what they cost. The longer the shared context, the less a seam shows."""

from functools import cached_property

import numpy as np

from verseloom.index.indexed import IndexedCorpus
from verseloom.search.judge import Judge

_COSTS = (24, 9, 3, 1, 0)
"""By the tokens of shared context. Longer ones are free."""
_FIXED_COST = 6
USUAL_DOUBT = 3
"""About what the judge adds to a seam that is taken."""
_COMMON_COSTS = (0, 0, 0, 1, 1, 2, 3, 4, *[5] * 25)
"""By the bit length of the number of peers. A stock phrase says little about what its passages share."""


class Tier:
    """The seams on contexts of one length."""

    def __init__(self, index: IndexedCorpus, length: int, cost: int, is_judged: bool) -> None:
        self.length = length
        self.cost = cost
        self.is_judged = is_judged
        self.contexts = index.tokens.contexts(length)
        self.groups = self.contexts.groups.data
        self.bounds = self.contexts.bounds.data

    @cached_property
    def costs(self) -> bytes:
        """Per position, the cost of a seam on the context that starts there, before it is judged."""
        common = np.take(_COMMON_COSTS, np.frexp(np.diff(self.contexts.bounds))[1]) * self.is_judged
        return bytes((self.cost + common).astype(np.uint8).take(self.contexts.groups))


class Seams:
    def __init__(self, index: IndexedCorpus, orders: range) -> None:
        self._index = index
        self.telescopes = len(orders) > 1
        self.tiers = [
            Tier(index, order - 1, self._cost(order - 1), self.telescopes) for order in reversed(orders)
        ]
        """The best first."""

    def _cost(self, length: int) -> int:
        return _FIXED_COST if not self.telescopes else _COSTS[length] if length < len(_COSTS) else 0

    @cached_property
    def judge(self) -> Judge | None:
        """At a fixed order every seam of the n-gram model is as good as another."""
        index = self._index
        return (
            index.table("judge", None, lambda: Judge(index.corpus, index.classes))
            if self.telescopes
            else None
        )

    @cached_property
    def best_left(self) -> bytes:
        """Per gap, the number of the best tier at which a text growing leftwards can leave its run."""
        best = np.full(len(self._index.corpus.tokens), len(self.tiers), np.uint8)
        # A fork in one tier is a fork in every worse one, so counting them gives the number.
        for tier in self.tiers:
            # To cross on all that is left of a sentence is only to have begun with the peer.
            best -= tier.contexts.forks_left & (self._index.tokens.to_sentence_end > tier.length)
        return best.tobytes()

    @cached_property
    def best_right(self) -> bytes:
        """The same, rightwards."""
        best = np.full(len(self._index.corpus.tokens), len(self.tiers), np.uint8)
        for tier in self.tiers:
            shifted = best[tier.length :]
            shifted -= tier.contexts.forks_right[: len(shifted)]
        return best.tobytes()

    @cached_property
    def crossovers(self) -> list[memoryview]:
        """For each tier, the positions of its crossovers."""
        return [self._index.tokens.crossovers(tier.length).data for tier in self.tiers]
