"""Picks the peers of one gap that are worth a seam."""

from collections.abc import Sequence
from operator import itemgetter
from random import Random

import numpy as np

from verseloom.index.suffixes import Ints
from verseloom.search.costs import USED
from verseloom.search.draft import Draft
from verseloom.search.draws import STRIDE, scatter, thin
from verseloom.search.plan import Plan
from verseloom.search.pools import Pool
from verseloom.search.prospects import Prospect
from verseloom.search.seams import Tier

PEERS_PER_SEAM = 2
_PROBES_FOR_A_START = 3
_NEAR_START = 7
_FEW = 30
"""Up to so many peers, a loop is quicker than NumPy."""
_PROBES = 12
"""Peers looked at to find those few."""
_COST = itemgetter(0)


class Peers:
    def __init__(self, plan: Plan, random: Random, used: set[int]) -> None:
        """`used` holds the end of each source sentence that the batch has drawn on."""
        self._plan = plan
        self._random = random
        self._tokens = plan.index.corpus.tokens.data
        self._nesting = plan.index.corpus.nesting.data
        self._positions = plan.index.tokens.suffixes.positions
        self._ranked = self._positions.data
        self._walls = plan.sieve.walls
        self._judge = plan.seams.judge
        self._temperature = plan.task.decoding.temperature if plan.task.decoding else 1
        self._used = used
        self._to_end = plan.index.tokens.to_sentence_end.data

    def any(self, gap: int, tier: Tier, would_close: bool) -> int:
        """A peer that goes on leftwards in another way, or 0. A near sentence start spares further seams."""
        tokens, nesting, walls, positions = self._tokens, self._nesting, self._walls, self._ranked
        group = tier.groups[gap]
        low = tier.bounds[group]
        size = tier.bounds[group + 1] - low
        number, found = int(self._random.random() * size), 0
        for probe in range(size if size < _PROBES else _PROBES):
            peer = positions[low + (number := (number + STRIDE) % size)]
            token = tokens[peer - 1]
            if token != tokens[gap - 1] and nesting[peer] == nesting[gap] and not (token and walls[peer - 1]):
                if (
                    not would_close
                    or probe >= _PROBES_FOR_A_START
                    or walls.find(1, peer - _NEAR_START, peer) >= 0
                ):
                    return peer
                found = peer
        return found

    def narrowed(self, pools: Sequence[Pool], tier: Tier, position: int) -> Ints:
        """The peers of a context that are in the first pool to have any; with no pools, all of them."""
        group = tier.groups[position]
        low, high = tier.bounds[group], tier.bounds[group + 1]
        for pool in pools:
            start, end = pool.between(low, high)
            if start < end:
                return pool.gaps[start:end]
        return self._positions[low : low if pools else high]

    def promising(
        self, peers: Ints, prospect: Prospect, budget: int, draft: Draft, junction: int
    ) -> Sequence[int]:
        """Those from which the line can be finished within the budget. `junction` is their gap, or 0."""
        if (outlook := prospect.outlook) is None:
            return peers.data
        if junction and draft.is_broken():
            pauses, peers = self._plan.pauses.costs, thin(peers, self._random)
            peers = peers[pauses.take(peers) <= min(pauses[junction], budget)]
        if len(peers) <= _FEW:
            costs = outlook.data
            return [peer for peer in peers.tolist() if costs[peer] <= budget]
        peers = thin(peers, self._random)
        return peers[outlook.take(peers) <= budget].data

    def near_ends(self, peers: Ints, tokens_left: int) -> Sequence[int]:
        """Those that can end their sentence with no further seam, if there are such."""
        peers = thin(peers, self._random)
        near = peers[self._plan.index.tokens.to_sentence_end[peers] <= tokens_left]
        return np.ascontiguousarray(near if len(near) > 1 else peers).data

    def pick(
        self, peers: Sequence[int], own: int, tier: Tier, slack: int, side: int
    ) -> list[tuple[int, int]]:
        """A few peers of the context at `own` that go on in other ways, each after the cost of its seam.

        The next token is at `side` from a peer: -1 to the left, or the context's length to the right.
        """
        found = map(peers.__getitem__, scatter(len(peers), _PROBES, self._random))
        if not self._judge:
            others = [peer for peer in found if self._differs(own, peer, side)]
            if self._temperature != 1:
                self._temper(others, side)
            return [(tier.cost, peer) for peer in others[:PEERS_PER_SEAM]]
        cost, to_end, judged = tier.costs[own], self._to_end, []
        for doubt, peer in self._judge.doubts(own, found, tier.length, slack - cost):
            # A seam back into its own sentence only stammers.
            if self._differs(own, peer, side) and (end := peer + to_end[peer]) != own + to_end[own]:
                total = cost + doubt + USED * (end in self._used)
                if total <= slack:
                    judged.append((total, peer))
        judged.sort(key=_COST)
        return judged[:PEERS_PER_SEAM]

    def _differs(self, own: int, peer: int, side: int) -> bool:
        """Does the peer go on in another way that is allowed?"""
        token, gap = self._tokens[peer + side], side if side > 0 else 0
        return (
            token != self._tokens[own + side]
            and self._nesting[peer + gap] == self._nesting[own + gap]
            and not (token and self._walls[peer + side])
            and peer + gap > 0
        )

    def _temper(self, peers: list[int], side: int) -> None:
        """Reorder a fair sample, as if each token's probability were raised to the power 1 / temperature."""
        following = [self._tokens[peer + side] for peer in peers]
        power = min(1 / max(self._temperature, 1e-9), 50) - 1
        keys = {
            peer: self._random.expovariate(following.count(token) ** power)
            for peer, token in zip(peers, following, strict=True)
        }
        peers.sort(key=keys.__getitem__)
