"""Picks the peers of one gap that are worth a seam."""

from collections.abc import Sequence
from random import Random

import numpy as np

from verseloom.index.suffixes import Ints
from verseloom.search.draft import Draft
from verseloom.search.plan import Plan
from verseloom.search.pools import Pool
from verseloom.search.prospects import Prospect, scatter, thin
from verseloom.search.seams import Tier

PEERS_PER_SEAM = 2
_PROBES = 12
"""Peers looked at to find those few."""


class Peers:
    def __init__(self, plan: Plan, random: Random) -> None:
        self._plan = plan
        self._random = random
        self._tokens = plan.index.corpus.tokens.data
        self._nesting = plan.index.corpus.nesting.data
        self._positions = plan.index.tokens.suffixes.positions
        self._walls = plan.sieve.walls
        self._judge = plan.seams.judge
        self._temperature = plan.task.decoding.temperature if plan.task.decoding else 1

    def narrowed(self, pools: Sequence[Pool], low: int, high: int) -> Ints:
        """The peers of some ranks that are in the first pool to have any; with no pools, all of them."""
        for pool in pools:
            start, end = pool.between(low, high)
            if start < end:
                return pool.gaps[start:end]
        return self._positions[low : low if pools else high]

    def promising(
        self, peers: Ints, prospect: Prospect, budget: int, draft: Draft, junction: int
    ) -> Sequence[int]:
        """Those from which the line can be finished within the budget. `junction` is their gap, or 0."""
        if not prospect.outlook or not len(peers):
            return peers.data
        peers = thin(peers, self._random)
        fits = prospect.costs(peers) <= budget
        if junction and draft.is_broken():
            pauses = self._plan.pauses.costs
            fits &= pauses[peers] <= min(pauses[junction], budget)
        return peers[fits].data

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
        tokens, nesting, walls = self._tokens, self._nesting, self._walls
        gap = side if side > 0 else 0
        own_token, own_nesting = tokens[own + side], nesting[own + gap]
        is_plain = not self._judge and self._temperature == 1
        found = []
        for number in scatter(len(peers), _PROBES, self._random):
            peer = peers[number]
            token = tokens[peer + side]
            if (
                token != own_token
                and nesting[peer + gap] == own_nesting
                and not (token and walls[peer + side])
            ):
                found.append(peer)
                if is_plain and len(found) == PEERS_PER_SEAM:
                    break
        if self._temperature != 1:
            self._temper(found, side)
        if not self._judge or not found:
            return [(tier.cost, peer) for peer in found[:PEERS_PER_SEAM] if peer + gap]
        most = slack - tier.cost
        doubts = self._judge.doubts(own, found, tier.length)
        judged = [
            (tier.cost + doubt, peer) for doubt, peer in zip(doubts, found, strict=True) if doubt <= most
        ]
        judged.sort(key=_cost)
        return [pair for pair in judged[:PEERS_PER_SEAM] if pair[1] + gap]

    def _temper(self, peers: list[int], side: int) -> None:
        """Reorder a fair sample, as if each token's probability were raised to the power 1 / temperature."""
        following = [self._tokens[peer + side] for peer in peers]
        power = min(1 / max(self._temperature, 1e-9), 50) - 1
        keys = {
            peer: self._random.expovariate(following.count(token) ** power)
            for peer, token in zip(peers, following, strict=True)
        }
        peers.sort(key=keys.__getitem__)


def _cost(pair: tuple[int, int]) -> int:
    return pair[0]
