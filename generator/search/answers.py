"""The words on which a line's ending lets later lines end."""

from collections.abc import Iterable
from functools import cache, lru_cache

from verseloom.constraints.forms.endings import Ending
from verseloom.constraints.forms.verse import Verse, Written

Words = frozenset[str] | None
"""A set of allowed words, or None if any word will do."""
Needs = tuple[Words, ...]
"""The words on which each of the next few lines may end. Trailing Nones are left off."""
_HORIZON = 12
"""Needs are worked out for up to so many lines ahead."""


class Answers:
    def __init__(self, verse: Verse) -> None:
        self._verse, self._form = verse, verse.form
        self.needs, self.after = lru_cache(1 << 14)(self._needs), cache(self._after)

    def _needs(self, line: int, ways: tuple[Written, ...]) -> Needs:
        """The needs of this line and later ones, if the earlier endings are heard in any of these ways."""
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
        """The needs of the later lines if line `number` ends on this word, whatever others end on."""
        line = self._form.lines[number]
        if self._form.copies[number] is not None:
            return ()
        readings = line.measure.usable(self._verse.ear.readings(word)) if line.rhyme else [None]
        ways = [(Ending(number, word, reading, line.end_word, line.rhyme),) for reading in readings]
        return self.needs(number + 1, tuple(ways))

    def _is_bound(self, line: int) -> bool:
        """Must the line answer earlier ones? A refrain need not, nor the user's word in a loose form."""
        return self._form.copies[line] is None and not (self._verse.fixed[line] and self._form.is_loose)


def both(first: Words, second: Words) -> Words:
    """The words that both allow.

    >>> both(frozenset(["day", "way"]), frozenset(["day"]))
    frozenset({'day'})
    >>> both(None, frozenset(["day"]))
    frozenset({'day'})
    """
    return second if first is None else first if second is None else first & second


def _either(choices: Iterable[Words]) -> Words:
    """The words that any of the choices allows.

    >>> _either([frozenset(["day"]), None]) is None
    True
    """
    found: frozenset[str] = frozenset()
    for words in choices:
        if words is None:
            return None
        found = found | words if found else words
    return found
