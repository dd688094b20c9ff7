"""What some drafts of an erasure might keep next."""

from collections.abc import Sequence
from functools import cache
from random import Random

import numpy as np

from verseloom.constraints.protocol import Wish
from verseloom.corpora.arrays import Floats, Longs
from verseloom.corpora.tokens import LINE_BREAK
from verseloom.draft import Draft
from verseloom.index.suffixes import WIDTH, Ints
from verseloom.search.anchors import occurrences
from verseloom.search.erasure.chains import Chains, bound_lines
from verseloom.search.erasure.ends import Ends, crowding
from verseloom.search.erasure.moves import CLOSING, Erasing
from verseloom.search.erasure.outlook import LOST, SKIP, Outlook
from verseloom.search.moves import Move, Step
from verseloom.search.offers import Offer, Offering
from verseloom.search.plan import Plan

_PAGE, _PER_WORD = 700, 12
"""Of a long text, an attempt reads a stretch of so many words, or so many for each of the poem's."""
_UNPLANNED = 3
"""One attempt in so many goes without chains."""
_OFFERED = 2
"""Each draft is offered this many times the beam's breadth in words."""
_WISH, _MISSED = 6.0, 30.0
"""What each wish that is still open takes off the outlook, and one whose words have all been passed."""


class ErasureOffers(Offering):
    def __init__(self, plan: Plan, moves: Erasing, random: Random) -> None:
        super().__init__(plan, random)
        self._moves, self._words = moves, plan.index.words
        page, tokens = moves.page, self._corpus.tokens
        marks = np.flatnonzero(moves.may_stay & ~page.is_word[tokens])
        self._marks = [marks[tokens[marks] == id_] for id_ in np.unique(tokens[marks])]
        """The positions of each mark."""
        self._wished = cache(self._places_wished)

    def begin(self, effort: int) -> None:
        """Pick the stretch to read, around the rarest wished word, and plan its rhymes."""
        plan, count = self._plan, len(self._words.positions)
        size = min(max(_PAGE, _PER_WORD * plan.task.usual_words) << min(effort // 2, 20), count)
        wished = [self._wished(wish) for wish in self._moves.wishes(self._moves.blank)]
        wished += [self._words.find([word]) for word in sorted(plan.supplied)]
        rarest = min([places for places in wished if len(places)], key=len, default=range(count))
        first = min(max(int(rarest[self._random.randrange(len(rarest))]) - size // 2, 0), count - size)
        self._stretch = stretch = range(first, first + size)
        self._positions = self._words.positions[first : first + size]
        self._ids, self._outlook = self._corpus.tokens[self._positions], None
        if deadlines := self._moves.deadlines:
            ends = Ends(self._moves.page, deadlines, stretch)
            firsts = [int(each[each >= first].min(initial=count)) for each in wished if len(each)]
            # The chains know only the form, so some attempts go without them, for the sake of other rules.
            is_planned = bound_lines(ends) and effort % _UNPLANNED != _UNPLANNED - 1
            chains = Chains(ends, self._random, max(firsts, default=0)).best() if is_planned else []
            self._outlook = Outlook(ends, chains)

    def of(
        self,
        drafts: Sequence[Draft],
        trails: Ints,
        pools: Sequence[Ints],
        breadth: int,
        effort: int,
        step: Step | None = None,
    ) -> Offer:
        corpus, places, first = self._corpus, self._words.places, self._stretch.start
        history, gaps = corpus.tokens[trails], np.array([draft.gap for draft in drafts])
        of_words, of_marks, left = self._outlooks(drafts, trails, effort)
        beyond = np.arange(len(self._ids)) - (places[gaps] - first)[:, None]
        is_open = np.array([not self._moves.has_stopped(draft) for draft in drafts])
        of_words[(beyond < 0) | ~is_open[:, None] | ~self._moves.may_stay[self._positions]] = LOST
        if step:
            of_words[:, self._ids != corpus.tokens[step.position]] = LOST
        # The first word may be any of the stretch. After it, those are offered that are near and lead on.
        most = min(_OFFERED * breadth if drafts[0].pieces else len(self._ids), len(self._ids))
        nearest = np.argpartition(4 * SKIP * beyond - of_words, most - 1, 1)[:, :most]
        rows, at = np.arange(len(drafts)).repeat(most), nearest.ravel()
        is_way = of_words[rows, at] > LOST / 2
        rows, at = rows[is_way], at[is_way]

        others = self._others(drafts)
        passed = places[np.where(others[1] > 0, others[1], gaps[others[0]])] - 1 - first
        of_others = of_marks[others[0], passed.clip(0, len(self._ids) - 1)]
        outlook = np.concatenate([of_words[rows, at], of_others])
        left = np.concatenate([left[rows, at + 1], left[others[0], 0]])
        words = np.stack([rows, self._positions[at], np.full(len(rows), Move.FOLLOW)])
        rows, positions, moves = np.hstack([words, others])

        ids = np.where(moves == Move.BREAK, LINE_BREAK.id, corpus.tokens[positions])
        is_seam = (positions != gaps[rows]) & (ids > LINE_BREAK.id)
        ending = self._ending(drafts[0].place.line, history, rows, ids, left)
        options = self._options(drafts, trails, history, rows, positions, ids, is_seam, left, ending)
        is_kept = outlook > LOST / 2
        if step:
            is_kept &= (moves == step.move) & ((moves == Move.BREAK) | (ids == corpus.tokens[step.position]))
        kept = np.flatnonzero(is_kept)
        return Offer(options.take(kept), moves[kept], outlook[kept])

    def _others(self, drafts: Sequence[Draft]) -> Longs:
        """The marks, boundaries and breaks on offer, as three rows: draft, position and move."""
        plan, is_stop, found = self._plan, self._moves.page.is_stop, []
        rest = plan.form.lines[drafts[0].place.line :]
        is_last_measured = len(rest) == 1 and rest[0].measure.meter
        gaps = [draft.gap for draft in drafts]
        next_marks = np.array([np.append(each, 0)[each.searchsorted(gaps)] for each in self._marks], int)
        by_draft = next_marks.reshape(-1, len(gaps)).T.tolist()
        for row, draft in enumerate(drafts):
            is_whole = not plan.verse or bool(plan.verse_state(draft).closed)
            has_stopped = self._moves.has_stopped(draft)
            # After a pause the text would have to go on, and a metrical last line that is whole cannot.
            must_stop = is_whole and is_last_measured
            for position in by_draft[row] if draft.last.word else ():
                if position and (is_stop[self._corpus.tokens[position]] or not must_stop):
                    found.append((row, position, Move.FOLLOW))
            if self._moves.may_close(draft) and (has_stopped or is_whole):
                found.append((row, CLOSING, Move.FOLLOW))
            if plan.verse and is_whole and not has_stopped:
                found.append((row, 0, Move.BREAK))
        return np.array(found, int).reshape(-1, 3).T

    def _outlooks(self, drafts: Sequence[Draft], trails: Ints, effort: int) -> tuple[Floats, Floats, Floats]:
        """By draft and place: the outlook of keeping the word there, that of keeping a mark after it instead,
        and `Options.left`, which has a column for marks before the others."""
        if self._outlook:
            of_words, of_marks, left = self._in_verse(drafts, trails, self._outlook)
        else:
            written = np.array([[len(draft.words) // WIDTH] for draft in drafts])
            room = np.arange(len(self._ids), 0, -1)
            of_words = -crowding(np.maximum(self._plan.task.usual_words - written, 1), room)
            of_marks, left = of_words.copy(), np.zeros((len(drafts), len(room) + 1))
        for row, draft in enumerate(drafts):
            for wish in self._moves.wishes(draft):
                pull = (1 + effort / 2) * self._pull(wish)
                of_words[row] += pull
                of_marks[row] += np.minimum(pull, -(1 + effort / 2) * _WISH * (1 + wish.more))
        return of_words, of_marks, left

    def _in_verse(
        self, drafts: Sequence[Draft], trails: Ints, outlook: Outlook
    ) -> tuple[Floats, Floats, Floats]:
        plan, line, every = self._plan, drafts[0].place.line, np.arange(len(self._ids))
        steps, states = outlook.steps(line), [plan.verse_state(draft) for draft in drafts]
        numbers = np.array([steps.state_of(state.slots) for state in states])
        reached = steps.table[numbers][:, steps.kind[self._ids]]
        of_words = np.array(
            [outlook.table(state)[own, every] for state, own in zip(states, reached, strict=True)]
        )
        if (openers := plan.sieve.first_words[line]) is not None:
            opens = np.array([draft.opens_line for draft in drafts])
            of_words[opens[:, None] & ~self._index.listed(openers)[self._ids]] = LOST
        words = trails * self._index.is_word[self._corpus.tokens[trails]]
        lasts = (self._words.places[words.max(1)] - self._stretch.start).clip(0, len(every) - 1)
        of_marks = np.array([*map(outlook.after_marks, states, lasts.tolist())])
        return of_words, of_marks, steps.left[np.hstack([numbers[:, None], reached])]

    def _pull(self, wish: Wish) -> Floats:
        """Per place: what a wish takes off the outlook of keeping the word there."""
        wished = self._wished(wish) - self._stretch.start
        wished = wished[(wished >= 0) & (wished < len(self._ids))]
        costs = np.full(len(self._ids), _WISH * (1 + wish.more))
        costs[wished.max(initial=0) :] += _MISSED
        if not wish.after:
            costs[wished[wished > 0] - 1] -= _WISH / 2
            costs[wished] = _WISH * wish.more
        return -costs

    def _places_wished(self, wish: Wish) -> Ints:
        openings = frozenset([phrase[:1] for phrase in wish.phrases if phrase])
        return np.asarray(self._words.places[occurrences(self._index, openings, wish.picks)])
