"""Crossovers: the places that share a context, between which a text can jump."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from verseloom.index.suffixes import Ints


class Contexts:
    """Positions grouped by the `length` tokens that start there. A context stops at a sentence's end.

    A group is one slice of the suffix array, so its members, called peers, are never listed. The same
    groups serve both directions: the token before a peer is at `peer - 1`, the one after at `peer + length`.
    """

    def __init__(self, tokens: Ints, positions: Ints, length: int) -> None:
        self.length = length
        self._tokens = tokens
        self._positions = positions
        opens_group = np.zeros(len(positions) + 1, bool)
        opens_group[[0, -1]] = True
        in_sentence = np.ones(len(positions), bool)
        for offset in range(length):
            column = tokens[offset:].take(positions, mode="clip") * in_sentence
            opens_group[1:-1] |= column[1:] != column[:-1]
            in_sentence = column != 0
            if not in_sentence.any():
                break
        self.bounds: Ints = np.flatnonzero(opens_group).astype(np.int32)
        """Group g holds the ranks from bounds[g] up to bounds[g + 1]."""
        self._groups_by_rank: Ints = np.cumsum(opens_group[:-1], dtype=np.int32) - 1
        self.groups: Ints = np.empty_like(positions)
        """The group of each position."""
        self.groups[positions] = self._groups_by_rank
        self._whole = in_sentence

    @cached_property
    def forks_left(self) -> NDArray[np.bool_]:
        """Per position: do different tokens come before the context that starts here?"""
        return self._forks(self._tokens[self._positions - 1])

    @cached_property
    def forks_right(self) -> NDArray[np.bool_]:
        """Per position: do different tokens come after the context that starts here?"""
        return self._forks(self._tokens.take(self._positions + self.length, mode="clip") * self._whole)

    def _forks(self, neighbours: Ints) -> NDArray[np.bool_]:
        groups = self._groups_by_rank
        differs = (neighbours[1:] != neighbours[:-1]) & (groups[1:] == groups[:-1])
        forks = np.zeros(len(self.bounds), bool)
        forks[groups[1:][differs]] = True
        return forks[self.groups]
