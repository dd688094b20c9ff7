"""The words on which a line's ending lets later lines end."""

from collections.abc import Iterable
from functools import cache, lru_cache

from verseloom.constraints.forms.endings import Ending
from verseloom.constraints.forms.verse import Verse, Written

Words = frozenset[str] | None
"""None for any."""
Needs = tuple[Words, ...]
"""For a line and the next few, up to the last that cannot end as it likes."""
_HORIZON = 12
"""In lines."""


class Answers:
    def __init__(self, verse: Verse) -> None:
        self._verse, self._form = verse, verse.form
        self.needs, self.after = lru_cache(1 << 14)(self._needs), cache(self._after)

    def _needs(self, line: int, ways: tuple[Written, ...]) -> Needs:
        """From this line on, after endings that can be heard in any of these ways."""
        needs = [
            _either(self._verse.endings.answers(later, way) for way in ways)
            if self._is_bound(later)
            else None
            for later in range(line, min(line + _HORIZON, len(self._form.lines)))
        ]
        while needs and needs[-1] is None:
            needs.pop()
        return tuple(needs)

    def _after(self, number: int, word: str) -> Needs:
        """What the next lines need for this one ending alone."""
        line = self._form.lines[number]
        if self._form.copies[number] is not None:
            return ()
        readings = line.measure.usable(self._verse.ear.readings(word)) if line.rhyme else [None]
        ways = [(Ending(number, word, reading, line.end_word, line.rhyme),) for reading in readings]
        return self.needs(number + 1, tuple(ways))

    def _is_bound(self, line: int) -> bool:
        """A refrain has had its rhyme, and a loose form takes the user's own last word however it sounds."""
        return self._form.copies[line] is None and not (self._verse.fixed[line] and self._form.is_loose)


def both(first: Words, second: Words) -> Words:
    return second if first is None else first if second is None else first & second


def _either(choices: Iterable[Words]) -> Words:
    found: frozenset[str] = frozenset()
    for words in choices:
        if words is None:
            return None
        found = found | words if found else words
    return found
