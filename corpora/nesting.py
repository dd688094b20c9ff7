"""Balancing the quotes and brackets of each unit, so that units can be spliced."""

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.marks import CLOSE_QUOTE, CLOSERS, OPEN_QUOTE, Kind
from verseloom.corpora.pieces import Stream

_DEEPEST = 4  # Every stack of three kinds of mark up to this depth has a number that fits a byte.


def balance(stream: Stream) -> None:
    """Give each opening mark its closing mark within the unit.

    A speech of several sentences is closed and opened again at each boundary. Stray brackets are
    dropped, and so are pairs that hold no word or all the words.
    """
    kinds = stream.kinds()
    places = np.flatnonzero((kinds == Kind.OPEN) | (kinds == Kind.CLOSE))
    if not len(places):
        return
    blanks = np.flatnonzero(kinds == Kind.NONE)
    words_before = np.cumsum(kinds == Kind.WORD, dtype=np.int32)
    units = np.searchsorted(blanks, places)
    firsts = np.flatnonzero(np.diff(units, prepend=-1))
    starts, ends = blanks[units[firsts] - 1], blanks[units[firsts]]
    # Within its unit, a mark is known by the number of words that come before it.
    counts = (words_before[places] - words_before[blanks[units - 1]]).tolist()
    totals = (words_before[ends] - words_before[starts]).tolist()
    marks = list(zip(places.tolist(), stream.texts(places), counts, strict=True))

    dropped: list[int] = []
    reopened, closed = np.zeros((2, len(firsts)), np.bool_)
    bounds = [*firsts.tolist(), len(marks)]
    for unit, total in enumerate(totals):
        reopen, close = _match(marks[bounds[unit] : bounds[unit + 1]], total, dropped)
        if reopen:
            reopened[unit] = True
        if close:
            closed[unit] = True

    lexicon = stream.lexicon
    at = np.append(starts[reopened] + 1, ends[closed])
    added = np.repeat([lexicon.id(OPEN_QUOTE), lexicon.id(CLOSE_QUOTE)], [reopened.sum(), closed.sum()])
    stream.pieces[dropped] = -1
    stream.insert(at, added.astype(np.int32), beside=np.append(starts[reopened] + 1, ends[closed] - 1))
    stream.remove(np.flatnonzero(stream.pieces < 0))


def _match(marks: list[tuple[int, str, int]], total: int, dropped: list[int]) -> tuple[bool, bool]:
    """Pair the marks of one unit, and say whether it needs a quote at its start and at its end."""
    stack: list[tuple[int, str, int]] = []
    reopen = False
    for mark in marks:
        place, text, words = mark
        if text in CLOSERS:
            # One level is kept free for a quote that may yet be opened again at the start.
            if len(stack) < _DEEPEST - 1:
                stack.append(mark)
            else:
                dropped.append(place)
        elif stack and CLOSERS[stack[-1][1]] == text:
            opened_at, _, words_outside = stack.pop()
            if words - words_outside in (0, total):
                dropped += (opened_at, place)
        elif text == CLOSE_QUOTE and not stack and not reopen and words < total:
            reopen = True
        else:
            dropped.append(place)
    close = bool(stack) and stack[-1][1] == OPEN_QUOTE and 0 < stack[-1][2] < total
    for place, _, _ in stack[: len(stack) - close]:
        dropped.append(place)
    return reopen, close


def nesting_of(stream: Stream) -> NDArray[np.uint8]:
    """For each place of a balanced stream, a number for the marks that are open before it."""
    kinds = stream.kinds()
    places = np.flatnonzero((kinds == Kind.OPEN) | (kinds == Kind.CLOSE))
    digit_of = np.zeros(len(stream.lexicon.texts) + 2 * len(CLOSERS), np.int64)
    for digit, (opener, closer) in enumerate(CLOSERS.items(), 1):
        digit_of[[stream.lexicon.id(opener), stream.lexicon.id(closer)]] = digit, -digit
    # The stack is a number in base 4, whose lowest digit is the outermost mark.
    digits = digit_of[stream.pieces[places]]
    depth = np.cumsum(np.sign(digits)) - (digits > 0)
    steps = np.zeros(len(kinds), np.uint8)
    steps[places + 1] = (digits * 4**depth).astype(np.uint8)
    return np.cumsum(steps, dtype=np.uint8)
