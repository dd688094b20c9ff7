"""A form's meter, rhyme and end words as one constraint, so that all agree on one reading of each word."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from verseloom.constraints.forms.endings import Ending, Endings
from verseloom.constraints.forms.form import Form
from verseloom.constraints.forms.measures import Hearing, Measure, is_spoken_sign
from verseloom.constraints.hearing import RhymeWith
from verseloom.constraints.protocol import Constraint, Wish
from verseloom.constraints.sound.rhyme import carries_rhyme, rhyme_sounds, rhymes
from verseloom.corpora.tokens import LINE_BREAK, Token

_NEARBY = 4
"""Unrhymed lines this close together do not end on one word."""
_rhymes = lru_cache(1 << 16)(rhymes)


Way = tuple[int, tuple[Ending, ...]]
"""One way to hear what has been read so far: the line's slots, and the endings of the lines."""
VerseState = tuple[int, bool, tuple[Way, ...]]
"""The line being read, whether a word of it has been, and every way to hear the poem."""


class Verse(Constraint[VerseState]):
    advice = "use a larger corpus, a looser meter or slant rhyme"

    def __init__(
        self,
        form: Form,
        ear: Hearing,
        endings: Endings,
        fixed: Sequence[bool],
        rhymers: Sequence[RhymeWith],
    ) -> None:
        """`fixed` lines end on the user's word. `rhymers` must hear the last word as the form does."""
        self.form = form
        self._ear = ear
        self.endings = endings
        self._rhymers = rhymers
        self._fixed = fixed
        self._closings = lru_cache(1 << 16)(self._ways_to_close)
        steps: dict[Measure, dict[tuple[int, str], int]] = {}
        self._steps = [steps.setdefault(line.measure, {}) for line in form.lines]

    def start(self) -> VerseState:
        return len(self.form.lines) - 1, False, ((self.form.lines[-1].measure.ends, ()),)

    def extend(self, state: VerseState, token: Token) -> VerseState | None:
        number, begun, ways = state
        word = token.word
        if not word:
            if token is LINE_BREAK:
                return self._break(state)
            return None if is_spoken_sign(token) and self.form.lines[number].measure.meter else state
        if not begun:
            ways = tuple(
                {found: None for _, endings in ways for found in self._end_line(number, endings, word)}
            )
            return (number, True, ways) if ways else None
        steps = self._steps[number]
        further = []
        for slots, endings in ways:
            reached = steps.get((slots, word))
            if reached is None:
                measure = self.form.lines[number].measure
                reached = steps[slots, word] = measure.back(slots, measure.usable(self._ear.readings(word)))
            if reached:
                further.append((reached, endings))
        if label := self.form.lines[number].inner_word:
            further += [found for way in further if (found := self._hold(number, label, way, word))]
        return (number, True, tuple(further)) if further else None

    def accepts(self, state: VerseState) -> bool:
        return state[0] == 0 and bool(self._whole(0, state[2]))

    def slots(self, state: VerseState) -> int:
        every = 0
        for slots, _ in state[2]:
            every |= slots
        return every

    def wish(self, state: VerseState) -> Wish | None:
        number, begun, ((_, endings), *_) = state
        return None if begun else self.endings.wish(number, endings)

    def word_range(self) -> tuple[int, float]:
        ranges = [line.measure.word_range for line in self.form.lines]
        return sum(least for least, _ in ranges), sum(most for _, most in ranges)

    def _break(self, state: VerseState) -> VerseState | None:
        number, _, ways = state
        if number == 0 or not (whole := self._whole(number, ways)):
            return None
        ends = self.form.lines[number - 1].measure.ends
        return number - 1, False, tuple([(ends, endings) for endings in whole])

    def _whole(self, number: int, ways: tuple[Way, ...]) -> list[tuple[Ending, ...]]:
        line = self.form.lines[number]
        whole = [endings for slots, endings in ways if slots & line.measure.starts]
        return (
            [endings for endings in whole if endings[-1].end_word == line.inner_word]
            if line.inner_word
            else whole
        )

    def _hold(self, number: int, label: str, way: Way, word: str) -> Way | None:
        """The way in which this word is its line's inner word."""
        slots, endings = way
        if endings[-1].end_word == label or not self.endings.can_recur(label, word):
            return None
        return (
            (slots, (*endings, Ending(number, word, None, label)))
            if all(_word_fits(label, word, past) for past in endings)
            else None
        )

    def _end_line(self, number: int, endings: tuple[Ending, ...], word: str) -> Iterator[Way]:
        is_copy = self.form.copies[number] is not None
        for slots, ending in self._closings(number, word):
            if is_copy:
                yield slots, endings
            elif all(self._goes_with(ending, past) for past in endings):
                # Unlabelled endings are forgotten once they are out of earshot.
                kept = [
                    past
                    for past in endings
                    if past.reading or past.end_word or past.number - number < _NEARBY
                ]
                yield slots, (*kept, ending)

    def _ways_to_close(self, number: int, word: str) -> list[tuple[int, Ending]]:
        line, measure = self.form.lines[number], self.form.lines[number].measure
        readings = measure.usable(self._ear.readings(word)) if self.form.is_heard(number) else ()
        if number == len(self.form.lines) - 1:
            readings = tuple([way for way in readings if all(rhymer.hears(way) for rhymer in self._rhymers)])
        if line.rhyme is None:
            ways = [(measure.back(measure.ends, readings), Ending(number, word, None, line.end_word))]
        else:
            ways = [
                (
                    measure.back(measure.ends, (way,)),
                    Ending(number, word, way, line.end_word, line.rhyme, rhyme_sounds(way)),
                )
                for way in readings * carries_rhyme(word)
            ]
        return [(slots, ending) for slots, ending in ways if slots]

    def _goes_with(self, ending: Ending, past: Ending) -> bool:
        """Lines with one label rhyme. Others share neither word nor sound, unless the poet has it so."""
        is_given = self._fixed[ending.number] and self._fixed[past.number]
        if not _word_fits(ending.end_word, ending.word, past) and (ending.end_word or not is_given):
            return False
        if ending.reading is None or past.reading is None or (ending.end_word and past.word == ending.word):
            return True
        if past.rhyme != ending.rhyme:
            return is_given or ending.sounds.isdisjoint(past.sounds)
        return (is_given and self.form.is_loose) or _rhymes(ending.reading, past.reading, self.form.rhyme)

    def __str__(self) -> str:
        return f"the form {self.form.name}"


def _word_fits(label: str | None, word: str, past: Ending) -> bool:
    """Lines end on one word just where the form says so."""
    return (past.word == word) == (label is not None and past.end_word == label)
