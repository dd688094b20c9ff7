"""The n-gram model: counts and neighbours of a context of any length, from one suffix array."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.tokens import BOUNDARY
from verseloom.index.crossovers import Agreement, Contexts
from verseloom.index.suffixes import Ints, SuffixArray, pack
from verseloom.index.tables import Tables, table_property


class TokenIndex:
    """Answers questions about runs of token ids."""

    def __init__(self, tokens: Ints, suffixes: Ints | None = None, tables: Tables | None = None) -> None:
        self.tokens, self.tables = tokens, tables or Tables()
        self.suffixes = SuffixArray(
            tokens, suffixes, self.tables.get("token uses", lambda: np.bincount(tokens))
        )
        self._contexts: dict[int, Contexts] = {}

    def count(self, run: Sequence[int]) -> int:
        return len(self.suffixes.ranks(pack(run)))

    def following(self, context: Sequence[int]) -> dict[int, int]:
        """How often each token comes right after a context."""
        return self._tally(self.suffixes.find(pack(context)) + len(context))

    def contexts(self, length: int) -> Contexts:
        if length not in self._contexts:
            self._contexts[length] = Contexts(self._agreement, length, self.tables)
        return self._contexts[length]

    def crossovers(self, length: int) -> Ints:
        """The positions of the runs of `length` tokens at which sentences both meet and part."""
        meet = self.contexts(length).forks_left
        # Sentences that agree from here to their end never part, so crossing over makes nothing new.
        return np.flatnonzero(meet & self._parts_later(length)).astype(np.int32)

    def has_crossovers(self, length: int) -> bool:
        def make() -> NDArray[np.bool_]:
            # In any real corpus a look at two tokens on each side settles it.
            contexts = self.contexts(length)
            return np.array(
                [(contexts.forks_left & contexts.forks_right).any() or len(self.crossovers(length))], bool
            )

        return bool(self.tables.get(f"has crossovers {length}", make)[0])

    @table_property
    def ranks(self) -> Ints:
        """The rank of each position."""
        ranks = np.empty_like(self.suffixes.positions)
        ranks[self.suffixes.positions] = np.arange(len(ranks), dtype=np.int32)
        return ranks

    @table_property
    def to_sentence_end(self) -> Ints:
        """Per position: how many tokens stand from here up to the next boundary."""
        boundaries = np.flatnonzero(self.tokens == BOUNDARY.id).astype(np.int32)
        ends = np.repeat(boundaries, np.diff(boundaries, prepend=-1))
        return np.subtract(ends, np.arange(len(ends)), dtype=np.int32)

    @cached_property
    def _agreement(self) -> Agreement:
        return Agreement(self.tokens, self.suffixes.positions)

    def _parts_later(self, length: int) -> NDArray[np.bool_]:
        """Per position: do its peers disagree anywhere before their sentences end?"""
        contexts, positions = self.contexts(length), self.suffixes.positions
        # A group is sorted, so all of it agrees just as far as its first and last members do.
        first, last = positions[contexts.bounds[:-1]], positions[contexts.bounds[1:] - 1]
        parts = np.zeros(len(first), bool)
        undecided = np.flatnonzero(first != last)
        first, last = first[undecided], last[undecided]
        while len(undecided):
            differs = self.tokens[first] != self.tokens[last]
            parts[undecided[differs]] = True
            goes_on = ~differs & (self.tokens[first] != BOUNDARY.id)
            undecided, first, last = undecided[goes_on], first[goes_on] + 1, last[goes_on] + 1
        return parts[contexts.groups]

    def _tally(self, positions: Ints) -> dict[int, int]:
        inside = positions[(positions >= 0) & (positions < len(self.tokens))]
        ids, counts = np.unique(self.tokens[inside], return_counts=True)
        return dict(zip(ids.tolist(), counts.tolist(), strict=True))
