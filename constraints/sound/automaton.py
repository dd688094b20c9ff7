"""Builds the automaton that reads a line's syllables from right to left.

A line is a row of parts, and each part is a choice of runs of positions. A rule says which
syllables may fill a position, given a note that the syllable to its right left behind.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from verseloom.constraints.sound.reading import SHAPE_LETTERS

Parts = Sequence[Sequence[str]]
Rule = Callable[[str, str, str], str | None]
"""(position, shape letter, note from the right) -> note for the left, or None if it does not fit."""

_State = tuple[int, str, str]
"""Parts not yet begun, positions left in the part at hand, and the note from the right."""


@dataclass(frozen=True, slots=True)
class Automaton:
    """Slots are numbered so that every step leads to a lower one."""

    steps: tuple[dict[str, frozenset[int]], ...]
    """For each slot, where each shape letter leads."""
    end: int
    starts: frozenset[int]


def build(parts: Parts, rule: Rule) -> Automaton:
    """The automaton for a line.

    States that behave alike share a slot, and slots rise from the line's start.
    """
    slots: dict[tuple[bool, frozenset[tuple[str, int]]], int] = {}
    slot_of: dict[_State, int] = {}

    def unfold(count: int, rest: str) -> Iterator[tuple[int, str]]:
        """Yield each (parts not begun, positions left) that this one stands for.

        A spent part opens the next.
        """
        if rest or not count:
            yield count, rest
        else:
            for run in parts[count - 1]:
                yield from unfold(count - 1, run)

    def visit(state: _State) -> int:
        if state not in slot_of:
            places = list(unfold(state[0], state[1]))
            moves = frozenset(
                (letter, visit((count, rest[:-1], note)))
                for count, rest in places
                for letter in SHAPE_LETTERS
                if rest and (note := rule(rest[-1], letter, state[2])) is not None
            )
            slot_of[state] = slots.setdefault(((0, "") in places, moves), len(slots))
        return slot_of[state]

    end = visit((len(parts), "", ""))
    steps = tuple(
        {letter: frozenset(to for by, to in moves if by == letter) for letter in SHAPE_LETTERS}
        for _, moves in slots
    )
    return Automaton(steps, end, frozenset(slot for (complete, _), slot in slots.items() if complete))
