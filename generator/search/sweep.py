"""The chooser that tries everything, with the fewest seams first."""

from collections.abc import Iterator
from random import Random

import numpy as np

from verseloom.corpora.tokens import LINE_BREAK
from verseloom.index.suffixes import Ints
from verseloom.search.chooser import Anchor, Chooser, Seam
from verseloom.search.draft import Draft
from verseloom.search.pauses import NEVER
from verseloom.search.plan import Plan
from verseloom.search.rules import States


class Sweep(Chooser):
    """Peers that go on with the same token lead to the same texts, so one of each is enough."""

    def __init__(self, plan: Plan, random: Random, seams: int) -> None:
        super().__init__(plan, random)
        self._tier = plan.seams.tiers[-1]
        self._slack = seams * self._tier.cost
        self.is_complete = True
        """False once a move has been left out for want of slack."""

    def anchors(self, draft: Draft, follower: int, origin: int) -> Iterator[Anchor]:
        plan, index = self.plan, self.plan.index
        slack = draft.slack if draft.pieces else self._slack
        if plan.phrases and plan.form.sentences == 1 and not plan.closing and not plan.form.lines:
            # Every text holds each required word, so the rarest gives the smallest tree.
            positions = min((plan.positions_of(word) for phrase in plan.phrases for word in phrase), key=len)
            window = max(self._tier.length, 1)
            kinds = index.tokens.contexts(window).groups[positions].astype(np.int64) << 8
            for gap in self._one_of_each(positions, kinds | index.corpus.nesting[positions]):
                yield Anchor(gap, gap + min(window, index.tokens.to_sentence_end.item(gap)), slack, True)
            return
        for gap in self._one_of_each(index.sentence_ends, index.corpus.tokens[index.sentence_ends - 1]):
            yield Anchor(gap, gap, slack)
        if not draft.pieces:
            for gap in plan.forced_ends.tolist():
                yield Anchor(gap, gap, slack)

    def seams_left(
        self, draft: Draft, states: list[States], stops: range, gap: int, origin: int
    ) -> Iterator[Seam]:
        for stop in stops:
            if self._tier.contexts.forks_left[stop]:
                peers = self._peers(stop)
                if stop == gap and draft.pieces and draft.pieces[0] is LINE_BREAK:
                    peers = peers[self.plan.pauses.costs[peers] < NEVER]
                yield from self._seams(draft, stop, peers[peers > 0], -1)

    def seams_right(self, draft: Draft, stops: range, matched_from: int, room: int) -> Iterator[Seam]:
        length = self._tier.length
        for stop in stops:
            if stop - length >= matched_from and self._tier.contexts.forks_right[stop - length]:
                yield from self._seams(draft, stop, self._peers(stop - length) + length, 0)

    def right_limits(self) -> tuple[int, int]:
        return int(min(self.plan.most_words, 1 << 30)), 0

    def may_break(self, draft: Draft, gap: int) -> bool:
        return True

    def slack_for_line(self, draft: Draft) -> int:
        return draft.slack

    def affords(self, draft: Draft, cost: int) -> bool:
        return True

    def _peers(self, position: int) -> Ints:
        group, bounds = self._tier.groups[position], self._tier.bounds
        return self.plan.index.tokens.suffixes.positions[bounds[group] : bounds[group + 1]]

    def _seams(self, draft: Draft, stop: int, peers: Ints, side: int) -> Iterator[Seam]:
        corpus = self.plan.index.corpus
        following = corpus.tokens[peers + side]
        is_new = (following != self.tokens[stop + side]) & (corpus.nesting[peers] == self.nesting[stop])
        is_new &= self.plan.allowed[following]
        if draft.slack < self._tier.cost:
            self.is_complete &= not is_new.any()
            return
        for peer in self._one_of_each(peers[is_new], following[is_new]):
            yield stop, peer, self._tier

    def _one_of_each(
        self, gaps: Ints, kinds: "np.ndarray[tuple[int, ...], np.dtype[np.integer]]"
    ) -> list[int]:
        chosen: list[int] = gaps[np.unique(kinds, return_index=True)[1]].tolist()
        self.random.shuffle(chosen)
        return chosen
