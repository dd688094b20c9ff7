"""The moves at the edges of sentences and lines, where novelty and repetition are judged."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import TypeAlias

from verseloom.corpora.marks import STOPS
from verseloom.corpora.tokens import BOUNDARY, LINE_BREAK
from verseloom.index.suffixes import WIDTH
from verseloom.search.chooser import Chooser
from verseloom.search.costs import MID_LINE_STOP
from verseloom.search.draft import Draft, Piece, Place, tokens_of
from verseloom.search.novelty import Novelty
from verseloom.search.plan import Plan

Move: TypeAlias = "Iterator[Move | Draft]"
NO_FOLLOWER = -1
"""In place of a gap: the sentence begins at no sentence start of the corpus."""
TEXT_BEGINS = -2
"""The same, and nothing may come before it."""


class Joints:
    def __init__(
        self, plan: Plan, chooser: Chooser, grow_sentence: Callable[[Draft, int, int], Move]
    ) -> None:
        self._plan = plan
        self._form = plan.form
        self._rules = plan.rules
        self._novelty = plan.novelty
        self._chooser = chooser
        self._places = plan.index.words.places.data
        self._inner_stops = plan.index.inner_stops
        self._grow_sentence = grow_sentence

    def close(self, draft: Draft, gap: int, origin: int) -> Move:
        """Begin the sentence at this gap."""
        place, words, wanted = draft.place, draft.words, self._form.sentences
        size = len(words) - place.sentence_end
        if not size or draft.is_broken() or (state := self._rules.extend(draft.state, BOUNDARY)) is None:
            return
        is_last = place.sentences + 1 == wanted
        is_whole = (is_last or wanted is None) and self._rules.accepts(state)
        if (is_last or gap == TEXT_BEGINS) and not is_whole:
            return
        if wanted != 1 and (words[:size] in place.said or not self._chooser.likes_sentence(draft)):
            return
        if self._novelty and not self._is_new(self._novelty, draft, size):
            return
        if wanted != 1:
            said = (*place.said, words[:size])
            place = Place(
                place.line, place.line_end, len(words), place.line, place.sentences + 1, place.lines, said
            )
        closed = Draft((BOUNDARY, draft.pieces), words, state, draft.slack, place)
        if is_whole:
            if whole := self._whole(closed):
                yield whole
        elif not self._form.lines:
            yield self._grow_sentence(closed, gap, origin)
        else:
            if broken := self.break_line(closed):
                yield self._end_line(broken, gap, origin)
            if self._plan.index.corpus.punctuated and self._chooser.affords(draft, MID_LINE_STOP):
                yield self._grow_sentence(closed, gap, origin)

    def break_line(self, draft: Draft) -> Draft | None:
        state = self._rules.extend(draft.state, LINE_BREAK)
        if state is None or (lines := self._lines(draft)) is None:
            return None
        place = draft.place._replace(line=draft.place.line - 1, line_end=len(draft.words), lines=lines)
        return Draft(
            (LINE_BREAK, draft.pieces), draft.words, state, self._chooser.slack_for_line(draft), place
        )

    def put(self, draft: Draft, piece: Piece) -> Draft | None:
        """The draft with a given piece before it, if the constraints agree."""
        index = self._plan.index
        tokens = tokens_of([piece], index.corpus.tokens.data, index.corpus.vocabulary)
        states = self._rules.read(draft.state, reversed(tokens))
        if len(states) <= len(tokens) or not all(map(self._rules.allows, tokens)):
            return None
        words = index.words.pack([token.word for token in tokens if token.word]) + draft.words
        return Draft((piece, draft.pieces), words, states[-1], draft.slack, draft.place)

    def _is_new(self, novelty: Novelty, draft: Draft, size: int) -> bool:
        """A question or a cry inside a sentence, as in speech, is a sentence too."""
        places, cuts, taken, rest = self._places, [0], 0, draft.pieces
        while rest and (piece := rest[0]) is not BOUNDARY:
            if isinstance(piece, tuple):
                stop, end = piece
                while (stop := self._inner_stops.find(1, stop, end) + 1) > 0:
                    cuts.append((taken + places[stop] - places[piece[0]]) * WIDTH)
                taken += places[end] - places[piece[0]]
            else:
                taken += bool(piece.word)
                cuts += [taken * WIDTH] * (piece.text in STOPS)
            rest = rest[1]
        if len(cuts) > 1 and not all(
            novelty.passes_part(draft.words[a:b]) for a, b in pairwise([*cuts, size])
        ):
            return False
        return novelty.passes_sentence(draft.words, size)

    def _end_line(self, draft: Draft, follower: int, origin: int) -> Move:
        """Go on at the end of a line that ends a sentence."""
        line = draft.place.line
        draft = draft.with_place(sentence_line=line)
        if (copied := self._form.copies[line]) is None:
            yield self._grow_sentence(draft, follower, origin)
        elif not (repeated := self._repeat(draft, copied - line)):
            return
        elif line and (broken := self.break_line(repeated)):
            yield self._end_line(broken, NO_FOLLOWER, 0)
        elif not line and self._rules.accepts(repeated.state) and (whole := self._whole(repeated)):
            yield whole

    def _repeat(self, draft: Draft, distance: int) -> Draft | None:
        """The draft with a refrain from so many lines further down."""
        pieces = draft.unlink()
        breaks = [number for number, piece in enumerate(pieces) if piece is LINE_BREAK] + [len(pieces)]
        refrain = pieces[breaks[distance - 1] + 1 : breaks[distance]]
        repeated = draft
        for piece in reversed(refrain):
            if not (longer := self.put(repeated, piece)):
                return None
            repeated = longer
        words, sentences = repeated.words, draft.place.sentences + refrain.count(BOUNDARY)
        repeated = repeated.with_place(sentence_end=len(words), sentences=sentences)
        is_new = not self._novelty or self._novelty.passes_sentence(words, len(words) - len(draft.words))
        return (
            repeated if is_new and (draft.place.line or self._form.sentences in (None, sentences)) else None
        )

    def _whole(self, draft: Draft) -> Draft | None:
        """The finished draft, if its first line and the whole text are new."""
        if self._form.lines:
            if (lines := self._lines(draft)) is None:
                return None
            draft = draft.with_place(lines=lines)
        return draft if not self._novelty or self._novelty.passes_text(draft.words) else None

    def _lines(self, draft: Draft) -> tuple[bytes, ...] | None:
        """The whole lines with the one just written, if it is new."""
        place, novelty = draft.place, self._novelty
        line = draft.words[: len(draft.words) - place.line_end]
        if self._form.copies[place.line] is not None or any(line in run for run in self._plan.supplied_runs):
            # The user's words, like a refrain, may come again.
            return place.lines
        if line in place.lines or not self._chooser.likes_line(line):
            return None
        return (*place.lines, line) if not novelty or novelty.passes_line(line) else None
