"""The smoothings. Each turns the estimate from a shorter context into one for the next longer context.

The shortest estimate of all is uniform, which is what gives an unknown word a probability.
Chen and Goodman (1998), "An empirical study of smoothing techniques for language modeling", gives
every formula here, and names the papers cited.
"""

from abc import ABC, abstractmethod
from functools import lru_cache
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.arrays import Floats, Longs
from verseloom.index.indexed import IndexedCorpus
from verseloom.language.branching import Branching, Followers
from verseloom.language.levels import Level
from verseloom.language.ranges import Ranges

_SMALL_CORPUS_DISCOUNTS = (0.5, 1.0, 1.5)
_LONGEST_ESTIMATED = 12  # Each length costs a pass over the corpus, and longer runs are too few to tell.
Amounts = NDArray[np.number] | float


class Smoothing(ABC):
    """A token's probability is (kept + reserve * shorter) / total.

    `kept` is what remains of its count. The context sets the `reserve` aside, to be shared out as the
    `shorter` context's estimate says. Below, `length` is the context's.
    """

    backs_off: ClassVar[bool] = True
    """It draws on shorter contexts. If not, `shorter` is uniform."""
    continues: ClassVar[bool] = False
    """Below the longest context it uses continuation counts."""

    def __init__(self, index: IndexedCorpus, outcomes: int, k: float) -> None:
        self._index = index
        self.outcomes = outcomes
        self.k = k

    @property
    def floor(self) -> float:
        """The probability of a token where no context is seen. NaN if there is none."""
        return 1 / self.outcomes

    @property
    def branching(self) -> Branching:
        return self._index.derive(Branching)

    def kept(self, counts: Longs, length: int, continued: bool) -> Amounts:
        return counts

    @abstractmethod
    def reserve_and_total(self, after: Followers, length: int, continued: bool) -> tuple[Amounts, Amounts]:
        """For each context."""

    def mix(self, kept: Amounts, reserve: Amounts, total: Amounts, shorter: Floats) -> Floats:
        return np.asarray((kept + reserve * shorter) / total)

    def refine(self, level: Level, shorter: Floats) -> Floats:
        """The probabilities of the level's tokens, given those from contexts one token shorter."""
        length, counts, continued = level.length, level.runs.sizes, self.continues and not level.longest
        if continued:
            repeated = np.flatnonzero(counts > 1)
            counts[repeated] = self.branching.continuations(level.runs.take(repeated), length + 1)
        followers = self.branching.followers(level.contexts, length, continued)
        reserve, total = self.reserve_and_total(followers, length, continued)
        return self.mix(self.kept(counts, length, continued), reserve, total, shorter)

    def unigrams(self, longest: bool) -> Floats:
        """Every outcome's probability with no context, under a smoothing that backs off."""

        def make() -> Floats:
            every = np.arange(self.outcomes)
            everything = Ranges(np.zeros_like(every), np.full_like(every, len(self._index.corpus.tokens)))
            runs = Ranges(*self._index.tokens.suffixes.ranks_of_each(every))
            level = Level(0, longest, every, everything.as_events(), runs.as_events())
            return self.refine(level, np.full(self.outcomes, 1 / self.outcomes))

        return self._index.tables.get(f"{type(self).__name__} unigrams {self.outcomes} {longest}", make)

    def discounts(self, length: int, continued: bool) -> tuple[float, ...]:
        """What to take off a count of 1, 2, and more, for runs of this length."""
        return _discounts(*self.branching.counts_of_counts(min(length, _LONGEST_ESTIMATED), continued))


@lru_cache
def _discounts(*counts_of_counts: int) -> tuple[float, ...]:
    """Chen and Goodman's estimate, from how many runs have a count of 1, 2, 3 and 4.

    >>> _discounts(100, 50, 20, 10), _discounts(100, 50, 20, 0), _discounts(3, 1, 0, 0)
    ((0.5, 1.4, 2.0), (0.5, 1.4, 1.5), (0.5, 1.0, 1.5))
    """
    if not all(counts_of_counts[:3]):
        return _SMALL_CORPUS_DISCOUNTS
    n = dict(enumerate(counts_of_counts, 1))
    y = n[1] / (n[1] + 2 * n[2])
    discounts = tuple(count - (count + 1) * y * n[count + 1] / n[count] for count in (1, 2, 3))
    if not n[4]:  # The formula would take all of a count of 3, and rank it below a count of 1.
        discounts = (*discounts[:2], _SMALL_CORPUS_DISCOUNTS[2])
    return discounts if min(discounts) > 0 else _SMALL_CORPUS_DISCOUNTS


class MaximumLikelihood(Smoothing):
    """count(context + token) / count(context)."""

    backs_off = False

    @property
    def floor(self) -> float:
        return np.nan

    def reserve_and_total(self, after: Followers, length: int, continued: bool) -> tuple[Amounts, Amounts]:
        return 0.0, after.total


class AddK(Smoothing):
    """Lidstone (1920): every outcome is counted k more times. With k = 1 it is Laplace's rule."""

    backs_off = False

    def reserve_and_total(self, after: Followers, length: int, continued: bool) -> tuple[Amounts, Amounts]:
        return self.k * self.outcomes, after.total + self.k * self.outcomes


class Backoff(Smoothing):
    """Katz (1987), with the absolute discount of Ney, Essen and Kneser (1994).

    What is taken off the seen followers goes to the unseen ones alone.
    """

    def kept(self, counts: Longs, length: int, continued: bool) -> Amounts:
        return (counts - self.discounts(length + 1, False)[0]).clip(0)

    def reserve_and_total(self, after: Followers, length: int, continued: bool) -> tuple[Amounts, Amounts]:
        # `seen` is the probability that the shorter context gives to this one's followers.
        if length:
            contexts = Ranges(*np.atleast_1d(after.first_rank, after.first_rank + after.total))
            total, followed = self.branching.shortened(contexts, length).T
            seen = (followed - self.discounts(length, False)[0] * after.different) / total
        else:
            seen = after.different / self.outcomes
        return self.discounts(length + 1, False)[0] * after.different / (1 - seen), after.total

    def mix(self, kept: Amounts, reserve: Amounts, total: Amounts, shorter: Floats) -> Floats:
        return np.asarray(np.where(kept, kept, reserve * shorter) / total)


class Interpolated(Smoothing):
    """Jelinek and Mercer (1980), with one fixed weight: the mean of this context and the shorter estimate."""

    def reserve_and_total(self, after: Followers, length: int, continued: bool) -> tuple[Amounts, Amounts]:
        return after.total, 2 * after.total


class WittenBell(Smoothing):
    """Witten and Bell (1991): the more different followers a context has, the likelier is a new one."""

    def reserve_and_total(self, after: Followers, length: int, continued: bool) -> tuple[Amounts, Amounts]:
        return after.different, after.total + after.different


class KneserNey(Smoothing):
    """Kneser and Ney (1995), interpolated and with the three discounts of Chen and Goodman (1998)."""

    continues = True

    def kept(self, counts: Longs, length: int, continued: bool) -> Amounts:
        discounts: Floats = np.array([0.0, *self.discounts(length + 1, continued)])
        return counts - discounts.take(counts, mode="clip")

    def reserve_and_total(self, after: Followers, length: int, continued: bool) -> tuple[Amounts, Amounts]:
        one, two, more = self.discounts(length + 1, continued)
        return one * after.ones + two * after.twos + more * after.more, after.total


SMOOTHINGS: dict[str, type[Smoothing]] = {
    "none": MaximumLikelihood,
    "add-k": AddK,
    "backoff": Backoff,
    "interpolated": Interpolated,
    "witten-bell": WittenBell,
    "kneser-ney": KneserNey,
}
