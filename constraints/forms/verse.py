"""A form's meter, rhyme and end words as one constraint, so that all agree on one reading of each word."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from verseloom.constraints.forms.endings import Ending, Endings
from verseloom.constraints.forms.form import Form
from verseloom.constraints.forms.measures import Hearing, Measure, is_spoken_sign
from verseloom.constraints.protocol import Constraint, Wish
from verseloom.constraints.sound.reading import Reading
from verseloom.constraints.sound.rhyme import carries_rhyme, rhyme_sounds, rhymes
from verseloom.corpora.tokens import LINE_BREAK, Token

_NEARBY = 4
"""Unrhymed lines this close together do not end on one word."""
_rhymes = lru_cache(1 << 16)(rhymes)


class Way(NamedTuple):
    """One way to hear what has been read so far."""

    slots: int
    endings: tuple[Ending, ...]


VerseState = tuple[int, bool, tuple[Way, ...]]
"""The line being read, whether a word of it has been, and every way to hear the poem."""


class Verse(Constraint[VerseState]):
    advice = "use a larger corpus, a looser meter or slant rhyme"

    def __init__(
        self, form: Form, ear: Hearing, endings: Endings, hears_last: Callable[[Reading], bool]
    ) -> None:
        self.form = form
        self._ear = ear
        self.endings = endings
        self._hears_last = hears_last
        steps: dict[Measure, dict[tuple[int, str], int]] = {}
        self._steps = [steps.setdefault(line.measure, {}) for line in form.lines]

    def start(self) -> VerseState:
        return len(self.form.lines) - 1, False, (Way(self.form.lines[-1].measure.ends, ()),)

    def extend(self, state: VerseState, token: Token) -> VerseState | None:
        number, begun, ways = state
        word = token.word
        if not word:
            if token is LINE_BREAK:
                return self._break(state)
            return None if self.form.lines[number].measure.meter and is_spoken_sign(token) else state
        if not begun:
            ways = tuple({found: None for way in ways for found in self._end_line(number, way, word)})
            return (number, True, ways) if ways else None
        steps = self._steps[number]
        further = []
        for slots, endings in ways:
            reached = steps.get((slots, word))
            if reached is None:
                measure = self.form.lines[number].measure
                reached = steps[slots, word] = measure.back(slots, measure.usable(self._ear.readings(word)))
            if reached:
                further.append(Way(reached, endings))
        if label := self.form.lines[number].inner_word:
            further += [found for way in further if (found := self._hold(number, label, way, word))]
        return (number, True, tuple(further)) if further else None

    def accepts(self, state: VerseState) -> bool:
        return state[0] == 0 and bool(self._whole(0, state[2]))

    def slots(self, state: VerseState) -> int:
        slots = 0
        for way in state[2]:
            slots |= way.slots
        return slots

    def wish(self, state: VerseState) -> Wish | None:
        number, begun, ways = state
        return None if begun else self.endings.wish(number, ways[0].endings)

    def word_range(self) -> tuple[int, float]:
        ranges = [line.measure.word_range for line in self.form.lines]
        return sum(least for least, _ in ranges), sum(most for _, most in ranges)

    def _break(self, state: VerseState) -> VerseState | None:
        number, _, ways = state
        if number == 0 or not (whole := self._whole(number, ways)):
            return None
        ends = self.form.lines[number - 1].measure.ends
        return number - 1, False, tuple([Way(ends, way.endings) for way in whole])

    def _whole(self, number: int, ways: tuple[Way, ...]) -> list[Way]:
        line = self.form.lines[number]
        whole = [way for way in ways if way.slots & line.measure.starts]
        return (
            [way for way in whole if way.endings[-1].end_word == line.inner_word]
            if line.inner_word
            else whole
        )

    def _hold(self, number: int, label: str, way: Way, word: str) -> Way | None:
        """The way in which this word is its line's inner word."""
        if way.endings[-1].end_word == label or not self.endings.can_recur(label, word):
            return None
        held = Way(way.slots, (*way.endings, Ending(number, word, None, label)))
        return held if _word_fits(label, word, way.endings) else None

    def _end_line(self, number: int, way: Way, word: str) -> Iterator[Way]:
        line = self.form.lines[number]
        readings = line.measure.usable(self._ear.readings(word)) if self.form.is_heard(number) else ()
        if number == len(self.form.lines) - 1:
            readings = tuple(filter(self._hears_last, readings))
        if self.form.copies[number] is not None:
            if slots := line.measure.back(way.slots, readings):
                yield Way(slots, way.endings)
            return
        if not _word_fits(line.end_word, word, way.endings):
            return
        # Unlabelled endings are forgotten once they are out of earshot.
        kept = tuple(
            [past for past in way.endings if past.reading or past.end_word or past.number - number < _NEARBY]
        )
        if line.rhyme is None:
            if slots := line.measure.back(way.slots, readings):
                yield Way(slots, (*kept, Ending(number, word, None, line.end_word)))
            return
        for reading in readings if carries_rhyme(word) else ():
            slots = line.measure.back(way.slots, (reading,))
            if slots and self._sound_fits(line.rhyme, word, reading, way.endings):
                yield Way(
                    slots,
                    (*kept, Ending(number, word, reading, line.end_word, line.rhyme, rhyme_sounds(reading))),
                )

    def _sound_fits(self, label: str, word: str, reading: Reading, endings: tuple[Ending, ...]) -> bool:
        """Lines with one label rhyme, and lines with two do not."""
        sounds = rhyme_sounds(reading)
        for past in endings:
            if past.reading is None or past.word == word:
                continue
            if past.rhyme != label:
                if not sounds.isdisjoint(past.sounds):
                    return False
            elif not _rhymes(reading, past.reading, self.form.rhyme):
                return False
        return True

    def __str__(self) -> str:
        return f"the form {self.form.name}"


def _word_fits(label: str | None, word: str, endings: tuple[Ending, ...]) -> bool:
    """Lines end on one word just where the form says so."""
    return all((past.word == word) == (label is not None and past.end_word == label) for past in endings)
