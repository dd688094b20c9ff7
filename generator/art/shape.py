"""Prose that fills a mask exactly, with no padding and no word split."""

import os
import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

import regex
from rich.cells import cell_len

from verseloom.art.masks import OUTLINES, USUAL_SIZE, drawn, runs_of
from verseloom.constraints.protocol import TEXT_END, Constraint, Wish
from verseloom.corpora.errors import InputError
from verseloom.corpora.marks import JOINS_LEFT, JOINS_RIGHT
from verseloom.corpora.source import Spec
from verseloom.corpora.sources import read_text
from verseloom.corpora.tokens import Token
from verseloom.corpora.words import HAN

_State = tuple[int, int, int]
"""The run being filled, the columns left in it, and how the last token meets the next."""
_SPACED, _UNSPACED, _CLINGS = range(3)
"""The last token takes a space after it, or takes none (a dash, a Han character), or must not end a run (“).
"""
_NARROW = 5
"""Up to so many columns are best filled by one word. Wishing for longer ones slows the search."""
_COLUMNS_PER_WORD = 8
"""English averages under six, with the space. The time allowed follows from this count of words."""
_BREAK_IN_HAN = regex.compile(r"(?<=\p{Han})\n(?=\S)|\n(?=\p{Han})")
_columns = lru_cache(1 << 16)(cell_len)


@dataclass(frozen=True)
class _OfWidth:
    columns: int

    def __call__(self, word: str) -> bool:
        return _columns(word) == self.columns


class Shape(Constraint[_State]):
    """`Shape("diamond")`, `Shape("wave", size=50)`, `Shape("heart.txt")` or `Shape(mask=" ###\\n#####")`.

    Widths are in columns, of which a Han character takes two.
    """

    advice = "widen its narrowest rows, try another size or use a larger corpus"

    def __init__(self, outline: Spec | None = None, size: int | None = None, *, mask: str = "") -> None:
        if outline is not None and mask:
            raise InputError("Give a shape's name or a mask, not both.")
        self.name = "mask" if outline is None else os.fspath(outline)
        if self.name in OUTLINES:
            mask = drawn(self.name, USUAL_SIZE if size is None else size)
        elif size is not None:
            raise InputError(f"A mask is as large as it is drawn. A size is for {', '.join(OUTLINES)}.")
        elif outline is not None:
            if self.name != "-" and not os.path.exists(outline):
                raise InputError(f'The shape "{self.name}" is no file, and none of {", ".join(OUTLINES)}.')
            mask = read_text(outline)
        self.runs = runs_of(mask)
        self._widths = [run.width for run in self.runs]

    def start(self) -> _State:
        return 0, self._widths[0], _UNSPACED

    def extend(self, state: _State, token: Token) -> _State | None:
        if not token.text:
            return state
        run, room, edge = state
        if room:
            room -= edge == _SPACED and not token.joins_left
        elif run + 1 < len(self.runs) and edge != _CLINGS and (token.word or not token.joins_left):
            run, room = run + 1, self._widths[run + 1]
        else:
            return None
        shown = token.printed or token.text
        room -= _columns(shown.rstrip() if token.joins_left else shown)
        is_padded = token.joins_left and shown[-1].isspace()
        edge = _SPACED if is_padded or not token.joins_right else _UNSPACED if token.joins_left else _CLINGS
        return (run, room, edge) if room >= 0 else None

    def accepts(self, state: _State) -> bool:
        return state[:2] == (len(self.runs) - 1, 0)

    def approves(self, text: str) -> bool:
        # Tokens do not show everything: a capital can change a word's length.
        return self.cut(text) is not None

    def wish(self, state: _State) -> Wish | None:
        run, room, edge = state
        if (left := room + sum(self._widths[run + 1 : run + _NARROW])) <= _NARROW**2:
            return Wish(TEXT_END, after=max(left // _NARROW - 1, 0))
        free = room - 1 if room else self._widths[run + 1]
        return Wish(picks=_OfWidth(free), after=0) if edge == _SPACED and 0 < free <= _NARROW else None

    def word_range(self) -> tuple[int, float]:
        return sum(self._widths) // _COLUMNS_PER_WORD, sum(self._widths)

    def cut(self, text: str) -> list[str] | None:
        """The text of each run, or None if the text does not fill them."""
        rest, parts = re.sub(r"\s+", " ", _BREAK_IN_HAN.sub("", text)).strip(), []
        for width in self._widths:
            # Combining marks take no room, so the last place with this width is the one.
            ends = {used: end for end, used in enumerate(accumulate(map(_columns, rest[: 8 * width])), 1)}
            end = ends.get(width, 0)
            if not end or not _may_part(rest[end - 1], rest[end : end + 1]):
                return None
            parts.append(rest[:end])
            rest = rest[end:].lstrip()
        return None if rest else parts

    def arrange(self, text: str) -> str:
        """The text laid out in this shape."""
        if (parts := self.cut(text)) is None:
            raise InputError(f"The text does not fill {self}.")
        rows = [""] * (self.runs[-1].row + 1)
        for (row, column, _), part in zip(self.runs, parts, strict=True):
            rows[row] += " " * (column - cell_len(rows[row])) + part
        return "\n".join(rows)

    def __str__(self) -> str:
        return f'the shape "{self.name}"'


def _may_part(left: str, right: str) -> bool:
    """May a run end between these characters? It may at a space, after a dash and among Han characters."""
    if right in ("", " "):
        return True
    if left == " " or right in JOINS_LEFT:
        return False
    return left in JOINS_LEFT if left in JOINS_RIGHT else bool(HAN.search(left + right))
