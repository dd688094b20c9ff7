"""Chooses rhymes first: which words of a corpus are worth ending a line on."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from verseloom.constraints.forms.form import Form
from verseloom.constraints.forms.measures import Hearing, Measure
from verseloom.constraints.protocol import Wish
from verseloom.constraints.sound.reading import HEAVY, PEAK, Reading
from verseloom.constraints.sound.rhyme import carries_rhyme, rhyme_sounds, rhymes

_AMPLE = 25
"""With this many places in the corpus for each line still to come, a rhyme leaves room to choose."""
_SHARE_KEPT = 0.7
"""Where few rhymes are ample, keep the best, up to this share of all uses."""


class Ending(NamedTuple):
    """The last word of a line that is written, or the inner word that it holds."""

    number: int
    word: str
    reading: Reading | None
    """None unless the line is rhymed."""
    end_word: str | None
    rhyme: str | None = None
    sounds: frozenset[str] = frozenset()


class _Place(NamedTuple):
    """All that tells one line's end from another's."""

    measure: Measure
    words: frozenset[str]


class Endings:
    def __init__(
        self, form: Form, ear: Hearing, uses: Mapping[str, int], last_words: Sequence[frozenset[str]]
    ) -> None:
        """`uses` says how often each word stands before a pause; `last_words`, which may close each line."""
        self._form = form
        self._ear = ear
        self._uses = uses
        self._places = [
            _Place(line.measure, words) for line, words in zip(form.lines, last_words, strict=True)
        ]
        self._opening = lru_cache(None)(self._opening_wish)
        self._answering = lru_cache(1024)(self._answering_wish)
        self._closers = lru_cache(None)(self._closing_readings)
        self._family = lru_cache(None)(self._family_of)
        self._by_sound = lru_cache(None)(self._closers_by_sound)

    def wish(self, number: int, written: tuple[Ending, ...]) -> Wish | None:
        lines, line = self._form.lines, self._form.lines[number]
        if self._form.copies[number] is not None:
            return None
        if line.end_word is not None:
            for past in written:
                if past.end_word == line.end_word:
                    return Wish(frozenset([(past.word,)]), after=0)
        if line.rhyme is not None:
            heard = [
                past.reading for past in written if past.reading and lines[past.number].rhyme == line.rhyme
            ]
            if heard:
                return self._answering(self._places[number], tuple(heard))
        return self._first_wishes[number]

    def can_recur(self, label: str, word: str) -> bool:
        """Is there enough of this word in the corpus to end all the lines with this label?"""
        last = max(number for number, line in enumerate(self._form.lines) if line.end_word == label)
        wish = self._first_wishes[last]
        return wish is None or (word,) in wish.phrases

    def hopeless_line(self) -> int | None:
        """A line that no word of the corpus can close."""
        return next((n for n, wish in enumerate(self._first_wishes) if wish and not wish.phrases), None)

    @cached_property
    def _first_wishes(self) -> list[Wish | None]:
        wishes: list[Wish | None] = []
        for number, line in enumerate(self._form.lines):
            to_come = [
                self._places[other]
                for other, earlier in enumerate(self._form.lines[:number])
                if self._form.copies[other] is None
                and (earlier.end_word == line.end_word if line.end_word else earlier.rhyme == line.rhyme)
            ]
            if to_come and (line.end_word or line.rhyme):
                place = self._places[number]
                wishes.append(self._opening(place, frozenset(to_come), len(to_come), bool(line.end_word)))
            else:
                wishes.append(None)
        return wishes

    def _opening_wish(self, place: _Place, to_come: frozenset[_Place], count: int, same_word: bool) -> Wish:
        """The words that leave enough to answer them in the `count` lines to come."""
        support: dict[str, int] = {}
        for word, readings in self._closers(place).items():
            if not same_word:
                support[word] = max(
                    min(self._support(way, other, count) for other in to_come) for way in readings
                )
            elif all(word in self._closers(other) for other in to_come):
                is_weighty = not readings or not {PEAK, HEAVY}.isdisjoint(readings[0].shape)
                support[word] = max(self._uses[word] * is_weighty, 1)
        ranked = sorted((word for word in support if support[word]), key=lambda word: -support[word])
        wanted = _SHARE_KEPT * sum(self._uses[word] for word in ranked) / count
        kept: list[tuple[str]] = []
        for word in ranked:
            if kept and wanted <= 0 and support[word] < _AMPLE * count:
                break
            kept.append((word,))
            wanted -= self._uses[word]
        return Wish(frozenset(kept), after=0)

    def _support(self, reading: Reading, place: _Place, count: int) -> int:
        """The uses of a reading's rhymes, or 0 if there are not `count` that also rhyme with each other."""
        best = 0
        for sound in rhyme_sounds(reading, self._form.rhyme):
            uses, voices = self._family(place, sound, count + 1)
            if len(voices) > count or sum(rhymes(reading, way, self._form.rhyme) for way in voices) >= count:
                best = max(best, uses)
        return best

    def _family_of(self, place: _Place, sound: str, most: int) -> tuple[int, list[Reading]]:
        """A sound's uses but for its commonest word, and up to `most` readings that all rhyme on it."""
        members = self._by_sound(place).get(sound, [])
        voices: list[Reading] = []
        for _, reading in members:
            if len(voices) < most and all(rhymes(reading, way, self._form.rhyme) for way in voices):
                voices.append(reading)
        return sum(self._uses[word] for word, _ in members[1:]) + 1, voices

    def _answering_wish(self, place: _Place, heard: tuple[Reading, ...]) -> Wish:
        kind = self._form.rhyme
        words = {
            (word,)
            for sound in rhyme_sounds(heard[0], kind)
            for word, reading in self._by_sound(place).get(sound, ())
            if all(rhymes(reading, other, kind) for other in heard)
        }
        return Wish(frozenset(words), after=0)

    def _closing_readings(self, place: _Place) -> dict[str, tuple[Reading, ...]]:
        """The words that can close a line, most used first, with the readings in which they do."""
        measure, closers = place.measure, {}
        needs_sound = measure.meter is not None or any(line.rhyme for line in self._form.lines)
        for word in sorted(place.words, key=lambda word: (-self._uses[word], word)):
            readings = measure.usable(self._ear.readings(word)) if needs_sound else ()
            readings = tuple(reading for reading in readings if measure.back(measure.ends, (reading,)))
            if (readings or not needs_sound) and carries_rhyme(word):
                closers[word] = readings
        return closers

    def _closers_by_sound(self, place: _Place) -> dict[str, list[tuple[str, Reading]]]:
        by_sound = defaultdict(list)
        for word, readings in self._closers(place).items():
            for reading in readings:
                for sound in rhyme_sounds(reading, self._form.rhyme):
                    by_sound[sound].append((word, reading))
        return by_sound
