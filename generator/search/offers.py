"""What some drafts might do next: go on along their runs, cross over to peers, or depart from the corpus."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np

from verseloom.corpora.arrays import Flags, Floats, Longs, runs
from verseloom.corpora.tokens import LINE_BREAK
from verseloom.draft import Draft
from verseloom.index.suffixes import Ints
from verseloom.language.ranges import Ranges, RunFinder
from verseloom.scoring.term import Options
from verseloom.search.anchors import Aim, Anchors
from verseloom.search.departures import Departures
from verseloom.search.moves import Move, Step
from verseloom.search.plan import Plan

_MATCHED = 12
"""So many tokens before a position are compared with the draft's."""
_PER_AIM = 8.0
"""What each aim that is still to come takes off the outlook."""
_HEED = 1.3
"""The outlook's weight. It is above 1, since the tables are more hopeful than the guide proves to be."""
_STAND_INS = 3
"""About so many positions are offered for each forced move."""


class Offer(NamedTuple):
    """Some options for the beam, with the move and the outlook of each."""

    options: Options
    moves: Longs
    outlook: Floats


class Offering(ABC):
    """What the beam asks of any procedure."""

    def __init__(self, plan: Plan, random: Random) -> None:
        self._plan, self._random = plan, random
        self._index, self._corpus = plan.index, plan.index.corpus
        self._lengths = np.union1d(np.array(plan.task.orders) - 1, [max(plan.task.orders[0] - 1, 1)])

    def begin(self, effort: int) -> None:  # noqa: B027
        """Called before each attempt at a text."""

    @abstractmethod
    def of(
        self,
        drafts: Sequence[Draft],
        trails: Ints,
        pools: Sequence[Ints],
        breadth: int,
        effort: int,
        step: Step | None = None,
    ) -> Offer:
        """Some moves for each draft, with their outlooks. With a `step`, only those that repeat it.

        `trails` has the positions of each draft's last tokens, and `pools` the ranks that terms prefer.
        """

    def _ending(self, line: int, history: Ints, rows: Longs, ids: Ints, left: Floats) -> Ints:
        """For each option, the id of the word on which it ends its line, or 0 if it does not."""
        is_word, lines = self._index.is_word, self._plan.form.lines
        if lines and lines[line].measure.meter:
            return np.asarray(ids * (is_word[ids] & (left == 0)))
        last_words = history[np.arange(len(history)), -1 - is_word[history[:, ::-1]].argmax(1)]
        return np.asarray(last_words[rows] * (ids == LINE_BREAK.id))

    def _options(
        self,
        drafts: Sequence[Draft],
        trails: Ints,
        history: Ints,
        rows: Longs,
        positions: Longs,
        ids: Ints,
        is_seam: Flags,
        left: Floats,
        ending: Ints,
    ) -> Options:
        """These columns as `Options`, with how far the corpus before each position matches its draft."""
        back = np.arange(1, max(_MATCHED, self._lengths[0]) + 1)[:, None]
        agrees = self._corpus.tokens.take(positions - back, mode="clip") == history.T[::-1][: len(back), rows]
        shared, places = np.where(agrees.all(0), len(back), agrees.argmin(0)), self._index.words.places
        copied = places[positions] - places[np.maximum(positions - shared, 0)] + self._index.is_word[ids]
        columns = rows, positions, ids, is_seam, shared, copied, left, ending, np.zeros(len(rows))
        return Options(self._corpus, drafts, trails, history, *columns)


class Offers(Offering):
    def __init__(self, plan: Plan, random: Random) -> None:
        super().__init__(plan, random)
        self._finder = plan.index.derive(RunFinder)
        self._anchors = Anchors(plan)
        self._departures = Departures(plan)

    def of(
        self,
        drafts: Sequence[Draft],
        trails: Ints,
        pools: Sequence[Ints],
        breadth: int,
        effort: int,
        step: Step | None = None,
    ) -> Offer:
        """Up to `breadth` peers come from each context, pool and aim."""
        plan, corpus = self._plan, self._corpus
        history, gaps = corpus.tokens[trails], np.array([draft.gap for draft in drafts])
        needed = np.minimum([draft.depth for draft in drafts], self._lengths[0])
        is_free = np.array([not plan.rules.insists(draft.states) for draft in drafts])
        aims = [list(self._anchors.aims(draft, effort)) for draft in drafts]
        groups = _by_goal(aims)
        # One draw serves every draft, so that what a draft is offered does not depend on its rank.
        offset = self._random.random()

        rows, positions = self._peers(history, needed, gaps, groups, pools, breadth, offset)
        if step:
            rows = np.append(rows, np.arange(len(drafts)))
            positions = np.append(positions, np.full(len(drafts), step.position))
        ids = corpus.tokens[positions]
        fits = (
            is_free[rows]
            & self._index.can_stand(positions, np.array([draft.nesting for draft in drafts])[rows])
            & plan.sieve.allowed[ids]
        )
        fits &= np.isfinite(self._left(aims, rows, ids))
        following = np.stack([rows[fits], positions[fits], np.full(np.count_nonzero(fits), Move.FOLLOW)])
        rows, positions, moves = np.hstack([following, self._departing(drafts, breadth, offset)])

        ids = np.where(moves == Move.BREAK, LINE_BREAK.id, corpus.tokens[positions])
        is_seam = (positions != gaps[rows]) & (moves <= Move.GIVE) & is_free[rows]
        # The user's word may be said otherwise than its stand-in, so it may seem to fit nowhere.
        left = self._left(aims, rows, ids)
        left[np.isinf(left)] = 1
        ending = self._ending(drafts[0].place.line, history, rows, ids, left)
        options = self._options(drafts, trails, history, rows, positions, ids, is_seam, left, ending)
        # Even at order 1, marks keep their places, or a text could go round in them without a word.
        is_word = self._index.is_word
        least = np.maximum(needed[rows], ~(is_word[ids] & is_word[history[rows, -1]]))
        can_follow = (options.shared >= least) & (options.copied <= plan.longest_run)
        is_kept = can_follow | (moves != Move.FOLLOW)
        if step:
            is_kept &= (moves == step.move) & ((moves > Move.LEAP) | (ids == corpus.tokens[step.position]))
        kept = np.flatnonzero(is_kept)
        options = options.take(kept)
        return Offer(options, moves[kept], self._outlook(options, moves[kept], groups, is_free))

    def _left(self, aims: list[list[Aim]], rows: Longs, ids: Ints) -> Floats:
        """What each token would leave of its line; infinite if it does not fit."""
        if not self._plan.verse:
            return np.zeros(len(rows))
        lookahead, states = aims[0][0].lookahead, np.array([own[0].state for own in aims])
        return np.asarray(lookahead.steps.left[lookahead.step(states[rows], ids)])

    def _outlook(
        self, options: Options, moves: Longs, groups: list[tuple[Aim, Floats]], is_free: Flags
    ) -> Floats:
        """For each option, the weighted sum of its outlooks towards its draft's aims."""
        outlook, room = np.zeros(len(moves)), np.maximum(self._plan.longest_run - options.copied, 0)
        for aim, by_row in groups:
            states, is_met, weights, more = by_row.T
            which = np.flatnonzero(weights[options.rows])
            rows, at, move = options.rows[which], options.positions[which], moves[which]
            found = aim.lookahead.outlook(
                aim.goal, states.astype(int)[rows], at + (move == Move.BREAK), room[which]
            )
            if aim.goal.values is not None:
                is_closing = (is_met[rows] > 0) & ~self._index.is_word[options.ids[which]]
                found = np.where(
                    is_closing, np.maximum(found, aim.goal.values[at] * (move == Move.FOLLOW)), found
                )
            found *= is_free[rows] & (move != Move.GIVE)
            outlook[which] += weights[rows] * (found - _PER_AIM * more[rows])
        return _HEED * outlook

    def _peers(
        self,
        history: Ints,
        needed: Longs,
        gaps: Longs,
        groups: list[tuple[Aim, Floats]],
        pools: Sequence[Ints],
        breadth: int,
        offset: float,
    ) -> tuple[Longs, Longs]:
        """Each draft's own gap and a sample of its peers, as rows and positions."""
        size, every = len(self._corpus.tokens), np.arange(len(history))
        contexts = [self._finder.everything(len(every)), self._finder.single(history[:, -1].astype(np.int64))]
        for length in range(2, max(self._lengths[-1], 2) + 1):
            contexts.append(self._finder.prepend(history[:, -length].astype(np.int64), contexts[-1]))
        lengths = np.concatenate([needed, self._lengths[1:].repeat(len(every))])
        owners = np.resize(every, len(lengths))
        lows, highs = np.array(contexts)[lengths, :, owners].T
        which, ranks = _sample(Ranges(lows, highs), breadth, offset)
        found: list[tuple[Any, Any, Any]] = [(owners[which], ranks, lengths[which])]
        for pool in pools:
            bounds = [np.asarray(pool.searchsorted(ranks), int) for ranks in (lows, highs)]
            which, at = _sample(Ranges(*bounds), breadth // 2, offset)
            found.append((owners[which], pool[at], lengths[which]))
        for aim, by_row in groups:
            codes, first = aim.goal.approaches, by_row[:, 0].astype(int) * size
            bounds = [np.asarray(codes.searchsorted(first + ranks), int) for ranks in contexts[1]]
            which, at = _sample(Ranges(*bounds), breadth, offset)
            found.append((which, codes[at] % size, np.ones_like(at)))
        rows, ranks, lengths = map(np.concatenate, zip(*found, strict=True))
        positions = np.concatenate([gaps, self._index.tokens.suffixes.positions[ranks] + lengths])
        is_inside = (positions < size) & (positions > 0)
        return np.concatenate([every, rows])[is_inside], positions[is_inside]

    def _departing(self, drafts: Sequence[Draft], breadth: int, offset: float) -> Longs:
        """The drafts' departures, as three rows: the draft's number, the position and the move."""
        found = []
        for row, draft in enumerate(drafts):
            for move, positions in self._departures.of(draft):
                stride = len(positions) // (breadth if move == Move.LEAP else _STAND_INS) + 1
                found += [
                    (row, position, move) for position in positions[int(offset * stride) :: stride].tolist()
                ]
        return np.array(found, int).reshape(-1, 3).T


def _by_goal(aims: list[list[Aim]]) -> list[tuple[Aim, Floats]]:
    """The aims grouped by goal: one of them, and each draft's state, is_met, weight and more (or 0s)."""
    rows: dict[tuple[int, int], list[tuple[int, Aim]]] = defaultdict(list)
    for row, own in enumerate(aims):
        for number, aim in enumerate(own):
            rows[id(aim.goal), number].append((row, aim))
    groups = []
    for members in rows.values():
        numbers = np.zeros((len(aims), 4))
        numbers[[row for row, _ in members]] = [aim[2:] for _, aim in members]
        groups.append((members[0][1], numbers))
    return groups


def _sample(ranges: Ranges, most: int, offset: float) -> tuple[Longs, Longs]:
    """Up to `most` evenly spread members of each range: the number of each one's range, and itself.

    >>> which, members = _sample(Ranges(np.array([0, 50]), np.array([10, 51])), 2, 0.0)
    >>> which.tolist(), members.tolist()
    ([0, 0, 1], [0, 5, 50])
    """
    sizes = ranges.sizes
    counts = np.minimum(sizes, most)
    which = np.arange(len(sizes)).repeat(counts)
    steps = (runs(np.zeros_like(counts), counts) + offset) * sizes[which] / counts[which]
    return which, ranges.low[which] + steps.astype(int)
