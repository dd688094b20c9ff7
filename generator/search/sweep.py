"""The chooser that tries everything, with the fewest seams first. Its slack counts seams."""

from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.tokens import Token
from verseloom.index.suffixes import Ints
from verseloom.search.chooser import Anchor, Chooser, Grows, Seam
from verseloom.search.costs import NEVER
from verseloom.search.draft import Draft
from verseloom.search.plan import Plan
from verseloom.search.rules import States
from verseloom.search.similar import similar_peers


class Sweep(Chooser):
    """Peers that go on with the same token lead to the same texts, so one of each is enough."""

    def __init__(self, plan: Plan, random: Random, seams: int) -> None:
        super().__init__(plan, random)
        self._tier = plan.seams.tiers[-1]
        self._seams_allowed = seams
        self.is_complete = True
        """False once a move has been left out for want of slack."""

    def anchors(self, draft: Draft, follower: int, origin: int) -> Iterator[Anchor]:
        plan, index = self.plan, self.plan.index
        slack = draft.slack if draft.pieces else self._seams_allowed
        is_one_sentence = plan.form.sentences == 1 and not plan.form.lines
        is_plain = not (len(plan.edges.forced_ends) or plan.rules.has_dictation or plan.task.crosses_similar)
        if plan.phrases and is_one_sentence and is_plain:
            # Every text holds each required word, so the rarest gives the smallest tree.
            positions = min((index.positions_of(word) for phrase in plan.phrases for word in phrase), key=len)
            for gap in self._one_per_context(positions):
                window = min(max(self._tier.length, 1), index.tokens.to_sentence_end.item(gap))
                yield gap, gap + window, slack, Grows.BOTH_WAYS
            return
        ends = index.sentence_ends
        if plan.verse and len(draft.words) > draft.place.line_end:
            ends = ends[index.words.places[ends] == index.words.places[ends - 1]]
        for gap in self._one_of_each(ends, index.corpus.tokens[ends - 1]):
            yield gap, gap, slack, Grows.LEFT
        for gap in plan.edges.forced_ends.tolist() if not draft.pieces else ():
            yield gap, gap, slack, Grows.LEFT

    def seams_left(
        self, draft: Draft, states: list[States], stops: range, gap: int, origin: int
    ) -> Iterator[Seam]:
        for stop in stops:
            kinds = [(self._peers(stop), self._tier.length)] if self._tier.contexts.forks_left[stop] else []
            for peers, shared in (
                kinds + [(similar_peers(self.plan, stop), 0)] * self.plan.task.crosses_similar
            ):
                if stop == gap and draft.is_broken():
                    peers = peers[self.plan.pauses.costs[peers] < NEVER]
                yield from self._seams(draft, stop, peers[peers > 0], -1, shared)

    def seams_right(self, draft: Draft, stops: range, matched_from: int, room: int) -> Iterator[Seam]:
        length = self._tier.length
        for stop in stops:
            if stop - length >= matched_from and self._tier.contexts.forks_right[stop - length]:
                yield from self._seams(draft, stop, self._peers(stop - length) + length, 0, length)

    def stand_ins(self, before: Draft, gap: int, after: Draft, tokens: list[Token]) -> list[int]:
        return self._one_per_context(self.plan.stand_ins.of(tokens[-1]))

    def _peers(self, position: int) -> Ints:
        group, bounds = self._tier.groups[position], self._tier.bounds
        return self.plan.index.tokens.suffixes.positions[bounds[group] : bounds[group + 1]]

    def _seams(self, draft: Draft, stop: int, peers: Ints, side: int, shared: int) -> Iterator[Seam]:
        corpus = self.plan.index.corpus
        following = corpus.tokens[peers + side]
        is_new = (following != self.tokens[stop + side]) & (corpus.nesting[peers] == self.nesting[stop])
        is_new &= self.plan.sieve.allowed[following]
        if draft.slack < 1:
            self.is_complete &= not is_new.any()
            return
        for peer in self._one_of_each(peers[is_new], following[is_new]):
            yield stop, peer, shared, 1

    def _one_per_context(self, positions: Ints) -> list[int]:
        index = self.plan.index
        groups = index.tokens.contexts(max(self._tier.length, 1)).groups[positions]
        return self._one_of_each(positions, groups.astype(np.int64) << 8 | index.corpus.nesting[positions])

    def _one_of_each(self, gaps: Ints, kinds: NDArray[Any]) -> list[int]:
        chosen: list[int] = gaps[np.unique(kinds, return_index=True)[1]].tolist()
        self.random.shuffle(chosen)
        return chosen
