"""What an erasure and a cento share: each takes its tokens as they stand, so its texts are finitely many."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from random import Random
from typing import TYPE_CHECKING

from verseloom.constraints.protocol import ANY_WORD, ANY_WORDS, NEW_SENTENCE, TEXT_END, Wish
from verseloom.draft import Draft, Piece, positions_by_line
from verseloom.index.suffixes import WIDTH
from verseloom.poem import Poem, Span
from verseloom.search.moves import Moves
from verseloom.search.plan import Plan
from verseloom.search.rules import opening_of

if TYPE_CHECKING:
    from verseloom.scoring.term import Term
    from verseloom.search.offers import Offering

_WILDCARDS = ANY_WORD, ANY_WORDS, NEW_SENTENCE


@dataclass(eq=False)
class Found(Poem):
    """A poem that is printed as its source is, and so is credited by its procedure."""

    credits: list[Span] = field(repr=False)

    @cached_property
    def spans(self) -> list[Span]:
        return self.credits


class Finding(Moves, ABC):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self._plan = plan
        least = [line.measure.word_range[0] for line in plan.form.lines]
        self._most_before = [plan.most_words - sum(least[line:]) for line in range(1, len(least) + 1)]
        """Per line: the most words that the text can have by its end."""
        self._exceptions = 0
        """Counts whole drafts and refused repeats. A branch that met either cannot be marked as barren."""

    @abstractmethod
    def offers(self, random: Random) -> "Offering":
        """What proposes moves to the beam."""

    @abstractmethod
    def terms(self) -> "list[Term]":
        """The terms of the score, in place of those that judge a spliced text."""

    @abstractmethod
    def onward(self, draft: Draft) -> Iterator[Draft | None]:
        """The draft after each move that can be made, or None where that breaks a rule."""

    @abstractmethod
    def prospect(self, draft: Draft) -> tuple[Hashable, int]:
        """A key and a rank. Of two drafts with one key, the lower rank has every ending of the higher."""

    @abstractmethod
    def printed(self, positions: list[int]) -> str:
        """One line as its source prints it."""

    def wishes(self, draft: Draft) -> tuple[Wish, ...]:
        """The draft's wishes for words. A dictated word is one too, since here it has to be found."""
        rules = self._rules
        wishes = [wish for wish in rules.wishes(draft.states) if wish.phrases != TEXT_END]
        if not (rules.insists(draft.states) and (token := rules.dictated(draft.states)) and token.word):
            return tuple(wishes)
        rests = [rest for number, rule in rules.dictators for rest in rule.expects(draft.states[number])]
        phrases = [tuple(takewhile(lambda word: word not in _WILDCARDS, rest)) for rest in rests]
        phrases += [opening_of(self._plan.constraints, draft.place.line), (token.word,)]
        phrase = max([each for each in phrases if each[:1] == (token.word,)], key=len)
        return (*(wish for wish in wishes if wish.after != 0), Wish(frozenset([phrase]), 0))

    def text(self, pieces: list[Piece]) -> str:
        form = self._form
        if form.case != "spelt":
            return super().text(pieces)
        blank_before = [line.opens_stanza and form.gaps for line in form.lines] or [False]
        lines = zip(positions_by_line(pieces), blank_before, strict=True)
        return "\n".join(["\n" * has_blank + self.printed(line) for line, has_blank in lines]).lstrip("\n")

    def _is_too_long(self, draft: Draft) -> bool:
        """Has it used words that the later lines need?"""
        return bool(self._most_before) and len(draft.words) // WIDTH > self._most_before[draft.place.line]

    def _is_said(self, words: bytes, earlier: tuple[bytes, ...]) -> bool:
        self._exceptions += (is_said := words in earlier)
        return is_said

    def sweep(self) -> Iterator[Draft | None]:
        """A whole draft, or None, for each move. A prospect that led to nothing is not tried again."""
        # Each of these judges more of a draft than its prospect holds.
        may_remember = not (self._novelty or self._rules.approvers or any(self._form.copies))
        barren: dict[Hashable, int] = {}
        stack = [(self.blank, self.onward(self.blank), self._exceptions)]
        while stack:
            parent, successors, exceptions = stack[-1]
            draft = next(successors, parent)
            if draft is parent:
                stack.pop()
                if may_remember and self._exceptions == exceptions:
                    prospect, rank = self.prospect(parent)
                    barren[prospect] = min(rank, barren.get(prospect, rank))
            elif draft and draft.place.is_whole:
                self._exceptions += 1
                yield draft
            else:
                if draft:
                    prospect, rank = self.prospect(draft)
                    if rank < barren.get(prospect, rank + 1):
                        stack.append((draft, self.onward(draft), self._exceptions))
                yield None
