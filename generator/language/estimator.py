"""The probabilities that one corpus gives, at one order and under one smoothing."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from verseloom.corpora.arrays import Floats, Longs
from verseloom.corpora.tokens import BOUNDARY
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.suffixes import WIDTH, Ints, pack
from verseloom.language.branching import Followers
from verseloom.language.encoding import UNKNOWN
from verseloom.language.levels import Level, levels
from verseloom.language.ranges import RunFinder
from verseloom.language.smoothing import SMOOTHINGS, Amounts
from verseloom.language.table import GramTable

_CONTEXTS_KEPT = 4096
_WORTH_A_TABLE = 0.04
"""A table is built once the tokens scored pass this share of the corpus's size times the order."""

_Terms = tuple[Ints, Amounts, Amounts, Amounts]
"""A context's followers, and the smoothing's `kept`, `reserve` and `total` for them."""


class Method(NamedTuple):
    order: int | None
    """None if it is unbounded."""
    smoothing: str
    k: float
    outcomes: int


class Estimator:
    """Both methods give NaN where the smoothing has no distribution for a context."""

    kept = 8  # How many an index keeps, since each may hold a table.

    def __init__(self, index: IndexedCorpus, method: Method) -> None:
        self._index, self._order = index, method.order
        self._smoothing = SMOOTHINGS[method.smoothing](index, method.outcomes, method.k)
        self._uniform = np.full(method.outcomes, 1 / method.outcomes)
        self._terms = lru_cache(_CONTEXTS_KEPT)(self._find_terms)
        self._scored = 0
        self._table: GramTable | None = None

    def following(self, context: list[int]) -> Floats:
        """Every outcome's probability after a context that is shorter than the order."""
        if BOUNDARY.id in context[1:]:
            context = context[-1 - context[::-1].index(BOUNDARY.id) :]
        smoothing, packed, size = self._smoothing, pack(context), len(context)
        # Only the sentence's start keeps such a context from being longer.
        is_cut_short = size + 1 != self._order and context[:1] == [BOUNDARY.id]
        if smoothing.backs_off and context:
            shortest, found = 1, smoothing.unigrams(longest=False)
        else:
            shortest, found = size if self._order else 0, np.full(smoothing.outcomes, smoothing.floor)
        for length in range(shortest, size + 1):
            continued = smoothing.continues and (length < size or is_cut_short)
            if not (terms := self._terms(packed[WIDTH * (size - length) :], continued)):
                break
            found = self._refined(terms, found if smoothing.backs_off else self._uniform)
        return found

    def probabilities(self, context: list[int], ids: Longs, lengths: Longs) -> Floats:
        """Each token's probability, for texts that lie end to end in `ids` and each follow `context`."""
        smoothing = self._smoothing
        ids = np.where((ids >= 0) & (ids < smoothing.outcomes), ids, UNKNOWN)
        if context == [BOUNDARY.id] and (table := self._table_for(len(ids))):
            return table.probabilities(ids, lengths)
        found = np.full(len(ids), smoothing.floor)
        for level in levels(self._index.derive(RunFinder), context, ids, lengths, self._order):
            places = level.places
            if not smoothing.backs_off:
                self._use_if_whole(level, found)
            elif level.length:
                found[places] = smoothing.refine(level, found[places])
            else:
                found[places] = smoothing.unigrams(level.longest)[ids[places]]
        return found

    def _table_for(self, tokens: int) -> GramTable | None:
        """The table of all n-grams, built once enough tokens have been scored to pay for it. Else None."""
        self._scored += tokens
        if self._table or not (self._order and self._smoothing.backs_off):
            return self._table
        if self._scored > _WORTH_A_TABLE * len(self._index.corpus.tokens) * self._order:
            self._table = GramTable(self._index, self._order, self._smoothing)
        return self._table

    def _use_if_whole(self, level: Level, found: Floats) -> None:
        """A smoothing that cannot back off uses a token's whole context, or if unbounded the longest seen."""
        opens_sentence = level.contexts.low < self._index.tokens.count([BOUNDARY.id]) * bool(level.length)
        is_whole = opens_sentence | (level.longest or self._order is None)
        if is_whole.any():
            found[level.places[is_whole]] = self._smoothing.refine(level, self._uniform[:1])[is_whole]

    def _refined(self, terms: _Terms, shorter: Floats) -> Floats:
        ids, kept, reserve, total = terms
        found = np.asarray(shorter * (reserve / total))
        found[ids] = self._smoothing.mix(kept, reserve, total, shorter.take(ids))
        return found

    def _find_terms(self, context: bytes, continued: bool) -> _Terms | None:
        """None if the corpus lacks this packed context."""
        smoothing, index, length = self._smoothing, self._index.tokens, len(context) // WIDTH
        if not (found := index.suffixes.ranks(context)):
            return None
        low = max(found.start, 1)
        ranks, counts = smoothing.branching.within(low, found.stop, length + 1, continued)
        # For one context, plain numbers stand in for the arrays, and are many times as fast.
        each = counts.tolist()
        ones, twos = each.count(1), each.count(2)
        followers = Followers(low, sum(each), ones, twos, len(each) - ones - twos)  # type: ignore[arg-type]
        return (
            index.tokens[length:].take(index.suffixes.positions.take(ranks)),
            smoothing.kept(counts, length, continued),
            *smoothing.reserve_and_total(followers, length, continued),
        )
