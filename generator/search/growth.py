"""The moves by which a sentence grows. Each move is a generator of further moves and of finished drafts.

A sentence grows right from its anchor to an end. Then it is read to the constraints from that end,
and grows on to the left until it has a beginning.
"""

from verseloom.corpora.tokens import BOUNDARY, LINE_BREAK, Token
from verseloom.index.suffixes import WIDTH
from verseloom.search.chooser import Chooser, Grows, Runs
from verseloom.search.costs import NEVER
from verseloom.search.draft import Draft, Place
from verseloom.search.joints import NO_FOLLOWER, TEXT_BEGINS, Joints, Move
from verseloom.search.plan import Plan
from verseloom.search.rules import States


class Growth:
    def __init__(self, plan: Plan, chooser: Chooser) -> None:
        index = plan.index
        self.plan = plan
        self.chooser = chooser
        self.joints = Joints(plan, chooser, self._sentence)
        self.rules = plan.rules
        self.walls = plan.sieve.walls
        self.token_of = index.corpus.vocabulary.__getitem__
        self.tokens = index.corpus.tokens.data
        self.places = index.words.places.data
        self.word_positions = index.words.positions.data
        self.words = index.words.suffixes.packed
        self.has_extras = bool(plan.form.lines or plan.edges.opening or plan.rules.has_dictation)
        self.may_copy = not plan.novelty
        last = plan.line_count - 1
        self._blank = Draft(None, b"", plan.rules.start, 0, Place(last, sentence_line=last))

    def begin(self) -> Move:
        return self._sentence(self._blank, NO_FOLLOWER, 0)

    def _sentence(self, draft: Draft, follower: int, follower_origin: int) -> Move:
        for gap, origin, slack, growth in self.chooser.anchors(draft, follower, follower_origin):
            funded = Draft(draft.pieces, draft.words, draft.state, slack, draft.place)
            if growth is Grows.BOTH_WAYS:
                room, kept_back = self.chooser.right_limits()
                yield self._right(funded, range(gap, origin), gap, None, room, kept_back)
            elif self.tokens[gap] == BOUNDARY.id or not (full_stop := self.plan.edges.full_stop):
                yield self._left(funded, gap, origin, None if growth is Grows.LEFT else growth)
            elif stopped := self.joints.put(funded, full_stop):
                yield self._left(stopped, gap, origin)

    def _right(
        self, draft: Draft, due: range, matched: int, runs: "Runs | None", room: int, kept: int
    ) -> Move:
        """Follow a run rightwards, at least through `due`. The text agrees with it from the gap `matched`."""
        tokens, places, start = self.tokens, self.places, due.start
        room += places[start]
        beyond = min(places[matched] + self.plan.run_length - kept, room)
        reach = self.walls.find(1, start)
        if beyond < len(self.word_positions):
            reach = min(reach, self.word_positions[beyond])
        if reach < due.stop:
            return
        ends = self.plan.index.is_sentence_end[reach] and (reach > start or runs)
        if ends and self.chooser.likes_ending(draft, reach):
            yield self._left(draft, reach, reach, (start, reach, runs))
        stops = range(reach, max(due.stop, start + 1) - 1, -1)
        for stop, peer, shared, cost in self.chooser.seams_right(draft, stops, matched, room - places[reach]):
            while stop - shared > matched and tokens[stop - shared - 1] == tokens[peer - shared - 1]:
                shared += 1
            paid = draft.with_slack(draft.slack - cost)
            yield self._right(
                paid, range(peer, peer), peer - shared, (start, stop, runs), room - places[stop], 0
            )

    def _left(self, draft: Draft, gap: int, origin: int, runs: "Runs | None" = None, floor: int = 0) -> Move:
        """Follow a run leftwards from `gap`. While `runs` are left, they say where to go."""
        tokens = self.tokens
        too_far = self.places[origin] - self.plan.run_length - 1
        if runs:
            floor = runs[0]
        elif too_far >= 0 and (last := self.word_positions[too_far]) >= floor:
            floor = last + 1 if last < gap else gap
        reach = self.walls.rfind(1, floor, gap) + 1 or floor
        if draft.state:
            states = self.rules.read(draft.state, map(self.token_of, tokens[reach:gap][::-1]))
            reach = gap + 1 - len(states)
        else:
            states = [()] * (gap + 1 - reach)

        if not runs:
            if self.may_copy and (stops := self.chooser.early_stops(reach, gap)):
                yield from self._seams(draft, states, stops, gap, origin)
            if not tokens[reach - 1]:
                yield self.joints.close(self._take(draft, states, reach, gap), reach, origin)
        elif reach == runs[0]:
            taken, rest = self._take(draft, states, reach, gap), runs[2]
            yield self._left(taken, rest[1], rest[1], rest) if rest else self._junction(taken, reach, origin)
        if self.has_extras:
            yield from self._stops(draft, states, gap, origin, runs)
        if not runs:
            yield from self._seams(draft, states, range(reach, gap), gap, origin)

    def _seams(self, draft: Draft, states: list[States], stops: range, gap: int, origin: int) -> Move:
        for stop, peer, shared, cost in self.chooser.seams_left(draft, states, stops, gap, origin):
            taken = self._take(draft, states, stop, gap, cost)
            yield self._left(taken, peer, self._origin(stop, peer, shared, origin))

    def _stops(self, draft: Draft, states: list[States], gap: int, origin: int, runs: "Runs | None") -> Move:
        """Stop along a run to begin on a wanted word, to set down the user's tokens, or to break a line."""
        chooser, line = self.chooser, draft.place.line
        reach, early = gap + 1 - len(states), self.plan.edges.early_starts[line]
        for stop in range(reach, gap + 1) if early is not None and not runs else ():
            assert early is not None
            if self.tokens[stop - 1] and (cost := early.item(stop)) < NEVER and chooser.affords(draft, cost):
                taken = self._take(draft, states, stop, gap)
                if not line or self.rules.extend(taken.state, LINE_BREAK):
                    yield self.joints.close(taken, NO_FOLLOWER if line else TEXT_BEGINS, 0)
        # A sentence keeps its stop, unless the user's line is to have none.
        keeps_stop = not self.tokens[gap] and reach < gap and not self.token_of(self.tokens[gap - 1]).word
        for stop in range(reach, gap + 1 - keeps_stop) if self.rules.has_dictation and not runs else ():
            if token := self.rules.dictated(states[gap - stop]):
                yield self._set_down(self._take(draft, states, stop, gap), token, stop)
        for stop in range(reach, gap) if draft.place.line else ():
            if chooser.may_break(draft, stop) and self.rules.extend(states[gap - stop], LINE_BREAK):
                yield self._run_on(self._take(draft, states, stop, gap), stop, origin, runs)

    def _junction(self, draft: Draft, gap: int, origin: int) -> Move:
        """Go on from a gap at which no token has been taken yet: along its own run, or a peer's."""
        if not draft.is_broken() or self.plan.pauses.costs[gap] < NEVER:
            # An unwanted word may still lend the marks after it.
            is_wanted = self.chooser.likes_ending(draft, gap)
            floor = 0 if is_wanted else min(self.word_positions[self.places[gap] - 1] + 1, gap)
            yield self._left(draft, gap, origin, None, floor)
        elif self.rules.has_dictation and (token := self.rules.dictated(draft.state)):
            yield self._set_down(draft, token, gap)
        for _, peer, shared, cost in self.chooser.seams_left(
            draft, [draft.state], range(gap, gap + 1), gap, origin
        ):
            yield self._left(
                draft.with_slack(draft.slack - cost), peer, self._origin(gap, peer, shared, origin)
            )

    def _run_on(self, draft: Draft, gap: int, origin: int, runs: "Runs | None") -> Move:
        """Break the line inside a sentence."""
        if self.plan.form.opens_sentence(draft.place.line) or not (broken := self.joints.break_line(draft)):
            return
        if not runs:
            yield self._junction(broken, gap, origin)
        elif self.plan.pauses.costs[gap] < NEVER and gap > runs[0]:
            yield self._left(broken, gap, origin, runs)

    def _set_down(self, draft: Draft, token: Token, gap: int) -> Move:
        """Put in the user's tokens, and go on from where the corpus has their like."""
        if self.chooser.nesting[gap]:
            return
        given, tokens = self._dictation(draft, token)
        stand_ins = list(self.chooser.stand_ins(draft, gap, given, tokens)) if given else []
        if not given or not stand_ins:
            return
        if is_at_edge := self._is_at_edge(given):
            yield self.joints.close(given, NO_FOLLOWER, 0)
        for stand_in in stand_ins:
            if is_at_edge and given.place.line:
                yield self._run_on(given, stand_in, stand_in + 1, None)
            yield self._junction(given, stand_in, stand_in + 1)

    def _dictation(self, draft: Draft, first: Token) -> tuple[Draft | None, list[Token]]:
        """The draft with as many of the user's tokens as come in a row, and those tokens, rightmost first."""
        given, tokens = self.joints.put(draft, first), [first]
        while given:
            further: Draft | None = given
            if self._is_at_edge(given):
                may_run_on = not self.plan.form.opens_sentence(given.place.line)
                further = self.joints.break_line(given) if may_run_on else None
            if not further or not (token := self.rules.dictated(further.state)):
                break
            given = self.joints.put(further, token)
            tokens.append(token)
        return given, tokens

    def _is_at_edge(self, draft: Draft) -> bool:
        """Can a line or the text begin here, or must a sentence?"""
        rules, state = self.rules, draft.state
        if rules.accepts(state) or (draft.place.line and rules.extend(state, LINE_BREAK)):
            return True
        return not rules.dictated(state) and bool(
            (closed := rules.extend(state, BOUNDARY)) and rules.dictated(closed)
        )

    def _take(self, draft: Draft, states: list[States], stop: int, gap: int, cost: int = 0) -> Draft:
        """The draft with the run from `stop` to `gap` before it."""
        words = self.words[self.places[stop] * WIDTH : self.places[gap] * WIDTH] + draft.words
        pieces = ((stop, gap), draft.pieces) if stop < gap else draft.pieces
        return Draft(pieces, words, states[gap - stop], draft.slack - cost, draft.place)

    def _origin(self, stop: int, peer: int, shared: int, origin: int) -> int:
        tokens, most = self.tokens, origin - stop
        while shared < most and tokens[stop + shared] == tokens[peer + shared] != 0:
            shared += 1
        return peer + (shared if shared < most else most)
