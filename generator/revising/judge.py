"""The guide's opinion of some choices, where they would stand in a draft."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from verseloom.corpora.arrays import Floats
from verseloom.corpora.marks import STOPS
from verseloom.corpora.progress import silent
from verseloom.corpora.tokenize import tokenize
from verseloom.corpora.tokens import BOUNDARY, Token
from verseloom.corpora.words import words
from verseloom.guides.blend import with_counts
from verseloom.guides.choice import choose_guide
from verseloom.index.indexed import IndexedCorpus
from verseloom.revising.setting import Setting

_READ_BEFORE, _READ_AFTER = 400, 6
"""The characters that the guide reads before a choice, and the tokens after it."""


class Judge:
    """The request's guide, which has read the draft up to some place."""

    def __init__(self, index: IndexedCorpus, setting: Setting, place: int, guide: object) -> None:
        self._index, request = index, setting.request
        own = choose_guide(guide, index, frozenset(words(setting.text)), request.progress or silent)
        self._guide = with_counts(own, index)
        before = self.tokens(setting.text[max(place - _READ_BEFORE, setting.lines[0].start) : place])
        self._states: Sequence[Any] = self._guide.read([self._guide.start(request.topic or "", ())], [before])

    def tokens(self, text: str) -> list[Token]:
        """The text's tokens, the corpus's own where it has them, with a boundary after each stop."""
        known, tokens = self._index.commonest_spellings, []
        for token in tokenize(text):
            tokens += [known.get(token.word or token.text, token), *[BOUNDARY] * (token.text in STOPS)]
        return tokens

    def of_next(self, tokens: Sequence[Token]) -> Floats:
        """The logarithm of each token's chance of coming next."""
        return np.asarray(self._guide.score(self._states, np.zeros(len(tokens), np.int64), tokens), float)

    def of_ways(self, ways: Sequence[Sequence[Token]], after: str) -> Floats:
        """The logarithm of the chance of each way to go on, followed by the start of the text `after`."""
        following = self.tokens(after[:_READ_BEFORE])[:_READ_AFTER]
        ways = [[*way, *following] for way in ways]
        states, scores = [self._states[0]] * len(ways), np.zeros(len(ways))
        for turn in range(max(map(len, ways), default=0)):
            rows = [row for row, way in enumerate(ways) if turn < len(way)]
            scores[rows] += np.asarray(
                self._guide.score(states, np.array(rows), [ways[row][turn] for row in rows])
            )
            states = [*self._guide.read(states, [way[turn : turn + 1] for way in ways])]
        return scores
