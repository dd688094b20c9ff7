"""Where seams can be made, and what they cost. The longer the shared context, the less a seam shows."""

from functools import cached_property

import numpy as np

from verseloom.index.indexed import IndexedCorpus

AUTO_COSTS = {4: 2, 3: 3, 2: 6, 1: 14}
"""By the tokens of shared context."""
FIXED_COST = 6


class Tier:
    """The seams on contexts of one length."""

    __slots__ = ("bounds", "contexts", "cost", "groups", "length")

    def __init__(self, index: IndexedCorpus, length: int, cost: int) -> None:
        self.length = length
        self.cost = cost
        self.contexts = index.tokens.contexts(length)
        self.groups = self.contexts.groups.data
        self.bounds = self.contexts.bounds.data


class Seams:
    def __init__(self, index: IndexedCorpus, order: int | None) -> None:
        costs = AUTO_COSTS if order is None else {order - 1: FIXED_COST}
        self.tiers = [Tier(index, length, cost) for length, cost in costs.items()]
        """The best first."""
        self._index = index

    @cached_property
    def best_left(self) -> bytes:
        """Per gap, the number of the best tier at which a text growing leftwards can leave its run."""
        best = np.full(len(self._index.corpus.tokens), len(self.tiers), np.uint8)
        for number, tier in reversed(list(enumerate(self.tiers))):
            # To cross on all that is left of a sentence is only to have begun with the peer.
            best[tier.contexts.forks_left & (self._index.tokens.to_sentence_end > tier.length)] = number
        return best.tobytes()

    @cached_property
    def best_right(self) -> bytes:
        """The same, rightwards."""
        best = np.full(len(self._index.corpus.tokens), len(self.tiers), np.uint8)
        for number, tier in reversed(list(enumerate(self.tiers))):
            shifted = best[tier.length :]
            shifted[tier.contexts.forks_right[: len(shifted)]] = number
        return best.tobytes()

    @cached_property
    def crossovers(self) -> list[memoryview]:
        """For each tier, the positions of its crossovers."""
        return [self._index.tokens.crossovers(tier.length).data for tier in self.tiers]
