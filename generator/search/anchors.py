"""Draws the anchors from which the sampler grows a sentence."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from random import Random

import numpy as np

from verseloom.corpora.tokens import BOUNDARY
from verseloom.index.suffixes import Ints, pack
from verseloom.search.chooser import Anchor
from verseloom.search.draft import Draft
from verseloom.search.plan import FORCED_EDGE, Plan
from verseloom.search.pools import Pool
from verseloom.search.prospects import Prospect, Prospects, scatter

_NEIGHBOURS = 6
"""So many sentences before a passage in the corpus are taken to share its subject."""
_FEW_ENDS = 3
_ENDS_LOOKED_AT = 4000


class Anchors:
    def __init__(self, plan: Plan, random: Random, prospects: Prospects) -> None:
        self._plan = plan
        self._index = plan.index
        self._random = random
        self._prospects = prospects
        self._is_plain = not plan.form.lines and not plan.has_wishes

    def all(
        self, draft: Draft, follower: int, origin: int, slacks: Sequence[int], count: int, effort: int
    ) -> Iterator[Anchor]:
        """Up to `count` anchors of each kind for each slack."""
        plan = self._plan
        if self._is_plain and follower < 0:
            return self._at_crossovers(slacks, count) if effort % 2 else self._anywhere(slacks, count)
        prospect = self._prospects.at(draft, draft.state, 0, 0)
        # Prose follows on from its last sentence wherever the corpus allows.
        ends = self.at_ends(
            draft, follower, origin, slacks, count, only_followed=not plan.verse and effort < 2
        )
        if not prospect.lures or (plan.closing and not draft.pieces):
            return ends
        lure = prospect.lures[effort % len(prospect.lures)]
        if plan.verse and plan.line_count > 1:
            return (anchor for kind in (self._at_words(lure, slacks[1:], count), ends) for anchor in kind)
        words = self._at_words(lure, slacks, count)
        return (anchor for pair in zip_longest(words, ends) for anchor in pair if anchor)

    def at_ends(
        self,
        draft: Draft,
        follower: int,
        origin: int,
        slacks: Sequence[int],
        count: int,
        only_followed: bool = False,
    ) -> Iterator[Anchor]:
        """Sentence ends: first those that the sentence after them follows on from."""
        plan, prospect = self._plan, self._prospects.at(draft, draft.state, 0, 0)
        ends = prospect.demand.sentence_ends if prospect.demand else self._index.sentence_ends
        stride = len(ends) // _ENDS_LOOKED_AT + 1
        kinds = [] if follower < 0 else [self._followed(follower, prospect)]
        if follower < 0 or not only_followed:
            kinds += [self._neighbours(follower, prospect)] if follower > 0 else []
            kinds += [lure.sentence_ends for lure in prospect.lures[:1] if not prospect.demand]
            kinds.append(ends[self._random.randrange(stride) :: stride])
        forced = plan.forced_ends if plan.closing and not draft.pieces else ends[:0]
        costed = [(gaps, self._costs(prospect, gaps)) for gaps in kinds if len(gaps)]
        if len(forced):
            costed.append((forced, self._costs(prospect, forced) + FORCED_EDGE * (len(ends) >= _FEW_ENDS)))
        for slack in slacks:
            for number, (gaps, costs) in enumerate(costed):
                fitting = gaps[costs <= slack]
                for at in scatter(
                    len(fitting), count if number == len(costed) - 1 else count // 2, self._random
                ):
                    gap = fitting.item(at)
                    yield Anchor(gap, origin if gap == follower - 1 else gap, slack)

    def _anywhere(self, slacks: Sequence[int], count: int) -> Iterator[Anchor]:
        ends = self._index.sentence_ends
        for slack in slacks:
            for at in scatter(len(ends), count, self._random):
                gap = ends.item(at)
                yield Anchor(gap, gap, slack)

    def _at_crossovers(self, slacks: Sequence[int], count: int) -> Iterator[Anchor]:
        """For when crossovers are too rare to be met by chance."""
        seams = self._plan.seams
        for tier, crossovers in zip(seams.tiers, seams.crossovers, strict=True):
            for at in scatter(len(crossovers), count, self._random):
                yield self._window(crossovers[at], crossovers[at], max(tier.cost, slacks[0]), tier.length)

    def _at_words(self, lure: Pool, slacks: Sequence[int], count: int) -> Iterator[Anchor]:
        size, length = len(lure.first_words), self._plan.seams.tiers[-1].length
        for slack in slacks if size else ():
            for _ in range(count):
                at = self._random.randrange(size)
                yield self._window(lure.first_words.item(at), lure.last_words.item(at), slack, length)

    def _window(self, first: int, last: int, slack: int, length: int) -> Anchor:
        """An anchor on the tokens from first to last, and on a whole context where the sentence has room."""
        room = self._index.tokens.to_sentence_end.item(first)
        return Anchor(first, first + min(max(last + 1 - first, length), room), slack, True)

    def _followed(self, follower: int, prospect: Prospect) -> Ints:
        """The ends of the sentences after which the corpus goes on as the follower begins."""
        shared = self._index.corpus.tokens[
            follower : follower + max(self._plan.seams.tiers[-1].length, 1) + 1
        ]
        if self._plan.task.order is not None:
            shared = shared[:-1]
        gaps = self._index.tokens.suffixes.find(pack([BOUNDARY.id, *shared]))
        return self._wanted(gaps[:_ENDS_LOOKED_AT], prospect)

    def _neighbours(self, follower: int, prospect: Prospect) -> Ints:
        ends = self._index.sentence_ends
        after = int(ends.searchsorted(np.int32(follower)))
        return self._wanted(ends[max(after - _NEIGHBOURS, 0) : after + _NEIGHBOURS // 2], prospect)

    def _wanted(self, gaps: Ints, prospect: Prospect) -> Ints:
        gaps = gaps[gaps > 0]
        return prospect.demand.among(gaps) if prospect.demand else gaps

    def _costs(self, prospect: Prospect, gaps: Ints) -> Ints:
        return prospect.costs(gaps).astype(np.int32) if prospect.outlook else np.zeros_like(gaps)
