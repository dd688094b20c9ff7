"""Draws the anchors from which the sampler grows a sentence."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from random import Random

import numpy as np

from verseloom.corpora.tokens import BOUNDARY
from verseloom.index.suffixes import Ints, pack
from verseloom.search.chooser import Anchor, Grows
from verseloom.search.costs import FORCED_EDGE
from verseloom.search.draft import Draft
from verseloom.search.draws import scatter, thin
from verseloom.search.plan import Plan
from verseloom.search.pools import WishPool
from verseloom.search.prospects import Prospect, Prospects
from verseloom.search.shares import Shares

_NEIGHBOURS = 12
"""So many sentences before a passage in the corpus are taken to share its subject."""
_FEW_ENDS = 3
_ENDS_LOOKED_AT = 4000


class Anchors:
    def __init__(self, plan: Plan, random: Random, prospects: Prospects, shares: Shares | None) -> None:
        self._plan = plan
        self._index = plan.index
        self._random = random
        self._prospects = prospects
        self._shares = shares
        self._is_plain = not (plan.form.lines or plan.has_wishes or shares)

    def all(
        self, draft: Draft, follower: int, origin: int, slacks: Sequence[int], count: int, effort: int
    ) -> Iterator[Anchor]:
        """Up to `count` anchors of each kind for each slack."""
        plan = self._plan
        if self._is_plain and follower < 0:
            return self._at_crossovers(slacks, count) if effort % 2 else self._anywhere(slacks, count)
        ends = self.at_ends(draft, follower, origin, slacks, count, effort)
        lures = [lure for lure in self._prospects.at(draft, draft.state, 0, 0).lures if lure.is_anchor]
        if not lures or (plan.edges.closing and not draft.pieces):
            return ends
        lure = lures[effort % len(lures)]
        if plan.line_count > 1:
            return chain(self._at_words(lure, slacks[1:], count), ends)
        return filter(None, chain.from_iterable(zip_longest(self._at_words(lure, slacks, count), ends)))

    def at_ends(
        self, draft: Draft, follower: int, origin: int, slacks: Sequence[int], count: int, effort: int = 0
    ) -> Iterator[Anchor]:
        """Sentence ends, the best connected first."""
        plan, prospect = self._plan, self._prospects.at(draft, draft.state, 0, 0)
        if (
            plan.rules.has_dictation
            and plan.rules.dictated(draft.state)
            and (effort or not self._has_ends(prospect))
        ):
            prospect = prospect._replace(demand=None)
        kinds = self._kinds_of_end(draft, follower, prospect, effort)
        if len(draft.words) > draft.place.line_end:
            # With no stop, nothing would show where this sentence ends.
            kinds = [
                gaps[self._index.words.places[gaps] == self._index.words.places[gaps - 1]] for gaps in kinds
            ]
        costed = [(gaps, self._costs(prospect, gaps)) for gaps in kinds if len(gaps)]
        if not draft.pieces and len(forced := plan.edges.forced_ends):
            is_last_resort = sum(map(len, kinds)) >= _FEW_ENDS
            costed.append((forced, self._costs(prospect, forced) + FORCED_EDGE * is_last_resort))
        for rung, slack in enumerate(slacks):
            count += rung
            for number, (gaps, costs) in enumerate(costed, 1):
                fitting = gaps[costs <= slack]
                for at in scatter(len(fitting), count if number == len(costed) else count // 2, self._random):
                    gap = fitting.item(at)
                    yield gap, origin if gap == follower - 1 else gap, slack, Grows.LEFT

    def _kinds_of_end(self, draft: Draft, follower: int, prospect: Prospect, effort: int) -> list[Ints]:
        ends = prospect.demand.sentence_ends if prospect.demand else self._index.sentence_ends
        kinds = [self._followed(follower), self._neighbours(follower)] if follower >= 0 else []
        if kinds and not self._plan.verse and not self._shares and effort < 2:
            # Prose follows on from its last sentence wherever the corpus allows.
            return [self._wanted(kinds[0], prospect)]
        kinds = [self._wanted(gaps, prospect) for gaps in kinds]
        for lure in prospect.lures[:1]:
            kinds.insert(0, self._wanted(thin(lure.sentence_ends, self._random, _ENDS_LOOKED_AT), prospect))
        if self._shares:
            owed = self._shares.most_owed(draft).pool
            own_ends = owed.among(ends) if prospect.demand else owed.sentence_ends
            kinds = [*map(owed.among, kinds), thin(own_ends, self._random, _ENDS_LOOKED_AT)]
            if len(own_ends) > _FEW_ENDS and effort < 2:
                return kinds
        return [*kinds, thin(ends, self._random, _ENDS_LOOKED_AT)]

    def _anywhere(self, slacks: Sequence[int], count: int) -> Iterator[Anchor]:
        ends, random = self._index.sentence_ends, self._random.random
        for slack in slacks:
            for _ in range(count):
                gap = ends.item(int(random() * len(ends)))
                yield gap, gap, slack, Grows.LEFT

    def _at_crossovers(self, slacks: Sequence[int], count: int) -> Iterator[Anchor]:
        """For when crossovers are too rare to be met by chance."""
        seams = self._plan.seams
        for tier, crossovers in zip(seams.tiers, seams.crossovers, strict=True):
            for at in scatter(len(crossovers), count, self._random):
                yield self._window(crossovers[at], crossovers[at], max(2 * tier.cost, slacks[0]), tier.length)

    def _at_words(self, lure: WishPool, slacks: Sequence[int], count: int) -> Iterator[Anchor]:
        size, length = len(lure.first_words), self._plan.seams.tiers[-1].length
        for slack in slacks if size else ():
            for _ in range(count):
                at = int(self._random.random() * size)
                yield self._window(lure.first_words.item(at), lure.last_words.item(at), slack, length)

    def _window(self, first: int, last: int, slack: int, length: int) -> Anchor:
        """An anchor on the tokens from first to last, and on a whole context where the sentence has room."""
        room = self._index.tokens.to_sentence_end.item(first)
        return first, first + min(max(last + 1 - first, length), room), slack, Grows.BOTH_WAYS

    def _followed(self, follower: int) -> Ints:
        """The ends of the sentences after which the corpus goes on as the follower begins."""
        seams = self._plan.seams
        length = max(seams.tiers[-1].length, 1 + seams.telescopes)
        opening = self._index.corpus.tokens[follower : follower + length]
        return thin(self._index.tokens.suffixes.find(pack([BOUNDARY.id, *opening])), self._random)

    def _neighbours(self, follower: int) -> Ints:
        ends = self._index.sentence_ends
        after = int(ends.searchsorted(np.int32(follower)))
        return ends[max(after - _NEIGHBOURS, 0) : after + _NEIGHBOURS // 2]

    def _wanted(self, gaps: Ints, prospect: Prospect) -> Ints:
        gaps = gaps[np.frombuffer(self._index.is_sentence_end, bool)[gaps]]
        return prospect.demand.among(gaps) if prospect.demand else gaps

    @staticmethod
    def _has_ends(prospect: Prospect) -> bool:
        return prospect.demand is None or len(prospect.demand.sentence_ends) > 0

    @staticmethod
    def _costs(prospect: Prospect, gaps: Ints) -> Ints:
        return np.zeros_like(gaps) if prospect.outlook is None else prospect.outlook[gaps].astype(np.int32)
