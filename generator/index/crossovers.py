"""Crossovers: the places that share a context, between which a text can jump."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from verseloom.index.suffixes import Ints
from verseloom.index.tables import Tables


class Agreement:
    """How far each suffix agrees with the one ranked before it, read only as far as is asked."""

    def __init__(self, tokens: Ints, positions: Ints) -> None:
        self.tokens, self.positions = tokens, positions
        self._so_far = 0, np.zeros(len(positions) - 1, np.uint8), np.zeros(len(positions), np.uint8)

    def within(self, length: int) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """Two arrays of flags, by rank.

        The first says whether a suffix agrees with the next on `length` tokens, or up to the end of their
        sentences. The second says whether a suffix has that many tokens before its sentence ends.
        """
        read, shared, in_sentence = self._so_far
        for offset in range(read, length):
            column = self.tokens[min(offset, len(self.tokens) - 1) :].take(self.positions, mode="clip")
            column *= in_sentence == offset
            shared = shared + ((shared == offset) & (column[1:] == column[:-1]))
            in_sentence = in_sentence + (column != 0)
            # Replaced whole, so that Ctrl-C or another thread never meets it half done.
            self._so_far = offset + 1, shared, in_sentence
        return shared >= length, in_sentence >= length

    @cached_property
    def differs_before(self) -> NDArray[np.bool_]:
        """By rank: do different tokens come before this suffix and the next?"""
        before = self.tokens.take(self.positions - 1)
        return np.asarray(before[1:] != before[:-1])


class Contexts:
    """Positions grouped by the `length` tokens that start there. A context stops at a sentence's end.

    A group is one slice of the suffix array, so its members, called peers, are never listed. The same
    groups serve both directions: the token before a peer is at `peer - 1`, the one after at `peer + length`.
    """

    def __init__(self, agreement: Agreement, length: int, tables: Tables) -> None:
        self.length, self._agreement = length, agreement
        self.bounds: Ints = tables.get(f"bounds {length}", self._bounds)
        """Group g holds the ranks from bounds[g] up to bounds[g + 1]."""
        self.groups: Ints = tables.get(f"groups {length}", self._groups)
        """The group of each position."""

    def _bounds(self) -> Ints:
        return np.flatnonzero(np.concatenate([[True], ~self._within[0], [True]])).astype(np.int32)

    def _groups(self) -> Ints:
        groups = np.empty_like(self._agreement.positions)
        groups[self._agreement.positions] = self._groups_by_rank
        return groups

    @cached_property
    def _within(self) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        return self._agreement.within(self.length)

    @cached_property
    def _groups_by_rank(self) -> Ints:
        return np.cumsum(np.concatenate([[False], ~self._within[0]]), dtype=np.int32)

    @cached_property
    def forks_left(self) -> NDArray[np.bool_]:
        """Per position: do different tokens come before the context that starts here?"""
        return self._forks(self._agreement.differs_before)

    @cached_property
    def forks_right(self) -> NDArray[np.bool_]:
        """Per position: do different tokens come after the context that starts here?"""
        tokens, positions = self._agreement.tokens, self._agreement.positions
        after = tokens.take(positions + self.length, mode="clip") * self._within[1]
        return self._forks(after[1:] != after[:-1])

    def _forks(self, differs: NDArray[np.bool_]) -> NDArray[np.bool_]:
        forks = np.zeros(len(self.bounds), bool)
        forks[self._groups_by_rank[1:].compress(differs & self._within[0])] = True
        return forks.take(self.groups)
