"""Finds one seam quickly, for a walk."""

from bisect import bisect_left
from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from verseloom.index.indexed import IndexedCorpus
from verseloom.scoring.seams import Judge

LEFT, RIGHT = -1, 1
_PROBES = 6
"""At most so many peers are tried at each gap."""
_STRIDE = 1_000_000_007
"""A prime beyond any length, so that stepping by it meets no peer twice."""
_NEAR = 7
"""In tokens: about as far as a run goes after a seam."""
_FAR = 0.8
"""The cost of a run that will need another seam."""
_RARITY = 0.5
"""The reward for each nat by which a run's words are rarer than usual."""
_USED = 1.0
"""The cost of drawing on a source sentence again. Without it, a few easy ones would fill a batch."""


class Crossings:
    """The seams by which a text can grow to one side."""

    def __init__(self, index: IndexedCorpus, orders: range, side: int, walls: bytes) -> None:
        self._side, self._walls = side, walls
        self._tokens, self._nesting = index.corpus.tokens.data, index.corpus.nesting.data
        self._ranked, self._to_end = index.tokens.suffixes.positions.data, index.tokens.to_sentence_end.data
        # At a fixed order every seam of the n-gram model is as good as another.
        self._judge = index.derive(Judge) if len(orders) > 1 else None
        contexts = [index.tokens.contexts(order - 1) for order in reversed(orders)]
        self._tiers = [(each.length, each.groups.data, each.bounds.data) for each in contexts]
        self._longest = index.tables.get(
            f"forks {orders} {side}", lambda: _longest_forks(index, orders, side)
        ).data

    def find(
        self,
        stops: range,
        origin: int,
        most: float,
        random: Random,
        used: set[int],
        pool: Sequence[int],
        would_end: bool,
    ) -> tuple[int, int, int] | None:
        """A gap at which to leave a run, a peer to go on at, and how many tokens they share.

        It is the first that costs at most `most`, on the longest context. The text agrees with the run from
        `origin`. `used` has the ends of source sentences to avoid, and `pool` ranks to prefer. If the
        sentence `would_end`, a peer near its sentence's edge is better, as that spares further seams.
        """
        # This is the walk's inner loop, so it is kept in one function, on local names.
        tokens, nesting, ranked, to_end = self._tokens, self._nesting, self._ranked, self._to_end
        side, judge, longest = self._side, self._judge, self._longest
        ahead = -(side == LEFT)
        for length, groups, bounds in self._tiers:
            back = length * (side == RIGHT)
            for stop in stops if not judge or judge.least(length) <= most else ():
                if longest[stop] <= length or (stop - origin) * side < length:
                    continue
                group = groups[stop - back]
                ranks: Sequence[int] = range(bounds[group], bounds[group + 1])
                if pool:
                    ranks = pool[bisect_left(pool, ranks[0]) : bisect_left(pool, ranks[-1] + 1)] or ranks
                count, own = len(ranks), tokens[stop + ahead]
                if not length and not (own and tokens[stop - 1 - ahead]):
                    continue  # With no context to hold them together, a stop would lose its boundary.
                at = int(random.random() * count)
                for probe in range(count if count < _PROBES else _PROBES):
                    peer = ranked[ranks[(at := (at + _STRIDE) % count)]] + back
                    token = tokens[peer + ahead]
                    if (
                        token == own
                        or nesting[peer] != nesting[stop]
                        or (self._walls[peer + ahead] and (token or not length))
                    ):
                        continue
                    is_far = (
                        would_end
                        and self._walls.find(1, peer + ahead * _NEAR, peer + (ahead + 1) * _NEAR) < 0
                    )
                    if not judge:
                        if is_far and probe < _PROBES // 2 < count:
                            continue
                        return stop, peer, length
                    end, shift = peer + to_end[peer], length - back
                    spare = (
                        most
                        - _USED * (end in used)
                        - _FAR * is_far
                        + _RARITY * judge.richness(peer + ahead * _NEAR, _NEAR)
                    )
                    # A seam back into the same source sentence would only repeat or skip its words.
                    if end != stop + to_end[stop] and judge.passes(stop + shift, peer + shift, length, spare):
                        return stop, peer, length
        return None


def _longest_forks(index: IndexedCorpus, orders: range, side: int) -> NDArray[np.uint8]:
    """Per gap, the highest order at which some peer goes on in another way, or 0."""
    room, found = index.tokens.to_sentence_end, np.zeros(len(index.corpus.tokens), np.uint8)
    for order in orders:
        contexts, length = index.tokens.contexts(order - 1), order - 1
        if side == RIGHT:
            found[length:][(contexts.forks_right & (room >= length))[: max(len(found) - length, 0)]] = order
        else:
            found[contexts.forks_left & (room > length)] = order
    return found
