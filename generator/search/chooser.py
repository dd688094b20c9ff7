"""What a chooser decides: which of the possible moves are tried, and in what order."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from verseloom.search.draft import Draft, Place
from verseloom.search.plan import Plan
from verseloom.search.rules import States
from verseloom.search.seams import Tier


class Anchor(NamedTuple):
    gap: int
    origin: int
    slack: int
    grows_right: bool = False
    """The tokens from gap to origin are to be completed on the right. Otherwise the sentence ends at gap."""


Seam = tuple[int, int, Tier]
"""The gap at which to leave a run, the peer at which to go on, and the context that they share."""


class Chooser(ABC):
    pays_for_seams = True
    """Does a seam lessen the slack?"""

    def __init__(self, plan: Plan, random: Random) -> None:
        self.plan = plan
        self.random = random
        self.tokens = plan.index.corpus.tokens.data
        self.nesting = plan.index.corpus.nesting.data

    @abstractmethod
    def anchors(self, draft: Draft, follower: int, origin: int) -> Iterator[Anchor]:
        """Where the next sentence may grow from. The one after it begins at the gap `follower`, or -1."""

    @abstractmethod
    def seams_left(
        self, draft: Draft, states: list[States], stops: range, gap: int, origin: int
    ) -> Iterator[Seam]:
        """Ways to leave the run that goes left from `gap`. The state at a stop is `states[gap - stop]`."""

    @abstractmethod
    def seams_right(self, draft: Draft, stops: range, matched_from: int, room: int) -> Iterator[Seam]:
        """Ways to leave a run that goes right, where `room` more words would fit after its first stop."""

    @abstractmethod
    def right_limits(self) -> tuple[int, int]:
        """How many words may follow an anchor, and how many of its run's are kept back for the left."""

    @abstractmethod
    def may_break(self, draft: Draft, gap: int) -> bool:
        """Should a line break be tried here, inside a sentence?"""

    @abstractmethod
    def slack_for_line(self, draft: Draft) -> int:
        """The slack with which the line before is begun."""

    @abstractmethod
    def affords(self, draft: Draft, cost: int) -> bool:
        """Should a move that is allowed but unlovely be tried?"""

    def likes_ending(self, draft: Draft, gap: int) -> bool:
        """Is the word before this gap worth ending a line on?"""
        return True

    def likes_line(self, place: Place, line: bytes) -> bool:
        return True
