"""Balancing the quotes and brackets of each unit, so that units can be spliced."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.arrays import Places, runs
from verseloom.corpora.cutting.pieces import Stream
from verseloom.corpora.marks import CLOSE_QUOTE, CLOSERS, INVERTED, OPEN_QUOTE, Kind

_Mark = tuple[int, int, int]
"""Its place, its digit from `_digits`, and the number of words before it in its unit."""
_QUOTE = 1
_DEEPEST = 4  # Every stack of three kinds of mark up to this depth has a number below 128.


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
    units = np.searchsorted(blanks, places) - 1
    # Within its unit, a mark is known by the number of words that come before it.
    counts = words_before[places] - words_before[blanks[units]]
    totals = np.diff(words_before[blanks])

    # Most marks stand in simple pairs, which need no stack.
    digits = _digits(stream, places)
    pairs = np.flatnonzero((np.diff(units) == 0) & (digits[:-1] > 0) & (digits[:-1] == -digits[1:]))
    held = counts[pairs + 1] - counts[pairs]
    useless = pairs[(held == 0) | (held == totals[units[pairs]])]
    dropped: list[int] = places[np.append(useless, useless + 1)].tolist()
    rest = np.delete(np.arange(len(places)), np.append(pairs, pairs + 1))

    marks = list(zip(places[rest].tolist(), digits[rest].tolist(), counts[rest].tolist(), strict=True))
    firsts = np.flatnonzero(np.diff(units[rest], prepend=-1))
    units = units[rest][firsts]
    bounds = pairwise([*firsts.tolist(), len(marks)])
    needs = [
        _match(marks[first:beyond], total, dropped)
        for (first, beyond), total in zip(bounds, totals[units].tolist(), strict=True)
    ]
    reopened, closed = np.array(needs, np.bool_).reshape(-1, 2).T
    _repair(stream, dropped, blanks[units][reopened] + 1, blanks[units + 1][closed])


def _repair(stream: Stream, dropped: list[int], openings: Places, closings: Places) -> None:
    """Remove the dropped marks, and put a quote before each place in `openings` and in `closings`."""
    quotes = [stream.lexicon.id(OPEN_QUOTE), stream.lexicon.id(CLOSE_QUOTE)]
    added = np.repeat(quotes, [len(openings), len(closings)]).astype(np.int32)
    stream.pieces[dropped] = -1  # Inserting moves the places, so these are marked first and removed last.
    stream.insert(np.append(openings, closings), added, beside=np.append(openings, closings - 1))
    stream.remove(np.flatnonzero(stream.pieces < 0))


def _match(marks: list[_Mark], total: int, dropped: list[int]) -> tuple[bool, bool]:
    """Pair the marks of one unit of `total` words, and append the places of stray ones to `dropped`.

    The result says whether the unit needs a quote at its start, and whether it needs one at its end.
    """
    stack: list[_Mark] = []
    reopen = False
    for mark in marks:
        place, digit, words = mark
        # Two levels are kept free: for a quote opened again at the start, and for a simple pair.
        if digit > 0 and len(stack) < _DEEPEST - 2:
            stack.append(mark)
        elif stack and stack[-1][1] == -digit:
            opened_at, _, words_outside = stack.pop()
            if words - words_outside in (0, total):
                dropped += (opened_at, place)
        elif digit == -_QUOTE and not stack and not reopen and 0 < words < total:
            reopen = True
        else:
            dropped.append(place)
    close = bool(stack) and stack[-1][1] == _QUOTE and 0 < stack[-1][2] < total
    for place, _, _ in stack[: len(stack) - close]:
        dropped.append(place)
    return reopen, close


def nesting_of(stream: Stream) -> NDArray[np.uint8]:
    """For each place of a balanced stream, a number for the marks that are open before it."""
    kinds = stream.kinds()
    places = np.flatnonzero((kinds == Kind.OPEN) | (kinds == Kind.CLOSE))
    # The stack is a number in base 3 with the digits 1 to 3, and its lowest digit is the outermost mark.
    digits = _digits(stream, places)
    depth = np.cumsum(np.sign(digits)) - (digits > 0)
    steps = np.zeros(len(kinds), np.uint8)
    steps[places + 1] = (digits * 3**depth).astype(np.uint8)
    nesting = np.cumsum(steps, dtype=np.uint8)
    if (kinds == Kind.INVERTED).any():
        _nest_inverted(stream, nesting)
    return nesting


def _nest_inverted(stream: Stream, nesting: NDArray[np.uint8]) -> None:
    """Mark each ¿…? and ¡…! in the two highest bits of the nesting, where those are free."""
    lexicon = stream.lexicon
    places = np.flatnonzero(lexicon.among([" ", *INVERTED, *INVERTED.values()]).take(stream.pieces))
    pieces = stream.pieces[places]
    for bits, (opener, closer) in zip((128, 192), INVERTED.items(), strict=True):
        pairs = np.flatnonzero((pieces[:-1] == lexicon.id(opener)) & (pieces[1:] == lexicon.id(closer)))
        inside = runs(places[pairs] + 1, places[pairs + 1] - places[pairs])
        nesting[inside[nesting[inside] < 64]] += bits


def _digits(stream: Stream, places: Places) -> NDArray[np.int64]:
    """1, 2 or 3 for each kind of opening mark, and its negative for the closing one."""
    pieces, digits = stream.pieces[places], np.zeros(len(places), np.int64)
    for digit, (opener, closer) in enumerate(CLOSERS.items(), _QUOTE):
        digits[pieces == stream.lexicon.id(opener)] = digit
        digits[pieces == stream.lexicon.id(closer)] = -digit
    return digits
