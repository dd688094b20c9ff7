"""A form's meter, rhyme and end words as one constraint, so that all agree on one reading of each word."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from verseloom.constraints.forms.endings import Ending, Endings
from verseloom.constraints.forms.form import Form
from verseloom.constraints.forms.measures import Hearing, Measure, is_spoken_sign
from verseloom.constraints.hearing import RhymeWith
from verseloom.constraints.protocol import Constraint, Wish
from verseloom.constraints.sound.reading import Reading
from verseloom.constraints.sound.rhyme import carries_rhyme, rhyme_sounds, rhymes
from verseloom.corpora.marks import STOPS
from verseloom.corpora.tokens import BOUNDARY, LINE_BREAK, Token

_NEARBY = 4
"""Unrhymed lines this close together do not end on one word."""
_rhymes = lru_cache(1 << 16)(rhymes)


Written = tuple[Ending, ...]
"""One way to hear the endings of the lines so far."""


class VerseState(NamedTuple):
    line: int
    slots: int
    ways: tuple[Written, ...]
    """Every way to hear the earlier lines."""
    closed: tuple[Written, ...] = ()
    """The same, with this line's ending added. It is empty if the line cannot end here."""
    words: tuple[str, ...] = ()
    """This line's words so far, if it is to hold an inner word."""
    tail: int = 0
    """How many words of this line's tail have been read."""


class Verse(Constraint[VerseState]):
    advice = "use a larger corpus, a looser meter or slant rhyme"

    def __init__(
        self,
        form: Form,
        ear: Hearing,
        endings: Endings,
        fixed: Sequence[str],
        rhymers: Sequence[RhymeWith],
    ) -> None:
        """`fixed` has each line's last word, where the user chose it.

        The last word must meet the `rhymers` in the same reading in which it meets the form.
        """
        self.form = form
        self.ear = ear
        self.endings = endings
        self.fixed = fixed
        self._rhymers = rhymers
        self._has_inner = any(line.inner_word for line in form.lines)
        self._closings = lru_cache(1 << 16)(self._ways_to_close)
        steps: dict[Measure, dict[tuple[int, str], int]] = {}
        self._steps = [steps.setdefault(line.measure, {}) for line in form.lines]

    def start(self) -> VerseState:
        return VerseState(0, self.form.lines[0].measure.starts, ((),))

    def extend(self, state: VerseState, token: Token) -> VerseState | None:
        number, slots, ways, closed, words, _ = state
        word, line = token.word, self.form.lines[number]
        measure = line.measure
        if line.tail and closed and (word or state.tail < len(line.tail)):
            if word and line.tail[state.tail : state.tail + 1] == (word,):
                return state._replace(tail=state.tail + 1)
            if state.tail or token is LINE_BREAK:
                return None
            if token is BOUNDARY or token.text in STOPS:
                return state._replace(closed=()) if slots & ~measure.end else None
        if not word:
            if token is not LINE_BREAK:
                return None if measure.meter and is_spoken_sign(token) else state
            if closed and number + 1 < len(self.form.lines):
                return VerseState(number + 1, self.form.lines[number + 1].measure.starts, closed)
            return None
        reached = self._steps[number].get((slots, word))
        if reached is None:
            reached = self._steps[number][slots, word] = measure.step(slots, self._readings(number, word))
        closed = tuple(dict.fromkeys(self._close(state, word))) if reached & measure.end else ()
        if not closed and not reached & ~measure.end:
            return None
        return VerseState(number, reached, ways, closed, (*words, word) if line.inner_word else ())

    def accepts(self, state: VerseState) -> bool:
        is_last = state.line == len(self.form.lines) - 1
        return is_last and bool(state.closed) and state.tail == len(self.form.lines[-1].tail)

    def wish(self, state: VerseState) -> Wish | None:
        label = self.form.lines[state.line].inner_word
        word = next((past.word for past in state.ways[0] if past.end_word == label), None) if label else None
        return Wish(frozenset([(word,)]), urgent=True) if word and word not in state.words else None

    def word_range(self) -> tuple[int, float]:
        ranges = [line.measure.word_range for line in self.form.lines]
        tails = sum(len(line.tail) for line in self.form.lines)
        return tails + sum(least for least, _ in ranges), tails + sum(most for _, most in ranges)

    def _readings(self, number: int, word: str) -> tuple[Reading, ...]:
        measure = self.form.lines[number].measure
        return measure.usable(self.ear.readings(word)) if self.form.is_heard(number) else ()

    def _close(self, state: VerseState, word: str) -> Iterator[Written]:
        """The ways to hear the poem if its line ends on this word."""
        number, line = state.line, self.form.lines[state.line]
        if self.form.copies[number] is not None:
            yield from state.ways
            return
        for readings, ending in self._closings(number, word):
            for written in state.ways if line.measure.step(state.slots, readings) & line.measure.end else ():
                endings = (*written, ending._replace(held=state.words) if line.inner_word else ending)
                if all(self._goes_with(ending, past) for past in written) and self._hold_inner(endings):
                    yield tuple([each for each in endings if _still_matters(each, number)])

    def _hold_inner(self, endings: Written) -> bool:
        """Does each line that is to hold an end word hold it, so far as that word is known?"""
        return not self._has_inner or all(
            other.word in each.held
            for each in endings
            if (label := self.form.lines[each.number].inner_word)
            for other in endings
            if other.end_word == label
        )

    def _ways_to_close(self, number: int, word: str) -> list[tuple[tuple[Reading, ...], Ending]]:
        """The endings that this word can give a line, each with the readings that give it.

        Those that clash with a word that the user has fixed for a later line are left out.
        """
        line, readings = self.form.lines[number], self._readings(number, word)
        if number == len(self.form.lines) - 1 and not line.tail:
            readings = tuple([way for way in readings if all(rhymer.hears(way) for rhymer in self._rhymers)])
        ways = [(readings, Ending(number, word, None, line.end_word))]
        if line.rhyme:
            ways = [
                ((way,), Ending(number, word, way, line.end_word, line.rhyme, rhyme_sounds(way)))
                for way in readings * carries_rhyme(word)
            ]
        for later, given in enumerate(self.fixed) if not self.fixed[number] else ():
            if given and later > number and self.form.lines[later].rhyme and line.rhyme:
                others = [ending for _, ending in self._closings(later, given)]
                ways = [way for way in ways if any(self._goes_with(other, way[1]) for other in others)]
        return ways

    def _goes_with(self, ending: Ending, past: Ending) -> bool:
        """May both endings stand in one poem?

        Lines with one label must rhyme. Others may share neither word nor sound, unless the user chose both.
        """
        is_given = bool(self.fixed[ending.number] and self.fixed[past.number])
        if not _word_fits(ending.end_word, ending.word, past) and (ending.end_word or not is_given):
            return False
        if ending.reading is None or past.reading is None or (ending.end_word and past.word == ending.word):
            return True
        if past.rhyme != ending.rhyme:
            return is_given or ending.sounds.isdisjoint(past.sounds)
        return (is_given and self.form.is_loose) or _rhymes(ending.reading, past.reading, self.form.rhyme)

    def __str__(self) -> str:
        return f"the form {self.form.name}"


def _still_matters(past: Ending, line: int) -> bool:
    """Can this ending restrict the lines after that one? A free ending restricts only those nearby."""
    return bool(past.reading or past.end_word or past.held) or line - past.number < _NEARBY


def _word_fits(label: str | None, word: str, past: Ending) -> bool:
    """Is the word the same as the past one if the lines share an end word's label, and different if not?"""
    return (past.word == word) == (label is not None and past.end_word == label)
