"""The moves by which a draft grows. Every valid text is made of these, and no preference is among them."""

from collections.abc import Hashable, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from verseloom.corpora.marks import STOPS
from verseloom.corpora.tokens import BOUNDARY, LINE_BREAK, Token
from verseloom.draft import Draft, Piece, Pieces, Place, tokens_of
from verseloom.index.suffixes import WIDTH
from verseloom.poem import Poem, text_of
from verseloom.search.plan import Plan


class Move(IntEnum):
    """Each is made at a position of the corpus."""

    FOLLOW = 0
    """Take the token there, which has the draft's context before it."""
    LEAP = 1
    """Take the token there, though the draft's context is not before it."""
    GIVE = 2
    """Set down the user's token, and go on as if it were the token there."""
    STOP = 3
    """End the text on the stop there, though the corpus goes on."""
    CLOSE = 4
    """End the sentence as it stands."""
    BREAK = 5
    """End the line."""


class Step(NamedTuple):
    """A move that was made, kept so that mending can make it again."""

    move: int
    position: int
    tokens: Sequence[Token]
    """The tokens that it added, with any refrain that followed."""


class Moves:
    def __init__(self, plan: Plan) -> None:
        index = plan.index
        self._index, self._corpus = index, index.corpus
        self._form, self._rules, self._novelty = plan.form, plan.rules, plan.novelty
        self._tokens, self._token_of = index.corpus.tokens.data, index.corpus.vocabulary.__getitem__
        self._places, self._words = index.words.places.data, index.words.suffixes.packed
        self._supplied = [index.words.pack(phrase) for each in plan.constraints for phrase in each.supplies()]
        self._nesting = index.corpus.nesting.data
        self.blank = Draft(plan.rules.start)

    def make(self, draft: Draft, move: int, position: int) -> Draft | None:
        """The draft after a move, or None if that breaks a rule."""
        if move == Move.FOLLOW:
            if self._tokens[position]:
                return self.take(draft, (position, position + 1))
            return self.close(draft, position) if self._index.is_sentence_end[position] else None
        if move == Move.BREAK:
            return self.break_line(draft)
        if move == Move.CLOSE:
            return self.close(draft, position)
        if move == Move.LEAP:
            return self.take(draft._replace(depth=0), (position, position + 1))
        if move == Move.GIVE:
            return self._give(draft, self._rules.dictated(draft.states) or BOUNDARY, position)
        stopped = self._give(draft, self._token_of(self._tokens[position]), position)
        closed = stopped and self.close(stopped, position + 1)
        return closed if closed and closed.place.is_whole else None

    def text(self, pieces: list[Piece]) -> str:
        return text_of(pieces, self._corpus, self._form)

    def poem(self, pieces: list[Piece], seed: int) -> Poem:
        return Poem(self.text(pieces), seed, pieces, self._corpus)

    def future(self, draft: Draft) -> Hashable:
        """A key for drafts that can go on in much the same ways. The beam keeps one draft for each key."""
        return draft.words[-3 * WIDTH :], draft.last, draft.states

    def take(self, draft: Draft, *runs: tuple[int, int]) -> Draft | None:
        """The draft with these runs added, or None if that breaks a rule. No run may hold a boundary."""
        first = self._token_of(self._tokens[runs[0][0]])
        if draft.last is LINE_BREAK and first.joins_left and not first.word:
            return None
        pieces, words, places = draft.pieces, draft.words, self._places
        for start, stop in runs:
            pieces = (start, stop), pieces
            words += self._words[places[start] * WIDTH : places[stop] * WIDTH]
        tokens = tokens_of(runs, self._corpus) if draft.states else [self._token_of(self._tokens[stop - 1])]
        # A word may come from within a quotation and bring none of it along.
        nesting = self._nesting[stop] if self._nesting[runs[0][0]] == draft.nesting else draft.nesting
        return self._add(draft, tokens, pieces, words, stop, draft.depth + stop - start, nesting)

    def close(self, draft: Draft, position: int) -> Draft | None:
        """The draft with its sentence ended by the boundary at `position`, or None if that breaks a rule."""
        place, wanted = draft.place, self._form.sentences
        said = draft.words[place.sentence_start :]
        if (
            not said
            or draft.last is LINE_BREAK
            or (states := self._rules.read(draft.states, [BOUNDARY])) is None
        ):
            return None
        if self._is_said(said, place.sentences) and not self._may_recur(said, place):
            return None
        if not self._is_new(draft, said):
            return None
        place = Place(place.line, place.line_start, len(draft.words), place.lines, (*place.sentences, said))
        gap = position % (len(self._tokens) - 1) + 1  # After the last sentence comes the first.
        closed = Draft(states, (BOUNDARY, draft.pieces), draft.words, BOUNDARY, gap, 1, 0, place)
        is_last = len(place.sentences) == wanted
        if (is_last or wanted is None) and (whole := self._whole(closed)):
            return whole
        if is_last:
            return None
        # With no stop, only a line's end can show where a sentence does.
        return self.break_line(closed) if self._form.lines and draft.last.word else closed

    def break_line(self, draft: Draft) -> Draft | None:
        """The draft with its line ended and any refrain that follows, or None if that breaks a rule."""
        line = draft.place.line + 1
        if (draft.last.joins_right and not draft.last.joins_left) or line >= len(self._form.lines):
            return None
        if self._form.opens_sentence(line) and draft.last is not BOUNDARY:
            return None
        if (states := self._rules.read(draft.states, [LINE_BREAK])) is None:
            return None
        if (lines := self._lines(draft)) is None:
            return None
        place = draft.place._replace(line=line, line_start=len(draft.words), lines=lines)
        broken = Draft(
            states,
            (LINE_BREAK, draft.pieces),
            draft.words,
            LINE_BREAK,
            draft.gap,
            draft.depth,
            draft.nesting,
            place,
        )
        copied = self._form.copies[line]
        return broken if copied is None else self._repeat(broken, copied)

    def _give(self, draft: Draft, token: Token, position: int) -> Draft | None:
        """The draft with a token that comes from no run. It goes on from the gap after `position`."""
        if token is BOUNDARY:
            return self.close(draft, 0)
        if not self._rules.allows(token):
            return None
        words = draft.words + (self._index.words.pack([token.word]) if token.word else b"")
        return self._add(draft, [token], (token, draft.pieces), words, position + 1, 1, draft.nesting)

    def _add(
        self,
        draft: Draft,
        tokens: list[Token],
        pieces: Pieces,
        words: bytes,
        gap: int,
        depth: int,
        nesting: int,
    ) -> Draft | None:
        if (states := self._rules.read(draft.states, tokens)) is None:
            return None
        if self._novelty and not self._novelty.passes_growth(words, len(draft.words)):
            return None
        return Draft(states, pieces, words, tokens[-1], gap, depth, nesting, draft.place)

    def _repeat(self, draft: Draft, line: int) -> Draft | None:
        """The draft with an earlier line written again as a refrain, and with the break after it."""
        repeated: Draft | None = draft
        for piece in draft.pieces_of_line(line):
            if repeated is None:
                return None
            repeated = (
                self.take(repeated, piece) if isinstance(piece, tuple) else self._give(repeated, piece, 0)
            )
        if repeated is None or repeated.place.is_whole or repeated.place.line > draft.place.line:
            return repeated
        return self.break_line(repeated)

    def _is_said(self, words: bytes, earlier: tuple[bytes, ...]) -> bool:
        return words in earlier

    def _may_recur(self, words: bytes, place: Place) -> bool:
        """A refrain may come again, and so may the user's words."""
        is_refrain = bool(self._form.lines) and self._form.copies[place.line] is not None
        return is_refrain or any(words in phrase for phrase in self._supplied)

    def _lines(self, draft: Draft) -> tuple[bytes, ...] | None:
        """The words of each finished line, the present one included. None if that one is a copy."""
        place, line = draft.place, draft.words[draft.place.line_start :]
        if not self._form.lines or self._may_recur(line, place):
            return place.lines
        is_new = not self._is_said(line, place.lines) and (
            not self._novelty or self._novelty.passes_line(line)
        )
        return (*place.lines, line) if is_new else None

    def _is_new(self, draft: Draft, sentence: bytes) -> bool:
        """Is the sentence no copy of the corpus? Its parts between inner stops are judged too."""
        if not self._novelty:
            return True
        cuts, size, rest = {0, len(sentence)}, len(sentence), draft.pieces
        while rest and (piece := rest[0]) is not BOUNDARY:
            if isinstance(piece, tuple):
                stop, end = piece
                while (stop := self._index.inner_stops.find(1, stop, end) + 1) > 0:
                    cuts.add(size - (self._places[end] - self._places[stop]) * WIDTH)
                size -= (self._places[end] - self._places[piece[0]]) * WIDTH
            else:
                cuts |= {size} if piece.text in STOPS else set()
                size -= bool(piece.word) * WIDTH
            rest = rest[1]
        parts = [sentence[start:stop] for start, stop in pairwise(sorted(cuts))] if len(cuts) > 2 else []
        return all(map(self._novelty.passes_sentence, [sentence, *parts]))

    def _whole(self, draft: Draft) -> Draft | None:
        """The draft marked as whole, or None if a rule refuses it as a finished text."""
        if not self._rules.accepts(draft.states) or (lines := self._lines(draft)) is None:
            return None
        if self._novelty and not self._novelty.passes_text(draft.words):
            return None
        if self._rules.approvers and not self._rules.approves(self.text(draft.unlink())):
            return None
        return Draft(*draft[:-1], Place(*draft.place[:3], lines, draft.place.sentences, is_whole=True))
