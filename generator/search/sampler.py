"""The chooser that tries a few good moves at random, and gives up early to start afresh.

Each anchor gets a little fuel, which its seams burn. Each sentence first gets little slack, and more only
if that fails. So a text has the cheapest seams that were easy to find.
"""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from verseloom.corpora.tokens import LINE_BREAK
from verseloom.search.anchors import Anchors
from verseloom.search.chooser import Anchor, Chooser, Seam
from verseloom.search.draft import Draft, Place
from verseloom.search.lookahead import MID_LINE_STOP
from verseloom.search.plan import Plan
from verseloom.search.pools import Pool
from verseloom.search.prospects import Prospect, Prospects, scatter
from verseloom.search.rules import States
from verseloom.search.seams import Tier

_VERSE_SLACKS = (3, 6, 9, 14, 20, 30, 45, 70, 110)
_ANCHORS_PER_SLACK = 10
_FUEL = 10
_PEERS_PER_SEAM = 2
_PROBES = 10
"""Peers looked at to find those few."""
_SETBACKS = 2
"""How often a sentence is written again because the one before it could not be."""
_REUSES_LINES = 12
"""The effort at which the lines of earlier texts are used again."""


class Sampler(Chooser):
    def __init__(self, plan: Plan, random: Random, used_lines: set[int]) -> None:
        super().__init__(plan, random)
        self._prospects = Prospects(plan)
        self._anchors = Anchors(plan, random, self._prospects)
        self._used_lines = used_lines
        self._tiers = plan.seams.tiers
        self._positions = plan.index.tokens.suffixes.positions
        self._peers_by_rank = self._positions.data
        self._is_verse = self.pays_for_seams = bool(plan.form.lines)
        self._is_guided = self._is_verse or plan.has_wishes
        # In prose the slack is the most that any one seam may cost.
        self._slacks = _VERSE_SLACKS if self._is_verse else [tier.cost for tier in self._tiers[-3:]]
        self._effort = self._tank = self._fuel = self._allowance = self._sentences_begun = self._patience = 0

    def restart(self, effort: int) -> None:
        self._effort = effort
        self._tank = _FUEL + 4 * effort
        self._sentences_begun = 0
        self._patience = 4 * max(self.plan.line_count, self.plan.form.sentences or 1)
        if self._is_verse:
            # Required words would otherwise all gather in the last lines, which are written first.
            lines = self.plan.line_count
            self._prospects.lured_from = lines if effort > 1 else self.random.randrange(lines // 3, lines)

    def anchors(self, draft: Draft, follower: int, origin: int) -> Iterator[Anchor]:
        if self._is_verse and len(draft.words) > draft.place.line_end:
            for anchor in self._anchors.at_ends(
                draft, follower, origin, [draft.slack - MID_LINE_STOP], _PEERS_PER_SEAM
            ):
                if self._fuel <= 0:
                    return
                self._fuel -= 1
                yield anchor
            return
        self._sentences_begun += 1
        setbacks = 0
        for anchor in self._anchors.all(
            draft, follower, origin, self._slacks, _ANCHORS_PER_SLACK, self._effort
        ):
            begun = self._sentences_begun
            self._fuel, self._allowance = self._tank, anchor.slack
            yield anchor
            setbacks += self._sentences_begun > begun
            if draft.pieces and setbacks >= _SETBACKS or self._sentences_begun > self._patience:
                break
        self._fuel = 0

    def seams_left(
        self, draft: Draft, states: list[States], stops: range, gap: int, origin: int
    ) -> Iterator[Seam]:
        best = self.plan.seams.best_left
        for is_lured in (True, False) if self.plan.has_wishes and self._prospects.lures(draft) else (False,):
            for number, tier in enumerate(self._tiers):
                if tier.cost > draft.slack:
                    break
                for stop in stops:
                    if best[stop] > number or origin - stop < tier.length:
                        continue
                    if self._fuel <= 0:
                        return
                    group = tier.groups[stop]
                    low, high = tier.bounds[group], tier.bounds[group + 1]
                    if self._is_guided:
                        prospect = self._prospects.at(draft, states[gap - stop], stop, gap)
                        peers = self._promising(
                            draft, prospect, is_lured, tier, low, high, stop if stop == gap else 0
                        )
                    else:
                        peers = self._peers_by_rank[low:high]
                    for peer in self._pick(peers, stop, -1, 0) if peers else ():
                        self._fuel -= 1
                        yield stop, peer, tier

    def seams_right(self, draft: Draft, stops: range, matched_from: int, room: int) -> Iterator[Seam]:
        best, to_end = self.plan.seams.best_right, self.plan.index.tokens.to_sentence_end
        for number, tier in enumerate(self._tiers):
            for stop in stops if tier.cost <= draft.slack else ():
                if best[stop] > number or stop - tier.length < matched_from:
                    continue
                if self._fuel <= 0:
                    return
                group = tier.groups[stop - tier.length]
                peers = self._prospects.thin(
                    self._positions, tier.bounds[group], tier.bounds[group + 1], self.random
                )
                # Prefer peers that can end the sentence with no further seam.
                near = peers[
                    to_end[peers] <= min(room + stops.start - stop, self.plan.run_length) + tier.length
                ]
                for peer in self._pick((near if len(near) > 1 else peers).data, stop, 0, tier.length):
                    self._fuel -= 1
                    yield stop, peer, tier

    def right_limits(self) -> tuple[int, int]:
        room = 8 if self._is_verse and self.plan.form.sentences != 1 else 16 + 8 * self._effort
        return int(min(self.plan.most_words, room)), self.random.randrange(
            4
        ) if self.plan.run_length > 5 else 0

    def may_break(self, draft: Draft, gap: int) -> bool:
        return self.plan.pauses.costs.item(gap) <= draft.slack and not self._prospects.must_open(draft.place)

    def slack_for_line(self, draft: Draft) -> int:
        self._fuel = max(self._fuel, _PEERS_PER_SEAM * 2)
        return self._allowance

    def affords(self, draft: Draft, cost: int) -> bool:
        return cost <= draft.slack or self._effort > 3

    def likes_ending(self, draft: Draft, gap: int) -> bool:
        pool = self._prospects.at(draft, draft.state, gap, gap).demand if self._is_guided else None
        return pool is None or gap in pool

    def likes_line(self, place: Place, line: bytes) -> bool:
        return hash(line) not in self._used_lines or self._effort >= _REUSES_LINES

    def _promising(
        self, draft: Draft, prospect: Prospect, is_lured: bool, tier: Tier, low: int, high: int, junction: int
    ) -> Sequence[int]:
        """Those of a group's peers that the wishes and the look-ahead favour."""
        pools: Sequence[Pool] = prospect.lures if is_lured else [prospect.demand] if prospect.demand else ()
        if is_lured and (prospect.demand or not pools):
            return ()
        gaps = self._positions
        for pool in pools:
            gaps, (start, end) = pool.gaps, pool.between(low, high)
            if start < end:
                low, high = start, end
                break
        else:
            if pools:
                return ()
        if not prospect.outlook:
            return gaps.data[low:high]
        peers = self._prospects.thin(gaps, low, high, self.random)
        fits = prospect.costs(peers) <= draft.slack - tier.cost
        if junction and draft.pieces and draft.pieces[0] is LINE_BREAK:
            pauses = self.plan.pauses.costs
            fits &= pauses[peers] <= pauses[junction]
        return np.ascontiguousarray(peers[fits]).data

    def _pick(self, peers: Sequence[int], stop: int, side: int, shift: int) -> list[int]:
        """A few peers that go on in different ways. The gap of a peer is `shift` past its position."""
        tokens, nesting, walls = self.tokens, self.nesting, self.plan.walls
        chosen, taken = [], [tokens[stop + side]]
        for number in scatter(len(peers), _PROBES, self.random):
            peer = peers[number] + shift
            token = tokens[peer + side]
            if (
                token not in taken
                and nesting[peer] == nesting[stop]
                and peer
                and not (token and walls[peer + side])
            ):
                chosen.append(peer)
                if len(chosen) == _PEERS_PER_SEAM:
                    break
                taken.append(token)
        return chosen
