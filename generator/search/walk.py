"""Writes plain prose quickly. A sentence grows both ways from an anchor, a whole run at a time.

It takes the first seam that is safe enough and never backtracks, so a failure costs only microseconds.
"""

from bisect import bisect_right
from random import Random

from verseloom.constraints.protocol import TEXT_END
from verseloom.draft import Draft
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.suffixes import pack
from verseloom.scoring.shares import Shares
from verseloom.search.anchors import occurrences
from verseloom.search.budget import Budget
from verseloom.search.crossings import LEFT, RIGHT, Crossings
from verseloom.search.moves import Moves
from verseloom.search.plan import Plan
from verseloom.search.sieve import allowed_by

_TRIES = 200
"""For each sentence."""
_SAFE, _LESS_SAFE = 1.3, 0.2
"""What a seam may cost on the first try, and how much more on each further one."""
_RAMBLES, _RAMBLES_FURTHER = 20, 4
"""A sentence is given up at so many words more than were asked for. Each try allows so many more."""
_LEAST_RUN, _RUN_SPREAD = 4, 16
"""Where copying is allowed, a run is left after about so many words."""
_JOINT = 3
"""A sentence follows on from so many tokens: a word, its stop and the boundary."""
Run = tuple[int, int]


def can_walk(plan: Plan) -> bool:
    """A walk cannot steer, so it would only waste time on words that must stand in set places."""
    is_placed = any(
        wish.after is not None and wish.phrases != TEXT_END for wish in plan.rules.wishes(plan.rules.start)
    )
    is_steered = is_placed or plan.rules.dictators or plan.sieve.last_words[0]
    return not (plan.verse or plan.task.quotes_source or plan.task.decoding or is_steered)


class Walk:
    def __init__(self, plan: Plan, moves: Moves, random: Random, shares: Shares | None) -> None:
        index = plan.index
        self._plan, self._index, self._moves, self._random, self._shares = plan, index, moves, random, shares
        self._walls = index.derive(_walls, plan.sieve.key)
        self._tokens, self._to_end = index.corpus.tokens.data, index.tokens.to_sentence_end.data
        self._places, self._word_positions = index.words.places.data, index.words.positions.data
        self._starts = index.sentence_starts.data
        self._crossings = {RIGHT: index.derive(Crossings, plan.task.orders, RIGHT, self._walls)}
        if plan.rules.wishes(moves.blank.states):
            self._crossings[LEFT] = index.derive(Crossings, plan.task.orders, LEFT, self._walls)
        self._enough = plan.least_words // (plan.form.sentences or 1 << 30)
        self._used: set[int] = set()
        """The end of each source sentence that the batch has drawn on."""

    def text(self, budget: Budget) -> Draft | None:
        draft: Draft | None = self._moves.blank
        while draft and not draft.place.is_whole:
            budget.spend(1)
            draft = self.with_sentence(draft)
        return draft

    def with_sentence(self, draft: Draft) -> Draft | None:
        """The draft with one more sentence, or None if none was found."""
        for attempt in range(_TRIES):
            self._draft, self._runs, self._most = draft, list[Run](), _SAFE + _LESS_SAFE * attempt
            self._longest = self._enough + _RAMBLES + _RAMBLES_FURTHER * attempt
            start, stop, origin = self._anchor(attempt)
            if self._tokens[start - 1]:
                # The anchor's run is shared between its two sides, so the left may use only some of it.
                if not self._grow(
                    LEFT, start, min(stop + self._random.randrange(6), start + self._to_end[start])
                ):
                    continue
                origin = self._runs[0][0]
                self._runs.reverse()
            if self._grow(RIGHT, start, origin, stop):
                longer = self._moves.take(draft, *[run for run in self._runs if run[0] < run[1]])
                longer = longer and self._moves.close(longer, self._runs[-1][1])
                if longer and (not self._shares or self._shares.allows(longer.unlink())):
                    self._used.update([start + self._to_end[start] for start, _ in self._runs])
                    return longer
        return None

    def _anchor(self, attempt: int) -> tuple[int, int, int]:
        """The run to grow from, and the gap from which the text agrees with the corpus there.

        It holds wished-for words, or else it is empty and at a sentence's start.
        """
        index, draft, random = self._index, self._draft, self._random.random
        for wish in self._plan.rules.wishes(draft.states) if LEFT in self._crossings else ():
            if wish.phrases != TEXT_END and len(found := index.derive(occurrences, wish.phrases, wish.picks)):
                start, size = found.item(int(random() * len(found))), max(map(len, wish.phrases), default=1)
                self._most += random()  # Or a rare word would always get its one safest sentence.
                return start, start + min(size, self._to_end[start]), start
        if draft.gap > _JOINT and attempt < _TRIES // 2 and not self._shares:
            found = index.tokens.suffixes.find(pack(self._tokens[draft.gap - _JOINT : draft.gap]))
            if (start := found.item(int(random() * len(found))) + _JOINT) < len(self._tokens):
                last = draft.pieces and draft.pieces[1] and draft.pieces[1][0]
                return (
                    start,
                    start,
                    last[0] if start == draft.gap and isinstance(last, tuple) else start - _JOINT,
                )
        # Each word is as likely to be met as another, so a long sentence is likelier to begin a text.
        low, high = self._shares.most_owed(draft.unlink()).span if self._shares else (1, len(self._tokens))
        start = self._starts[bisect_right(self._starts, low + int(random() * (high - low))) - 1]
        return start, start, start

    def _grow(self, side: int, gap: int, origin: int, due: int = 0) -> bool:
        """Add runs on one side, and say if they reach the sentence's edge. The first must reach `due`."""
        places, runs, may_copy = self._places, self._runs, not self._plan.novelty
        size = sum([places[stop] - places[start] for start, stop in runs])
        must_cross = side == RIGHT and len(runs) < 2 and not may_copy
        while size < self._longest:
            reach, wall, is_edge = self._reach(side, gap, origin)
            is_short = side == RIGHT and size + places[reach] - places[gap] < self._enough
            ends = is_edge and reach == wall and not must_cross and not is_short
            seam = None if ends else self._seam(side, range(reach, max(gap, due - 1), -side), origin, size)
            if not seam:
                runs.append((gap, wall) if side == RIGHT else (wall, gap))
                return ends or (is_edge and may_copy)
            stop, peer, shared = seam
            runs.append((gap, stop) if side == RIGHT else (stop, gap))
            size += (places[stop] - places[gap]) * side
            gap, origin, due, must_cross = peer, peer - side * shared, 0, False
        return False

    def _reach(self, side: int, gap: int, origin: int) -> tuple[int, int, bool]:
        """How far a run may be followed; where it must stop anyway; and whether a sentence does there."""
        plan, positions = self._plan, self._word_positions
        room = plan.longest_run if plan.novelty else _LEAST_RUN + int(self._random.random() * _RUN_SPREAD)
        limit = self._places[origin] + side * room
        if side == RIGHT:
            wall = self._walls.find(1, gap)
            reach = min(wall, positions[limit]) if limit < len(positions) else wall
            return reach, wall, bool(self._index.is_sentence_end[wall])
        wall = self._walls.rfind(1, 0, gap) + 1
        return max(wall, positions[limit - 1] + 1) if limit > 0 else wall, wall, not self._tokens[wall - 1]

    def _seam(self, side: int, stops: range, origin: int, size: int) -> tuple[int, int, int] | None:
        """A seam at one of these gaps: the gap, its peer, and how many tokens the two share."""
        pool = (
            self._shares.most_owed([*self._draft.unlink(), *self._runs, (origin, stops.start)]).pool
            if self._shares
            else ()
        )
        if not (
            seam := self._crossings[side].find(
                stops, origin, self._most, self._random, self._used, pool, size >= self._enough
            )
        ):
            return None
        # The passages may agree further than the seam needs, and that counts as copying too.
        (stop, peer, shared), tokens, behind = seam, self._tokens, -(side == RIGHT)
        while shared < (stop - origin) * side and (
            tokens[stop - side * shared + behind] == tokens[peer - side * shared + behind] != 0
        ):
            shared += 1
        return stop, peer, shared


def _walls(index: IndexedCorpus, sieve: bytes) -> bytes:
    """Per position, 1 where no run may pass: at a boundary or a barred token."""
    return bytes(~allowed_by(index, sieve)[index.corpus.tokens] | (index.corpus.tokens == 0))
