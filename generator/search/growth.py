"""The moves by which a draft grows. Each move is a generator of further moves and of finished drafts.

A sentence grows right from its anchor to an end. Then it is read to the constraints from that end,
and grows on to the left until it has a beginning.
"""

from collections.abc import Iterator
from typing import TypeAlias

from verseloom.corpora.tokens import BOUNDARY, LINE_BREAK
from verseloom.index.suffixes import WIDTH
from verseloom.search.chooser import Chooser
from verseloom.search.draft import Draft, Piece, Place, tokens_of
from verseloom.search.lookahead import MID_LINE_STOP
from verseloom.search.pauses import NEVER
from verseloom.search.plan import Plan
from verseloom.search.rules import States

Move: TypeAlias = "Iterator[Move | Draft]"
Runs: TypeAlias = "tuple[int, int, Runs | None]"
"""What grew to the right of an anchor, rightmost run first."""
_CURT = 8
"""The cost of a sentence of fewer than four words in a longer text."""


class Growth:
    def __init__(self, plan: Plan, chooser: Chooser) -> None:
        index = plan.index
        self.plan = plan
        self.chooser = chooser
        self.rules = plan.rules
        self.novelty = plan.novelty
        self.is_verse = bool(plan.form.lines)
        self.vocabulary = index.corpus.vocabulary
        self.tokens = index.corpus.tokens.data
        self.places = index.words.places.data
        self.word_positions = index.words.positions.data
        self.words = index.words.suffixes.packed
        self.longest_run = plan.run_length
        last = plan.line_count - 1
        self._blank = Draft(None, b"", plan.rules.start, 0, Place(last, sentence_line=last))

    def begin(self) -> Move:
        return self._sentence(self._blank, -1, -1)

    def _sentence(self, draft: Draft, follower: int, follower_origin: int) -> Move:
        for gap, origin, slack, grows_right in self.chooser.anchors(draft, follower, follower_origin):
            funded = draft.with_slack(slack)
            if grows_right:
                room, kept_back = self.chooser.right_limits()
                yield self._right(funded, gap, origin, gap, None, room, kept_back)
            elif self.tokens[gap] == BOUNDARY.id or not self.plan.full_stop:
                yield self._left(funded, gap, origin)
            elif stopped := self._put(funded, self.plan.full_stop):
                yield self._left(stopped, gap, origin)

    def _right(
        self,
        draft: Draft,
        start: int,
        least: int,
        matched_from: int,
        runs: "Runs | None",
        room: int,
        kept_back: int,
    ) -> Move:
        """Follow a run rightwards from `start`, at least to `least`."""
        tokens, places = self.tokens, self.places
        beyond = min(places[matched_from] + self.longest_run - kept_back, places[start] + room)
        reach = self.plan.walls.find(1, start)
        if beyond < len(self.word_positions):
            reach = min(reach, self.word_positions[beyond])
        if reach < least:
            return
        if (
            tokens[reach] == BOUNDARY.id
            and (reach > start or runs)
            and self.chooser.likes_ending(draft, reach)
        ):
            yield self._left(draft, reach, reach, (start, reach, runs))
        stops = range(reach, max(least, start + 1) - 1, -1)
        room += places[start]
        for stop, peer, tier in self.chooser.seams_right(draft, stops, matched_from, room - places[reach]):
            shared = tier.length
            while stop - shared > matched_from and tokens[stop - shared - 1] == tokens[peer - shared - 1]:
                shared += 1
            paid = draft.with_slack(draft.slack - tier.cost) if self.chooser.pays_for_seams else draft
            yield self._right(paid, peer, peer, peer - shared, (start, stop, runs), room - places[stop], 0)

    def _left(self, draft: Draft, gap: int, origin: int, runs: "Runs | None" = None, floor: int = 0) -> Move:
        """Follow a run leftwards from `gap`. While `runs` are left, they say where to go."""
        tokens = self.tokens
        too_far = self.places[origin] - self.longest_run - 1
        if runs:
            floor = runs[0]
        elif too_far >= 0 and self.word_positions[too_far] >= floor:
            floor = min(self.word_positions[too_far] + 1, gap)
        reach = self.plan.walls.rfind(1, floor, gap) + 1 or floor
        if draft.state:
            states = self.rules.read(draft.state, map(self.vocabulary.__getitem__, tokens[reach:gap][::-1]))
            reach = gap + 1 - len(states)
        else:
            states = [()] * (gap + 1 - reach)

        if runs:
            if reach == runs[0]:
                taken, rest = self._take(draft, states, reach, gap), runs[2]
                yield (
                    self._left(taken, rest[1], rest[1], rest)
                    if rest
                    else self._junction(taken, reach, origin)
                )
        else:
            if tokens[reach - 1] == BOUNDARY.id:
                yield self._close(self._take(draft, states, reach, gap), reach, origin)
            if self.plan.opening:
                yield self._close_early(draft, states, reach, gap)
        if self.is_verse and draft.place.line:
            for stop in range(reach, gap):
                if self.chooser.may_break(draft, stop) and self.rules.extend(states[gap - stop], LINE_BREAK):
                    yield self._run_on(self._take(draft, states, stop, gap), stop, origin, runs)
        if not runs:
            for stop, peer, tier in self.chooser.seams_left(draft, states, range(reach, gap), gap, origin):
                cost = tier.cost if self.chooser.pays_for_seams else 0
                taken = self._take(draft, states, stop, gap, cost)
                yield self._left(taken, peer, self._origin(stop, peer, tier.length, origin))

    def _junction(self, draft: Draft, gap: int, origin: int) -> Move:
        """Go on from a gap at which no token has been taken yet: along its own run, or a peer's."""
        if not _is_broken(draft) or self.plan.pauses.costs[gap] < NEVER:
            # An unwanted last word may still lend the marks after it.
            floor = (
                0 if self.chooser.likes_ending(draft, gap) else self.word_positions[self.places[gap] - 1] + 1
            )
            yield self._left(draft, gap, origin, None, min(floor, gap))
        for _, peer, tier in self.chooser.seams_left(draft, [draft.state], range(gap, gap + 1), gap, origin):
            paid = draft.with_slack(draft.slack - tier.cost) if self.chooser.pays_for_seams else draft
            yield self._left(paid, peer, self._origin(gap, peer, tier.length, origin))

    def _run_on(self, draft: Draft, gap: int, origin: int, runs: "Runs | None") -> Move:
        """Break the line inside a sentence."""
        if self.plan.form.opens_sentence(draft.place.line) or not (broken := self._break(draft)):
            return
        if not runs:
            yield self._junction(broken, gap, origin)
        elif self.plan.pauses.costs[gap] < NEVER and gap > runs[0]:
            yield self._left(broken, gap, origin, runs)

    def _close_early(self, draft: Draft, states: list[States], reach: int, gap: int) -> Move:
        """Begin the text on the user's word, in the middle of a source sentence."""
        for stop in range(reach, gap + 1):
            is_opener = self.tokens[stop] in self.plan.openers and not self.chooser.nesting[stop]
            if is_opener and self.tokens[stop - 1] and self.chooser.affords(draft, self.plan.opener_cost):
                yield self._close(self._take(draft, states, stop, gap), -1, -1)

    def _close(self, draft: Draft, gap: int, origin: int) -> Move:
        """Begin the sentence at this gap. At -1, begin the whole text."""
        place, words = draft.place, draft.words
        size = len(words) - place.sentence_end
        if not size or _is_broken(draft) or (state := self.rules.extend(draft.state, BOUNDARY)) is None:
            return
        wanted = self.plan.form.sentences
        is_last = place.sentences + 1 == wanted
        is_whole = (is_last or wanted is None) and self.rules.accepts(state)
        if (is_last or gap < 0) and not is_whole:
            return
        if wanted != 1 and (
            words[:size] in place.said or (size < 4 * WIDTH and not self.chooser.affords(draft, _CURT))
        ):
            return
        if self.novelty and not self.novelty.passes_sentence(words, size):
            return
        said = (*place.said, words[:size])
        place = Place(
            place.line, place.line_end, len(words), place.line, place.sentences + 1, place.lines, said
        )
        closed = Draft((BOUNDARY, draft.pieces), words, state, draft.slack, place)
        if is_whole:
            if whole := self._whole(closed):
                yield whole
        elif not self.is_verse:
            yield self._sentence(closed, gap, origin)
        else:
            if broken := self._break(closed):
                yield self._line(broken, gap, origin)
            if self.plan.index.corpus.punctuated and self.chooser.affords(draft, MID_LINE_STOP):
                yield self._sentence(closed, gap, origin)

    def _line(self, draft: Draft, follower: int, origin: int) -> Move:
        """Go on at the end of a line that ends a sentence."""
        line, form = draft.place.line, self.plan.form
        draft.place = draft.place._replace(sentence_line=line)
        if (copied := form.copies[line]) is None:
            yield self._sentence(draft, follower, origin)
            return
        pieces = draft.unlink()
        breaks = [number for number, piece in enumerate(pieces) if piece is LINE_BREAK] + [len(pieces)]
        repeated: Draft | None = draft
        for piece in reversed(pieces[breaks[copied - line - 1] + 1 : breaks[copied - line]]):
            repeated = repeated and self._put(repeated, piece)
        if not repeated:
            return
        size = len(repeated.words) - len(draft.words)
        if self.novelty and not self.novelty.passes_sentence(repeated.words, size):
            return
        repeated.place = draft.place._replace(
            sentence_end=len(repeated.words), sentences=draft.place.sentences + 1
        )
        if line and (broken := self._break(repeated)):
            yield self._line(broken, -1, -1)
        elif not line and self.rules.accepts(repeated.state) and (whole := self._whole(repeated)):
            yield whole

    def _break(self, draft: Draft) -> Draft | None:
        state = self.rules.extend(draft.state, LINE_BREAK)
        if state is None or (lines := self._lines(draft)) is None:
            return None
        place = draft.place._replace(line=draft.place.line - 1, line_end=len(draft.words), lines=lines)
        return Draft(
            (LINE_BREAK, draft.pieces), draft.words, state, self.chooser.slack_for_line(draft), place
        )

    def _whole(self, draft: Draft) -> Draft | None:
        if self.is_verse:
            if (lines := self._lines(draft)) is None:
                return None
            draft.place = draft.place._replace(lines=lines)
        return draft if not self.novelty or self.novelty.passes_text(draft.words) else None

    def _lines(self, draft: Draft) -> tuple[bytes, ...] | None:
        """The whole lines with the one just written, if it is new."""
        place = draft.place
        if self.plan.form.copies[place.line] is not None:
            return place.lines
        line = draft.words[: len(draft.words) - place.line_end]
        if line in place.lines or not self.chooser.likes_line(place, line):
            return None
        return (*place.lines, line) if not self.novelty or self.novelty.passes_line(line) else None

    def _take(self, draft: Draft, states: list[States], stop: int, gap: int, cost: int = 0) -> Draft:
        """The draft with the run from `stop` to `gap` before it."""
        words = self.words[self.places[stop] * WIDTH : self.places[gap] * WIDTH] + draft.words
        pieces = ((stop, gap), draft.pieces) if stop < gap else draft.pieces
        return Draft(pieces, words, states[gap - stop], draft.slack - cost, draft.place)

    def _put(self, draft: Draft, piece: Piece) -> Draft | None:
        """The draft with a given piece before it, if the constraints agree."""
        tokens = tokens_of([piece], self.tokens, self.vocabulary)
        states = self.rules.read(draft.state, reversed(tokens))
        if len(states) <= len(tokens):
            return None
        words = self.plan.index.words.pack([token.word for token in tokens if token.word]) + draft.words
        return Draft((piece, draft.pieces), words, states[-1], draft.slack, draft.place)

    def _origin(self, stop: int, peer: int, shared: int, origin: int) -> int:
        tokens, most = self.tokens, origin - stop
        while shared < most and tokens[stop + shared] == tokens[peer + shared] != BOUNDARY.id:
            shared += 1
        return peer + min(shared, most)


def _is_broken(draft: Draft) -> bool:
    return draft.pieces is not None and draft.pieces[0] is LINE_BREAK
