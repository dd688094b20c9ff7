"""Draws a text token by token, as an n-gram model does, and never backtracks.

Drawing afresh after every failure gives each valid text exactly its share of the model's probability.
"""

from functools import lru_cache
from random import Random

from verseloom.draft import Draft
from verseloom.index.suffixes import pack
from verseloom.search.budget import Budget
from verseloom.search.moves import Move, Moves
from verseloom.search.plan import Plan
from verseloom.search.truncation import likeliest
from verseloom.task import Decoding

_MOST_TOKENS = 5000
"""A sentence that goes round in circles is given up."""
_CONTEXTS_KEPT = 50_000
_Choices = tuple[list[list[int]], list[float]]
"""The positions from which each next token can be taken, and the tokens' weights."""


class Draw:
    def __init__(self, plan: Plan, moves: Moves, random: Random, decoding: Decoding) -> None:
        self._plan, self._moves, self._random, self._decoding = plan, moves, random, decoding
        self._tokens, self._nesting = plan.index.corpus.tokens.data, plan.index.corpus.nesting.data
        self._choices = lru_cache(_CONTEXTS_KEPT)(self._choices_after)

    def text(self, budget: Budget) -> Draft | None:
        """One draw, or None if it breaks a rule.

        All the ways to break its lines grow together. Otherwise a text with more ways would be drawn more
        often.
        """
        layouts, length = [self._moves.blank], self._plan.task.orders[0] - 1
        context: tuple[int, ...] = (0,)
        gap = size = 0
        while layouts and (size := size + 1) < _MOST_TOKENS:
            peers, weights = self._choices(context, self._nesting[gap])
            if not peers:
                break
            chosen = self._random.choices(peers, weights)[0] if len(peers) > 1 else peers[0]
            if not gap or self._tokens[chosen[0]] != self._tokens[gap]:
                gap = self._random.choice(chosen)
            layouts = self._after(layouts, gap)
            if token := self._tokens[gap]:
                context, gap = (*context, token)[-length:] if length else (), gap + 1
            elif whole := [draft for draft in layouts if draft.place.is_whole]:
                return self._random.choice(whole)
            else:
                context, gap, size = (0,), 0, 0
                budget.spend(1)
        return None

    def _after(self, layouts: list[Draft], position: int) -> list[Draft]:
        """The layouts that can take the token at this position, with or without a line break before it."""
        if self._plan.verse:
            layouts = [*layouts, *filter(None, map(self._moves.break_line, layouts))]
            self._random.shuffle(layouts)
        further = [draft for each in layouts if (draft := self._moves.make(each, Move.FOLLOW, position))]
        if not self._plan.sieve.allowed[self._tokens[position]]:
            return []
        return list({draft.states: draft for draft in further}.values()) if len(further) > 1 else further

    def _choices_after(self, context: tuple[int, ...], nesting: int) -> _Choices:
        index, decoding = self._plan.index, self._decoding
        gaps = index.tokens.suffixes.find(pack(context)) + len(context)
        gaps = gaps[(gaps > 0) & (gaps < len(self._tokens))]
        by_token: dict[int, list[int]] = {}
        for gap in gaps[index.corpus.nesting[gaps] == nesting].tolist():
            by_token.setdefault(self._tokens[gap], []).append(gap)
        places = [
            by_token[id_] for id_ in likeliest(index.tokens.following(context), decoding) if id_ in by_token
        ]
        most, power = max(map(len, places), default=1), 1 / (decoding.temperature or 1)
        return places, [(len(each) / most) ** power for each in places]
