"""A measure as a table of steps, so that many tokens can be tried against it at once."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from verseloom.constraints.forms.measures import Hearing, Measure, is_spoken_sign
from verseloom.constraints.sound.reading import Reading
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.sounds import scanning_alike
from verseloom.search.sieve import allowed_by

DEAD = 0
"""The state from which no line can be finished."""
MARK, BARRED = 0, 1
"""The kinds of token that are not usable words."""


class Steps:
    """A state stands for all the sets of slots that behave alike. A word always leads to a lower state."""

    def __init__(
        self,
        index: IndexedCorpus,
        measure: Measure,
        ear: Hearing | None,
        allowed: NDArray[np.bool_],
        given: frozenset[str],
    ) -> None:
        self.kind, kinds = _word_kinds(index, measure, ear, allowed, given)
        """Per token id: its column in `table`."""
        numbers, left = {(False, (DEAD,) * len(kinds)): DEAD}, {DEAD: np.inf}

        nowhere = np.zeros(len(kinds), object)

        @cache
        def onward(slot: int) -> NDArray[np.object_]:
            """For each kind of word, the slots that it reaches from this one."""
            return np.array([measure.step(slot, readings) for readings in kinds], object)

        @cache
        def visit(slots: int) -> int:
            reached = np.bitwise_or.reduce([nowhere, *(onward(bit) for bit in _bits(slots))]).tolist()
            states = {each: visit(each) if slots else DEAD for each in dict.fromkeys(reached)}
            targets = tuple(map(states.__getitem__, reached))
            state = numbers.setdefault((bool(slots & measure.end), targets), len(numbers))
            left.setdefault(state, measure.left(slots))
            return state

        # An anchor may be any number of words away, or at most so many.
        for slot in range(measure.slots * (not measure.meter)):
            visit(1 << slot)
            visit(measure.end - (1 << slot))
        visit(measure.starts)
        self.state_of = visit
        self.table = np.array([[state, DEAD, *targets] for (_, targets), state in numbers.items()])
        """By state and kind: the state that such a token leads to."""
        self.is_whole = np.array([is_whole for is_whole, _ in numbers])
        self.left = np.array(list(left.values()))
        """Per state: the fewest syllables, or else words, that would make the line whole."""
        heights = np.zeros(len(numbers), int)
        for state, targets in enumerate(self.table[1:, BARRED + 1 :], 1):
            heights[state] = heights[targets].max(initial=0) + 1
        self.layers = [np.flatnonzero(heights == height) for height in range(1, heights.max() + 1)]
        """The states, in such an order that a word leads from each only to an earlier layer."""


def _bits(slots: int) -> list[int]:
    """Each set bit by itself.

    >>> _bits(0b1010)
    [2, 8]
    """
    return [1 << slot for slot in range(slots.bit_length()) if slots >> slot & 1]


def _word_kinds(
    index: IndexedCorpus,
    measure: Measure,
    ear: Hearing | None,
    allowed: NDArray[np.bool_],
    given: frozenset[str],
) -> tuple[NDArray[np.int64], list[tuple[Reading, ...]]]:
    """Sort tokens by what the measure hears in them: each token's kind, and each kind of word's readings."""
    kinds: dict[frozenset[str], tuple[int, tuple[Reading, ...]]] = {}
    # The user's words may have shapes that no word of the corpus has.
    for readings in [measure.usable(ear.readings(word)) for word in sorted(given)] if ear else ():
        kinds.setdefault(frozenset([way.shape for way in readings]), (len(kinds) + BARRED + 1, readings))
    vocabulary = index.corpus.vocabulary
    alike = index.derive(scanning_alike, ear) if ear else np.zeros(len(allowed), np.int32)
    kind_of, of_first = np.full(len(allowed), BARRED), np.zeros(len(allowed), np.int64)
    is_word = allowed & index.is_word
    for first in dict.fromkeys(alike[is_word].tolist()):
        readings = measure.usable(ear.readings(vocabulary[first].word)) if ear else ()
        shapes = frozenset([reading.shape for reading in readings])
        of_first[first] = kinds.setdefault(shapes, (len(kinds) + BARRED + 1, readings))[0]
    kind_of[is_word] = of_first[alike[is_word]]
    for id_ in np.flatnonzero(allowed & ~index.is_word).tolist():
        kind_of[id_] = BARRED if ear and is_spoken_sign(vocabulary[id_]) else MARK
    return kind_of, [readings for _, readings in kinds.values()]


def steps_of(index: IndexedCorpus, measure: Measure, ear: Hearing | None, sieve: bytes) -> Steps:
    """For `IndexedCorpus.derive`, where the user sets down no words."""
    return Steps(index, measure, ear, allowed_by(index, sieve), frozenset())
