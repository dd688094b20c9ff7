"""The words of a corpus that can close a line, sorted by their sounds."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from verseloom.constraints.forms.measures import Hearing, Measure
from verseloom.constraints.sound.reading import Reading, has_stress
from verseloom.constraints.sound.rhyme import carries_rhyme, rhyme_sounds, rhymes


class LineEnd(NamedTuple):
    """All that decides which words can close a line. Lines with equal ones share their tables."""

    measure: Measure
    words: frozenset[str]
    ear: Hearing | None
    """None if its sound does not matter."""


Family = list[tuple[str, Reading]]
"""The words that rhyme on one sound, the most used first, each with its reading."""
ToCome = frozenset[tuple[LineEnd, int]]
"""Each kind of line that is still to answer an ending, and how many there are of it."""


class RhymeBook:
    def __init__(self, uses: Mapping[str, int], kind: str) -> None:
        """`uses` says how often each word stands before a pause."""
        self._uses = uses
        self._kind = kind
        self.opening = lru_cache(256)(self._opening)
        self.answering = lru_cache(1024)(self._answering)
        self._closers = lru_cache(256)(self._closing_readings)
        self._by_sound = lru_cache(256)(self._closers_by_sound)
        self._family = lru_cache(1 << 16)(self._family_of)

    def _opening(self, end: LineEnd, to_come: ToCome, same_word: bool) -> dict[str, float]:
        """The words that can close a line and be answered by all the lines to come.

        With each comes the number of places in the corpus for each of those lines.
        """
        count = sum(lines for _, lines in to_come)
        support: dict[str, int] = {}
        if same_word:
            closers = self._closers(end)
            closing_all = set.intersection(*(set(self._closers(other)) for other, _ in to_come))
            for word in closers.keys() & closing_all:
                is_stressed = not closers[word] or has_stress(closers[word][0].shape)
                support[word] = max(self._uses[word] * is_stressed, 1)
        else:
            sounds = min((self._by_sound(other) for other, _ in to_come), key=len).keys()
            by_sound, kinds = self._by_sound(end), [(other, lines, other == end) for other, lines in to_come]
            for sound in filter(by_sound.__contains__, sounds):
                for word, reading in by_sound[sound]:
                    uses = min([self._support(reading, sound, *kind) for kind in kinds])
                    support[word] = max(support.get(word, 0), uses)
        return {word: places / count for word, places in support.items() if places}

    def _answering(self, end: LineEnd, heard: tuple[Reading, ...]) -> frozenset[str]:
        """The words that rhyme with all of these."""
        return frozenset(
            word
            for sound in rhyme_sounds(heard[0], self._kind)
            for word, reading in self._by_sound(end).get(sound, ())
            if all(rhymes(reading, other, self._kind) for other in heard)
        )

    def _support(self, reading: Reading, sound: str, end: LineEnd, count: int, is_own: bool) -> int:
        """The uses of a reading's rhymes, or 0 if there are not `count` that also rhyme with each other."""
        uses, rhyming = self._family(end, sound, count + 1)
        if len(rhyming) > count or (is_own and self._kind == "perfect"):
            # In a line of the same kind, the reading itself is in that list, or is identical to one that is.
            return uses * (len(rhyming) > count)
        return uses * (sum(rhymes(reading, way, self._kind) for way in rhyming) >= count)

    def _family_of(self, end: LineEnd, sound: str, most: int) -> tuple[int, list[Reading]]:
        """The uses of a sound's words, and up to `most` of their readings that all rhyme with each other.

        The commonest word counts for only one use.
        """
        members = self._by_sound(end).get(sound, [])
        rhyming: list[Reading] = []
        for _, reading in members:
            if len(rhyming) < most and all(rhymes(reading, way, self._kind) for way in rhyming):
                rhyming.append(reading)
        return sum(self._uses[word] for word, _ in members[1:]) + 1, rhyming

    def _closing_readings(self, end: LineEnd) -> dict[str, tuple[Reading, ...]]:
        """The words that can close a line, most used first, with the readings in which they do."""
        measure, ear, closers = end.measure, end.ear, {}
        for word in sorted(end.words, key=lambda word: (-self._uses[word], word)):
            readings = measure.usable(ear.readings(word)) if ear else ()
            readings = tuple([reading for reading in readings if measure.can_end(reading)])
            if (readings or not ear) and carries_rhyme(word):
                closers[word] = readings
        return closers

    def _closers_by_sound(self, end: LineEnd) -> Mapping[str, Family]:
        by_sound = defaultdict(list)
        for word, readings in self._closing_readings(end).items():
            for reading in readings:
                for sound in rhyme_sounds(reading, self._kind):
                    by_sound[sound].append((word, reading))
        return by_sound
