"""Which syllables may fill each position of a line, at each strictness.

A line is read from the right, and each syllable leaves a note for the one on its left.
Each strictness is a function of a position, a syllable's shape letter and the note from the right. It returns
the note for the left, which may be empty, or None if the syllable does not fit.
"""

from verseloom.constraints.sound.reading import CLITIC, FREE, HEAVY, LIGHT, PEAK, SLACK, SPARE

BEAT = "1"
FIRM = "F"
"""A beat that no light word can carry, because the weak syllables around it outnumber it."""
INVERTED = "I"
"""A beat that has changed places with the weak syllable before it."""
LAST = "L"
"""The last beat of a loose line, which no article can carry."""
OFF = "0"
"""A weak position just before a beat."""
DIP = "d"
"""A weak position with no beat after it."""
TRAIL = "t"
"""A weak position at the line's end. It belongs to the word on the last beat, which carries the rhyme."""
SLURRED = "s"
"""An article that runs into the next word and takes no position of its own: "th' expense"."""
PREFIX = "p"
"""The weak first syllable of the word that such an article runs into."""
HOST = "h"
"""A light word that such an article runs into from the other side: "to th' course"."""
ANY = "x"

_STRONG = "a stress follows"
_LEANS = "a heavy word follows off the beat"
_SHIFTED = "a stress follows off the beat"

_CAN_BEAT = PEAK + HEAVY + FREE + SPARE + LIGHT
_LOOSE_LETTERS = {
    BEAT: _CAN_BEAT + CLITIC,
    FIRM: _CAN_BEAT,
    LAST: _CAN_BEAT,
    INVERTED: PEAK + HEAVY,
    TRAIL: SLACK + SPARE + FREE,
    SLURRED: CLITIC,
    PREFIX: SLACK,
    HOST: LIGHT,
}


def strict(position: str, letter: str, right: str) -> str | None:
    """As `normal`, but every heavy word is on a beat."""
    if letter == HEAVY and position in (OFF, DIP):
        return None
    return None if normal(position, letter, "") is None else ""


def normal(position: str, letter: str, right: str) -> str | None:
    """Stress and beat agree, except that a heavy word may give way to a stress beside it."""
    if position == ANY:
        return ""
    if position in (BEAT, FIRM, INVERTED):
        if letter in (PEAK, HEAVY):
            return _STRONG
        if right == _LEANS:
            fits = letter in (FREE, SPARE) and position != FIRM
        else:
            fits = letter in (FREE, SPARE) or (letter == LIGHT and position == BEAT)
        return "" if fits else None
    if position == TRAIL:
        return "" if letter in (SLACK, SPARE) else None
    if letter == HEAVY:
        fits = right == _STRONG if position == OFF else right != _LEANS
        return _LEANS if fits else None
    return None if letter == PEAK else ""


def loose(position: str, letter: str, right: str) -> str | None:
    """The stresses of longer words must fall on beats, and most words of one syllable may go either way."""
    if right == _SHIFTED:
        return "" if letter == SLACK and position != INVERTED else None
    if position in _LOOSE_LETTERS:
        if letter not in _LOOSE_LETTERS[position]:
            return None
    elif position in (OFF, DIP) and letter == PEAK:
        # Stress moves back to avoid a clash: "an ANtique SONG".
        return _SHIFTED if right == _STRONG else None
    return _STRONG if position in (BEAT, LAST) and letter in (PEAK, HEAVY) else ""
