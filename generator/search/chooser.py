"""What a chooser decides: which of the possible moves are tried, and in what order."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from enum import Enum, auto
from random import Random
from typing import TypeAlias

from verseloom.corpora.tokens import Token
from verseloom.search.draft import Draft
from verseloom.search.plan import Plan
from verseloom.search.rules import States

Runs: TypeAlias = "tuple[int, int, Runs | None]"
"""Runs that are settled but not yet read to the constraints, rightmost first."""
Anchor: TypeAlias = "tuple[int, int, int, Grows | Runs]"
"""A gap, its origin, the slack to spend, and how it grows; or, where the sentence is settled, its runs."""
Seam = tuple[int, int, int, int]
"""The gap at which to leave a run, the peer to go on at, the tokens they share, and the slack spent."""


class Grows(Enum):
    LEFT = auto()
    """The sentence ends at the anchor's gap."""
    BOTH_WAYS = auto()
    """The tokens from gap to origin must first be completed on the right."""


class Chooser(ABC):
    """By default it lets every line break and sentence stand, and makes no seams."""

    def __init__(self, plan: Plan, random: Random) -> None:
        self.plan = plan
        self.random = random
        self.tokens = plan.index.corpus.tokens.data
        self.nesting = plan.index.corpus.nesting.data

    @abstractmethod
    def anchors(self, draft: Draft, follower: int, origin: int) -> Iterable[Anchor]:
        """Where the next sentence may grow from. The one after it begins at the gap `follower`, or -1."""

    def seams_left(
        self, draft: Draft, states: list[States], stops: range, gap: int, origin: int
    ) -> Iterable[Seam]:
        """Ways to leave the run that goes left from `gap`. The state at a stop is `states[gap - stop]`."""
        return ()

    def early_stops(self, reach: int, gap: int) -> range:
        """Where to try leaving a run before following it as far as it goes. Asked only with novelty off."""
        return range(0)

    def seams_right(self, draft: Draft, stops: range, matched_from: int, room: int) -> Iterable[Seam]:
        """Ways to leave a run that goes right, where `room` more words would fit after its first stop."""
        return ()

    def stand_ins(self, before: Draft, gap: int, after: Draft, tokens: list[Token]) -> Iterable[int]:
        """The gaps to go on from, once the user's tokens (rightmost first) are set down at this gap."""
        return ()

    def right_limits(self) -> tuple[int, int]:
        """How many words may follow an anchor, and how many of its run's are kept back for the left."""
        return int(min(self.plan.most_words, 1 << 30)), 0

    def may_break(self, draft: Draft, gap: int) -> bool:
        """Should a line break be tried here, inside a sentence?"""
        return True

    def slack_for_line(self, draft: Draft) -> int:
        """The slack with which the line before is begun."""
        return draft.slack

    def affords(self, draft: Draft, cost: int) -> bool:
        """Should a move that is allowed but unlovely be tried?"""
        return True

    def likes_sentence(self, draft: Draft) -> bool:
        """Is the sentence long enough to begin here?"""
        return True

    def likes_ending(self, draft: Draft, gap: int) -> bool:
        """Is the word before this gap worth going on with?"""
        return True

    def likes_line(self, line: bytes) -> bool:
        return True
