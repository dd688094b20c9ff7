"""The chooser that tries a few good moves at random, and gives up early to start afresh.

Each anchor gets a little fuel, which its seams burn. Each sentence first gets little slack, and more only
if that fails. So a text has the cheapest seams that were easy to find.
"""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

from verseloom.corpora.marks import STOPS
from verseloom.corpora.tokens import Token
from verseloom.index.suffixes import WIDTH
from verseloom.search.anchors import Anchors
from verseloom.search.chooser import Anchor, Chooser, Seam
from verseloom.search.costs import (
    CURT,
    END_STOPPED,
    FALSE_START,
    FIXED_SLACKS,
    MID_LINE_STOP,
    PROSE_SLACKS,
    SIMILAR_COST,
    USED,
    VERSE_SLACKS,
)
from verseloom.search.draft import Draft
from verseloom.search.draws import scatter
from verseloom.search.lookahead import Opening
from verseloom.search.memory import Memory
from verseloom.search.peers import PEERS_PER_SEAM, Peers
from verseloom.search.plan import Plan
from verseloom.search.pools import Pool
from verseloom.search.prospects import Ask, Prospect, Prospects
from verseloom.search.rules import States
from verseloom.search.shares import Shares
from verseloom.search.similar import similar_peers
from verseloom.search.stand_ins import or_else

_ANCHORS_PER_SLACK = 10
_SENTENCES_PER_ANCHOR = 500
"""A small corpus gets fewer tries at little slack, or its few flawless lines would be in every poem."""
_FUEL = 10
_SETBACKS = 2
"""How often a sentence is written again because the one before it could not be."""
_REUSES_LINES = 12
"""The effort at which the lines of earlier texts are used again."""
_RAMBLES = 18
"""A sentence with so many more words than are asked for takes no further seam, at first."""
_LEAST_RUN, _RUN_SPREAD = 4, 16
"""In tokens: where copying is allowed, a run is left after about this many."""
_HOPES_FOR_LONGER = 0.5


class Sampler(Chooser):
    def __init__(self, plan: Plan, random: Random, memory: Memory, shares: Shares | None) -> None:
        super().__init__(plan, random)
        self._prospects = Prospects(plan)
        self._anchors = Anchors(plan, random, self._prospects, shares)
        self._peers = Peers(plan, random, memory.passages)
        self._memory = memory
        self._shares = shares
        self._tiers = plan.seams.tiers
        self._is_verse = bool(plan.form.lines)
        self._is_guided = self._is_verse or plan.has_wishes or bool(shares)
        self._is_plain = not (
            self._is_guided or plan.seams.telescopes or plan.task.decoding or plan.task.crosses_similar
        )
        self._enough = WIDTH * (plan.least_words // (plan.form.sentences or 1 << 30))
        self._slacks = (
            VERSE_SLACKS if self._is_verse else PROSE_SLACKS if plan.seams.telescopes else FIXED_SLACKS
        )
        self._tries = min(len(plan.index.sentence_ends) // _SENTENCES_PER_ANCHOR + 1, _ANCHORS_PER_SLACK)
        self._patience = 4 * max(plan.line_count, plan.form.sentences or 1, plan.least_words // 4)
        self._effort = self._fuel = self._allowance = self._sentences_begun = self._longest = 0

    def restart(self, effort: int) -> None:
        self._effort = effort
        self._sentences_begun = 0
        self._longest = self._enough + WIDTH * _RAMBLES * (1 + effort * effort // 4)
        if self._is_verse:
            self._longest *= 4
            # Required words would otherwise all gather in the last lines, which are written first.
            lines = self.plan.line_count
            self._prospects.lured_from = lines if effort > 1 else self.random.randrange(lines // 3, lines)

    def anchors(self, draft: Draft, follower: int, origin: int) -> Iterator[Anchor]:
        if self._is_verse and len(draft.words) > draft.place.line_end:
            for anchor in self._anchors.at_ends(draft, follower, origin, [draft.slack - MID_LINE_STOP], 2):
                if self._fuel <= 0:
                    return
                self._fuel -= 1
                yield anchor
            return
        self._sentences_begun += 1
        setbacks, tank = 0, _FUEL + 4 * self._effort
        hopes = self._is_verse and self.random.random() < _HOPES_FOR_LONGER
        self._prospects.hopes_for_longer = hopes
        for anchor in self._anchors.all(
            draft, follower, origin, self._slacks, self._tries + self._effort, self._effort
        ):
            if anchor[0] in self._memory.passages and anchor[2] < self._slacks[0] + 2 * USED:
                continue
            begun = self._sentences_begun
            self._fuel, self._allowance, self._prospects.hopes_for_longer = tank, anchor[2], hopes
            yield anchor
            setbacks += self._sentences_begun > begun
            if (draft.pieces and setbacks >= _SETBACKS) or self._sentences_begun > self._patience * (
                1 + self._effort
            ):
                break
        self._fuel = 0

    def seams_left(
        self, draft: Draft, states: list[States], stops: range, gap: int, origin: int
    ) -> Iterable[Seam]:
        if self._fuel <= 0 or len(draft.words) - draft.place.sentence_end > self._longest:
            return ()
        if self._is_plain:
            return self._plain_seams(
                stops, origin, len(draft.words) - draft.place.sentence_end >= self._enough
            )
        return self._chosen_seams(draft, states, stops, gap, origin)

    def early_stops(self, reach: int, gap: int) -> range:
        # With no novelty to force a seam, prose would only ever quote its source.
        start = gap - _LEAST_RUN - int(self.random.random() * _RUN_SPREAD)
        return range(start, gap) if start > reach and not self._is_verse else range(0)

    def _plain_seams(self, stops: range, origin: int, would_close: bool) -> Iterator[Seam]:
        """With one tier and nothing to steer by, any peer will do."""
        best, tier = self.plan.seams.best_left, self._tiers[0]
        for stop in stops:
            if (
                not best[stop]
                and origin - stop >= tier.length
                and (peer := self._peers.any(stop, tier, would_close))
            ):
                self._fuel -= 1
                yield stop, peer, tier.length, 0
                if self._fuel <= 0:
                    return

    def _chosen_seams(
        self, draft: Draft, states: list[States], stops: range, gap: int, origin: int
    ) -> Iterator[Seam]:
        best, slack, peers = self.plan.seams.best_left, draft.slack, self._peers
        prospects: dict[int, Prospect] = {}
        for favoured in self._favourites(draft, gap - stops.start, gap):
            for number, tier in enumerate(self._tiers):
                costs, last = tier.costs, origin - tier.length
                for stop in stops if tier.cost <= slack else ():
                    if best[stop] > number or stop > last or (budget := slack - costs[stop]) < 0:
                        continue
                    if stop not in prospects:
                        prospects[stop] = self._prospects.at(draft, states[gap - stop], stop, gap)
                    if (pools := prospects[stop].pools(favoured)) is None:
                        continue
                    found = peers.promising(
                        peers.narrowed(pools, tier, stop),
                        prospects[stop],
                        budget,
                        draft,
                        stop * (stop == gap),
                    )
                    for cost, peer in peers.pick(found, stop, tier, slack, -1) if found else ():
                        self._fuel -= 1
                        yield stop, peer, tier.length, cost if self._is_verse else 0
                        if self._fuel <= 0:
                            return
        for stop in stops if self.plan.task.crosses_similar and slack >= SIMILAR_COST else ():
            similar = similar_peers(self.plan, stop)
            for at in scatter(len(similar), PEERS_PER_SEAM, self.random) if self._fuel > 0 else ():
                self._fuel -= 1
                yield stop, similar.item(at), 0, SIMILAR_COST if self._is_verse else 0

    def seams_right(self, draft: Draft, stops: range, matched_from: int, room: int) -> Iterator[Seam]:
        best = self.plan.seams.best_right
        for number, tier in enumerate(self._tiers):
            for stop in stops if tier.cost <= draft.slack else ():
                own = stop - tier.length
                if best[stop] > number or own < matched_from:
                    continue
                peers = self._peers.narrowed((), tier, own)
                near = self._peers.near_ends(
                    peers, min(room + stops.start - stop, self.plan.run_length) + tier.length
                )
                for cost, peer in self._peers.pick(near, own, tier, draft.slack, tier.length):
                    if self._fuel <= 0:
                        return
                    self._fuel -= 1
                    yield stop, peer + tier.length, tier.length, cost if self._is_verse else 0

    def stand_ins(self, before: Draft, gap: int, after: Draft, tokens: list[Token]) -> list[int]:
        # The user's words must not be what the fuel runs out on.
        if self._fuel <= -_FUEL:
            return []
        is_mid_clause = bool(self.plan.index.corpus.vocabulary[self.tokens[gap - 1]].word)
        if tokens[0].text in STOPS and before.is_broken() and is_mid_clause and self._allowance < FALSE_START:
            return []
        follows = gap if len(before.words) > before.place.line_end else None
        prospect = self._prospects.at(after, after.state, 0, 0)
        positions = self.plan.stand_ins.best(tokens, follows, self._allowance, prospect.demand)
        if prospect.outlook is not None:
            positions = or_else(positions[prospect.outlook[positions] <= after.slack], positions)
        self._fuel -= 1
        tries = self._tries if prospect.demand else PEERS_PER_SEAM
        if len(tokens) > _FUEL:
            # So much was set down that it is cheaper to try harder here than to start again.
            self._fuel, tries = 3 * _FUEL, _ANCHORS_PER_SLACK
        return [positions.item(at) for at in scatter(len(positions), tries, self.random)]

    def right_limits(self) -> tuple[int, int]:
        room = 8 if self._is_verse and self.plan.form.sentences != 1 else 16 + 8 * self._effort
        kept_back = self.random.randrange(4) if self.plan.run_length > 5 else 0
        return int(min(self.plan.most_words, room)), kept_back

    def may_break(self, draft: Draft, gap: int) -> bool:
        return self.plan.pauses.costs.item(gap) <= draft.slack and not self._prospects.must_open(draft.place)

    def slack_for_line(self, draft: Draft) -> int:
        self._fuel = max(self._fuel, 2 * PEERS_PER_SEAM)
        return self._allowance

    def affords(self, draft: Draft, cost: int) -> bool:
        return cost <= draft.slack or self._effort > 3

    def likes_sentence(self, draft: Draft) -> bool:
        place = draft.place
        if len(draft.words) - place.sentence_end < 4 * WIDTH:
            return self.affords(draft, CURT)
        is_short = self._is_verse and self._prospects.opening(place) is Opening.IN_A_SENTENCE
        return not is_short or self.affords(draft, END_STOPPED)

    def likes_ending(self, draft: Draft, gap: int) -> bool:
        pool = self._prospects.at(draft, draft.state, gap, gap).demand if self._is_guided else None
        return pool is None or gap in pool

    def likes_line(self, line: bytes) -> bool:
        return hash(line) not in self._memory.lines or self._effort >= _REUSES_LINES

    def _favourites(self, draft: Draft, length: int, gap: int) -> Sequence[Pool | Ask]:
        """Whom to ask for peers: the lures, then the source that is owed most, then anyone."""
        lured: list[Pool | Ask] = [Ask.LURES] if self._prospects.may_lure else []
        if not self._shares:
            return [*lured, Ask.ANYONE]
        owed = self._shares.most_owed(draft, gap - length, gap).pool
        return (
            [*lured, owed, Ask.ANYONE] if draft.slack >= self._slacks[-2] or self._effort else [*lured, owed]
        )
