"""Every n-gram's probability, worked out ahead, for scoring much text.

It gives the very numbers that `Smoothing.refine` does, but costs time and memory to build.
"""

from typing import NamedTuple

import numpy as np

from verseloom.corpora.arrays import Flags, Floats, Longs
from verseloom.corpora.tokens import BOUNDARY
from verseloom.index.indexed import IndexedCorpus
from verseloom.language.branching import Followers
from verseloom.language.grams import Grams, longer_grams
from verseloom.language.smoothing import Smoothing

_MIXER = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio, as in Knuth's multiplicative hashing.


class HashedKeys:
    """Finds numbers among sorted ones. A hash answers most questions, and a binary search the rest.

    >>> places, found = HashedKeys(np.array([3, 8, 21])).find(np.array([21, 4, 3]))
    >>> found.tolist(), (places[found] % 3).tolist()
    ([True, False, True], [2, 0])
    """

    def __init__(self, keys: Longs) -> None:
        self._keys, self._bits = keys, (4 * len(keys)).bit_length()
        slots, places = self._slots(keys), np.arange(len(keys), dtype=np.int32)
        self._places = np.zeros(1 << self._bits, np.int32)
        self._places[slots] = places
        # A slot that several keys fall in holds one of them, and says so by its sign.
        crowded = slots[self._places[slots] != places]
        self._places[crowded] = self._places[crowded] - len(keys)

    def find(self, wanted: Longs) -> tuple[Longs, Flags]:
        """Where each stands, and whether it is there at all. A place may be counted from the end."""
        places = self._places.take(self._slots(wanted)).astype(np.int64)
        found = self._keys.take(places) == wanted
        unsure = np.flatnonzero((places < 0) & ~found)
        places[unsure] = self._keys[:-1].searchsorted(wanted[unsure])
        found[unsure] = self._keys[places[unsure]] == wanted[unsure]
        return places, found

    def _slots(self, keys: Longs) -> Longs:
        return (keys.view(np.uint64) * _MIXER >> np.uint64(64 - self._bits)).view(np.int64)


class _Layer(NamedTuple):
    """The n-grams of one length."""

    keys: HashedKeys
    probabilities: Floats
    backoffs: Floats
    """The reserve and the total of each n-gram that is one shorter, as a context."""


class GramTable:
    def __init__(self, index: IndexedCorpus, order: int, smoothing: Smoothing) -> None:
        self._smoothing, self._order = smoothing, order
        self._unigrams = found = smoothing.unigrams(longest=order == 1)
        self._layers: list[_Layer] = []
        for length, grams in enumerate(longer_grams(index, order, smoothing.continues), 1):
            found, backoffs = self._estimate(grams, length, found)
            self._layers.append(_Layer(HashedKeys(self._keys(grams.contexts, grams.tokens)), found, backoffs))

    def probabilities(self, ids: Longs, lengths: Longs) -> Floats:
        """Each token's probability, for texts that lie end to end and each begin a sentence."""
        # No n-gram reaches over a boundary, so one before each text keeps the texts apart.
        starts = np.cumsum(lengths) - lengths
        ids = np.insert(ids, starts, BOUNDARY.id)
        found = self._unigrams.take(ids)
        places, contexts = np.arange(1, len(ids)), ids[:-1]
        for layer in self._layers:
            grams, seen = layer.keys.find(self._keys(contexts, ids.take(places)))
            reserve, total = layer.backoffs.take(contexts, axis=0).T
            found[places] = reserve * found.take(places) / total
            seen_at = np.flatnonzero(seen)
            places, grams = places.take(seen_at), grams.take(seen_at)
            found[places] = layer.probabilities.take(grams)
            grams += (grams < 0) * len(layer.probabilities)
            going_on = places.searchsorted(len(ids) - 1)
            places, contexts = places[:going_on] + 1, grams[:going_on]
        return np.delete(found, starts + np.arange(len(starts)))

    def _keys(self, contexts: Longs, tokens: Longs) -> Longs:
        return contexts * self._smoothing.outcomes + tokens

    def _estimate(self, grams: Grams, length: int, shorter: Floats) -> tuple[Floats, Floats]:
        """The probabilities and backoffs of a layer, from the probabilities of the one before."""
        smoothing = self._smoothing
        continued = smoothing.continues and length + 1 < self._order
        is_first = np.diff(grams.contexts, prepend=-1) > 0
        followers = Followers.tally(grams.first_ranks[is_first], np.cumsum(is_first) - 1, grams.counts)
        backoffs = np.ones((len(shorter), 2))
        backoffs[grams.contexts[is_first]] = np.column_stack(
            smoothing.reserve_and_total(followers, length, continued)
        )
        reserve, total = backoffs.take(grams.contexts, axis=0).T
        kept = smoothing.kept(grams.counts, length, continued)
        return smoothing.mix(kept, reserve, total, shorter.take(grams.shorter)), backoffs
