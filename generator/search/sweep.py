"""Tries every text, those with fewest seams first. When it ends, it has proved that there are no others."""

from collections.abc import Iterator
from itertools import count
from random import Random

import numpy as np
from numpy.typing import NDArray

from verseloom.draft import Draft
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.suffixes import WIDTH, Ints, pack
from verseloom.search.departures import Departures
from verseloom.search.moves import Move, Moves
from verseloom.search.plan import Plan
from verseloom.search.sieve import allowed_by

_FARTHEST_COUNTED = 12


class Sweep:
    def __init__(self, plan: Plan, moves: Moves, random: Random) -> None:
        self._plan, self._moves, self._random = plan, moves, random
        self._corpus = plan.index.corpus
        self._departures = Departures(plan)
        self._parts = np.array([start for start, _ in plan.task.shares], int)
        self._required: list[tuple[bytes, NDArray[np.float64]]] = []
        leaps = plan.rules.dictators or plan.task.crosses_similar or any(plan.sieve.first_words[1:])
        if plan.task.orders[0] > 1 and not leaps:
            words = sorted(
                {word for each in plan.constraints for phrase in each.phrases() for word in phrase}
            )
            index, key = plan.index, plan.sieve.key
            self._required = [
                (index.words.pack([word]), index.derive(_distances, word, key)) for word in words
            ]

    def drafts(self) -> Iterator[Draft | None]:
        """A whole draft, or None, for each move. Each round allows twice the seams of the last."""
        for doublings in count():
            is_complete, stack = True, [self._successors(self._moves.blank, 2**doublings)]
            while stack:
                draft, seams = next(stack[-1], (None, None))
                if seams is None:
                    stack.pop()
                elif draft is None or seams < 0 or not self._can_reach_required(draft):
                    is_complete &= draft is None or seams >= 0
                    yield None
                elif draft.place.is_whole:
                    yield draft
                else:
                    stack.append(self._successors(draft, seams))
                    yield None
            if is_complete:
                return

    def _successors(self, draft: Draft, seams: int) -> Iterator[tuple[Draft | None, int]]:
        """Each draft that is one move longer, with the seams that it may still make."""
        tokens, make = self._corpus.tokens, self._moves.make
        choices = list(self._departures.of(draft))
        if not self._plan.rules.insists(draft.states):
            choices.append((Move.FOLLOW, self._peers(draft)))
        for move, positions in choices:
            for position in self._one_of_each(positions, draft.gap):
                is_seam = move == Move.FOLLOW and bool(draft.pieces) and position != draft.gap
                if move > Move.LEAP or self._plan.sieve.allowed[tokens[position]]:
                    yield (further := make(draft, move, position)), seams - is_seam
                    if further and is_seam > seams:
                        return

    def _peers(self, draft: Draft) -> Ints:
        corpus, gap = self._corpus, draft.gap
        length = min(self._plan.task.orders[0] - 1, draft.depth)
        peers = self._plan.index.tokens.suffixes.find(pack(corpus.tokens[gap - length : gap])) + length
        peers = peers[(peers < len(corpus.tokens)) & (peers > 0)]
        peers = peers[self._plan.index.can_stand(peers, draft.nesting)]
        is_end = self._plan.index.is_sentence_end[peers]
        return np.asarray(
            peers[
                (corpus.tokens[peers] > 0) | (is_end & (corpus.tokens[peers - 1] == corpus.tokens[gap - 1]))
            ]
        )

    def _one_of_each(self, positions: Ints, gap: int) -> list[int]:
        """One position for each token and weighted source, since others lead to the same texts.

        The draft's own gap comes first, and the rest in random order.
        """
        if len(positions) <= 1:
            return list(positions.tolist())
        positions = np.concatenate([positions[positions == gap], positions])
        kinds = self._corpus.tokens[positions] * (len(self._parts) + 1) + self._parts.searchsorted(
            positions, "right"
        )
        chosen: list[int] = positions[np.unique(kinds, return_index=True)[1]].tolist()
        self._random.shuffle(chosen)
        return sorted(chosen, key=gap.__ne__)

    def _can_reach_required(self, draft: Draft) -> bool:
        last, spare = self._corpus.tokens[draft.gap - 1], self._plan.most_words - len(draft.words) // WIDTH
        return all(
            word in draft.words or distances[last] <= min(spare, _FARTHEST_COUNTED)
            for word, distances in self._required
        )


def _distances(index: IndexedCorpus, word: str, sieve: bytes) -> NDArray[np.float64]:
    """Per token id: no fewer words than this lead from it to a word, by pairs of allowed tokens."""
    tokens, allowed = index.corpus.tokens, allowed_by(index, sieve)
    pairs = np.unique(tokens[:-1].astype(np.int64) * len(allowed) + tokens[1:])
    left, right = np.divmod(pairs[allowed[pairs % len(allowed)]], len(allowed))
    is_goal = index.listed(frozenset([word]))
    distances = np.full(len(allowed), np.inf)
    while True:
        through = np.minimum(np.where(is_goal, 0, distances) + index.is_word, _FARTHEST_COUNTED)
        through[np.isinf(distances) & ~is_goal] = np.inf
        shorter = distances.copy()
        np.minimum.at(shorter, left, through[right])
        if np.array_equal(shorter, distances):
            return distances
        distances = shorter
