"""Writes much guided prose quickly. The walk offers each draft a few sentences, and the guide picks one.

The beam asks the guide about one text, a token at a time. Here it reads whole sentences for many texts at
once, which is where matrix products are cheap.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

import numpy as np

from verseloom.draft import Draft, tokens_of
from verseloom.index.suffixes import WIDTH
from verseloom.scoring.shares import Shares
from verseloom.search.budget import Budget
from verseloom.search.moves import Moves
from verseloom.search.plan import Plan
from verseloom.search.walk import Walk

_OFFERS = 5
_SEAMS, _MOST_PATCHED = 2, 20
"""A sentence with more seams is seldom sound, so up to so many are passed over for ones with fewer."""
_RARITY = 0.5
"""A word gets back so much of its surprise in the corpus, or the blandest sentence would always win."""
_WORST = 0.1
"""The weight of a sentence's worst token beside its mean. A bad seam spoils only a token or two."""
_LENGTH = 0.8
"""The reward for the logarithm of a sentence's length, or short and empty ones would win."""
_USUAL, _PRIOR = -0.5, 4
"""A sentence is scored as if so many words of a usual score came first."""
_MARGIN = 2.0
"""An offer so far behind the best for its text is dropped."""
_STALE, _PHRASE = 3.0, 4
"""The cost of a sentence whose every phrase, of so many words, is in the texts already."""


class _Text(NamedTuple):
    draft: Draft
    state: Any
    """The guide's state after the draft."""
    score: float = 0
    """The score of its last sentence."""

    @property
    def sentence(self) -> bytes:
        return self.draft.place.sentences[-1]


class Sift:
    def __init__(self, plan: Plan, seed: int, budget: Budget) -> None:
        assert plan.task.guide
        self._plan, self._guide, self._budget = plan, plan.task.guide, budget
        random, self._moves = Random(seed), Moves(plan)
        self._shares = Shares(plan.index, plan.task.shares, random) if plan.task.shares else None
        with budget.preparing():
            self._walk = Walk(plan, self._moves, random, self._shares)

    def drafts(self, count: int) -> Iterator[Draft]:
        """At most so many whole drafts, with no sentence in common. One that gets stuck is given up."""
        texts = [_Text(self._moves.blank, self._guide.start(self._plan.task.topic, ()))] * count
        said: set[bytes] = set()
        phrases: set[bytes] = set()
        while texts:
            judged, texts = self._judged(texts), []
            for ways in judged:
                if not (own := [each for each in ways if each.sentence not in said]):
                    continue
                best = max(own, key=lambda text: text.score - _STALE * _share_in(phrases, text.sentence))
                said.add(best.sentence)
                phrases.update(_phrases(best.sentence))
                if not best.draft.place.is_whole:
                    texts.append(best)
                elif not self._shares or self._shares.record(best.draft.unlink()):
                    yield best.draft

    def _offers(self, draft: Draft) -> list[Draft]:
        """The draft with each of a few next sentences, from anywhere: the guide judges how they follow."""
        draft, plain, patched = draft._replace(gap=self._moves.blank.gap), list[Draft](), list[Draft]()
        while len(plain) < _OFFERS and len(patched) < _MOST_PATCHED:
            self._budget.spend(1)
            if not (longer := self._walk.with_sentence(draft)):
                break
            (plain if _seams(longer, draft) <= _SEAMS else patched).append(longer)
        return (plain + sorted(patched, key=lambda longer: _seams(longer, draft)))[:_OFFERS]

    def _judged(self, texts: Sequence[_Text]) -> list[list[_Text]]:
        """For each text, the ways in which it may go on. One that falls behind is not read to its end."""
        index = self._plan.index
        offered = [(owner, offer) for owner, text in enumerate(texts) for offer in self._offers(text.draft)]
        owners = np.array([owner for owner, _ in offered], int)
        states = [texts[owner].state for owner, _ in offered]
        sentences = [tokens_of(offer.unlink(texts[at].draft.pieces), index.corpus) for at, offer in offered]
        lengths = np.array([len(sentence) for sentence in sentences], int)
        totals, worst, words, scores = np.zeros((4, len(offered)))
        is_live = np.ones(len(offered), bool)
        for turn in range(lengths.max(initial=0)):
            if not (rows := np.flatnonzero(is_live & (lengths > turn)).tolist()):
                break
            before, tokens = [states[row] for row in rows], [sentences[row][turn] for row in rows]
            ids = [token.id for token in tokens]
            opinions = np.asarray(self._guide.score(before, np.arange(len(rows)), tokens), float)
            opinions += _RARITY * index.surprise[ids]
            totals[rows] += opinions
            worst[rows] = np.minimum(worst[rows], opinions)
            # Marks are easy to foresee, so counting them would favour sentences that are mostly marks.
            words[rows] += index.is_word[ids]
            scores = (totals + _USUAL * _PRIOR) / (words + _PRIOR) + _WORST * worst
            leads = np.full(len(texts), -np.inf)
            np.maximum.at(leads, owners[is_live], scores[is_live])
            is_live &= scores > leads[owners] - _MARGIN
            for row, state in zip(rows, self._guide.read(before, [[token] for token in tokens]), strict=True):
                states[row] = state
        ways: list[list[_Text]] = [[] for _ in texts]
        scores = scores + _LENGTH * np.log1p(words)
        for row in np.flatnonzero(is_live).tolist():
            ways[owners[row]].append(_Text(offered[row][1], states[row], scores[row]))
        return ways


def _seams(longer: Draft, draft: Draft) -> int:
    """How many seams `longer` has in what it adds to the draft."""
    runs = [piece for piece in longer.unlink(draft.pieces) if isinstance(piece, tuple)]
    return sum(first[1] != second[0] for first, second in pairwise(runs))


def _phrases(sentence: bytes) -> list[bytes]:
    size = _PHRASE * WIDTH
    return [sentence[start : start + size] for start in range(0, max(len(sentence) - size, 0) + 1, WIDTH)]


def _share_in(phrases: set[bytes], sentence: bytes) -> float:
    """The share of the sentence's phrases that are among these."""
    own = _phrases(sentence)
    return sum(phrase in phrases for phrase in own) / len(own)
