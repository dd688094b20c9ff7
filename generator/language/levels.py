"""Matching a batch of tokens against the corpus, with ever longer contexts."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np

from verseloom.corpora.arrays import Longs
from verseloom.corpora.tokens import BOUNDARY
from verseloom.language.ranges import Ranges, RunFinder


@dataclass(frozen=True)
class Level:
    """The tokens of a batch whose context of `length` tokens occurs in the corpus."""

    length: int
    longest: bool
    """The order allows these tokens no longer context, or their text began in mid-sentence and has none."""
    places: Longs
    """Where the tokens stand in the batch."""
    contexts: Ranges
    runs: Ranges
    """Each context with its token."""


def levels(
    finder: RunFinder, context: list[int], ids: Longs, lengths: Longs, order: int | None
) -> Iterator[Level]:
    """The levels, shortest first, of texts that lie end to end in `ids` and each follow `context`."""
    # Links to the previous token let all the texts share one copy of the context.
    shared = len(context)
    ids = np.concatenate([np.array(context, np.int64), ids])
    previous = np.arange(len(ids)) - 1
    previous[shared + (np.cumsum(lengths) - lengths)[lengths > 0]] = shared - 1

    runs = finder.single(ids)  # At each place, the run so far that ends there.
    places = firsts = np.arange(len(ids))
    contexts = finder.everything(len(ids))
    for length in count():
        opens_sentence = (ids[firsts] == BOUNDARY.id) & (length > 0)
        is_longest = (previous[firsts] < 0) & ~opens_sentence | (length + 1 == order)
        goes_on = ~is_longest & ~opens_sentence
        for longest in (False, True):
            chosen = np.flatnonzero((is_longest == longest) & (places >= shared))
            if len(chosen):
                at = places[chosen]
                found = contexts.take(chosen).as_events(), runs.take(at).as_events()
                yield Level(length, longest, at - shared, *found)

        places, firsts = places[goes_on], previous[firsts[goes_on]]
        contexts = runs.take(previous[places])
        seen = contexts.high > contexts.low
        runs.high[places[~seen]] = runs.low[places[~seen]]
        places, firsts, contexts = places[seen], firsts[seen], contexts.take(seen)
        if not len(places):
            return
        runs.put(places, finder.prepend(ids[firsts], runs.take(places)))
