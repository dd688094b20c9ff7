"""The chooser that draws a sentence token by token, as an n-gram model does, and never backtracks.

Drawing afresh after every failure gives each valid text exactly its share of the model's probability.
"""

from collections import Counter
from random import Random

from verseloom.index.suffixes import pack
from verseloom.search.chooser import Anchor, Chooser, Runs
from verseloom.search.draft import Draft
from verseloom.search.plan import Plan
from verseloom.search.task import Decoding
from verseloom.search.truncation import likeliest

_MOST_TOKENS = 5000
"""A walk that goes round in circles is given up."""
_CONTEXTS_KEPT = 50_000
_Choices = tuple[list[list[int]], list[float]]
"""The gaps from which each next token can be taken, and the tokens' weights."""


class Walk(Chooser):
    def __init__(self, plan: Plan, random: Random, decoding: Decoding) -> None:
        super().__init__(plan, random)
        self._decoding = decoding
        self._length = plan.task.orders[0] - 1
        self._choices: dict[tuple[tuple[int, ...], int], _Choices] = {}
        self._sentences: dict[int, Runs | None] = {}

    def restart(self) -> None:
        self._sentences.clear()

    def anchors(self, draft: Draft, follower: int, origin: int) -> list[Anchor]:
        # Every way to lay out the lines must meet the same sentences, or those with more ways would gain.
        number = draft.place.sentences
        if number not in self._sentences:
            self._sentences[number] = self._sentence()
        runs = self._sentences[number]
        return [(runs[1], runs[1], 0, runs)] if runs else []

    def _sentence(self) -> "Runs | None":
        tokens, length = self.tokens, self._length
        context: tuple[int, ...] = (0,)
        runs: Runs | None = None
        start = gap = 0
        for _ in range(_MOST_TOKENS):
            key = context, self.nesting[gap]
            peers, weights = self._choices.get(key) or self._choices_after(*key)
            if not peers:
                break
            chosen = self.random.choices(peers, weights)[0] if len(peers) > 1 else peers[0]
            if not gap or tokens[chosen[0]] != tokens[gap]:
                runs = (start, gap, runs) if gap else None
                start = gap = self.random.choice(chosen)
            if not tokens[gap]:
                return (start, gap, runs) if self.plan.index.is_sentence_end[gap] else None
            context = (*context, tokens[gap])[-length:] if length else ()
            gap += 1
        return None

    def _choices_after(self, context: tuple[int, ...], nesting: int) -> _Choices:
        index, decoding = self.plan.index, self._decoding
        gaps = index.tokens.suffixes.find(pack(context)) + len(context)
        gaps = gaps[(gaps > 0) & (gaps < len(self.tokens))]
        by_token: dict[int, list[int]] = {}
        for gap in gaps[index.corpus.nesting[gaps] == nesting].tolist():
            by_token.setdefault(self.tokens[gap], []).append(gap)
        counts = Counter(
            {
                id_: len(by_token[id_])
                for id_ in likeliest(index.tokens.following(context), decoding)
                if id_ in by_token
            }
        )
        most, power = max(counts.values(), default=1), 1 / (decoding.temperature or 1)
        if len(self._choices) > _CONTEXTS_KEPT:
            self._choices.clear()
        choices = [by_token[id_] for id_ in counts], [(count / most) ** power for count in counts.values()]
        self._choices[context, nesting] = choices
        return choices
