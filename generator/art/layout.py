"""Poems laid out on a grid of letters: in a shape, or along a mesostic's spine."""

import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from rich.cells import cell_len

from verseloom.art.shape import Shape
from verseloom.constraints.letters import letters_of
from verseloom.constraints.spines import Mesostic
from verseloom.corpora.errors import InputError
from verseloom.corpora.tokens import LINE_BREAK
from verseloom.corpora.words import fold, words
from verseloom.draft import Piece
from verseloom.poem import Poem
from verseloom.request import FormName, Request, Rule

if TYPE_CHECKING:
    from verseloom.model import Model

_RUN_END = re.compile(r"\n|\s\s")


class LaidOut(Poem):
    """A poem whose columns must line up. Its `lines` keep their leading spaces."""

    on_grid = True

    def _pieces(self) -> Iterator[Piece]:
        """Yield single tokens, and a line break wherever the layout put one, so that no span crosses it."""
        cursor = 0
        for piece in super()._pieces():
            for part in [(at, at + 1) for at in range(*piece)] if isinstance(piece, tuple) else [piece]:
                if _RUN_END.match(self.text, cursor):
                    yield LINE_BREAK
                cursor = self._skip(cursor, self._tokens(part))
                yield part


def write_shape(model: "Model", shape: Shape | str, *rules: Rule, **options: Any) -> Poem:
    """New prose in a shape. The rules and options are those of `Model.write`."""
    shape = shape if isinstance(shape, Shape) else Shape(shape)
    return lay_out(model.write("sentence", shape, *rules, **options_for_shape("sentence", options)), shape)


def options_for_shape(form: FormName, options: Mapping[str, Any]) -> dict[str, Any]:
    """The options for filling a shape, with as many sentences as it takes unless a number is asked for."""
    if Request(**options).task(form, ()).form.lines:
        raise InputError("A shape makes its own lines. Give it no verse form, meter, scheme or spine.")
    return {"sentences": "any", **options}


def lay_out(poem: Poem, *rules: object) -> Poem:
    """The poem as the `Shape` or `Mesostic` among these rules prints it. With neither, as it is."""
    for rule in rules:
        if isinstance(rule, Shape | Mesostic):
            text = rule.arrange(poem.text) if isinstance(rule, Shape) else on_spine(poem.text, rule)
            if type(poem) not in (Poem, LaidOut):  # An erasure or a cento has credits of its own to keep.
                poem = poem.retyped(text)
                vars(poem).update(on_grid=True)
                return poem
            return LaidOut(text, poem.seed, poem.pieces, poem._corpus, title=poem.title)
    return poem


def on_spine(text: str, mesostic: Mesostic) -> str:
    """The lines indented so that the spine's letters, in capitals, stand in one column.

    >>> print(on_spine("a cold\\nsnow lay\\nall", Mesostic("owl")))
    a cOld
    snoW lay
      aLl
    """
    lines = [line.strip() for line in text.split("\n")]
    filled = [number for number, line in enumerate(lines) if words(line)]
    if len(filled) != len(mesostic.letters):
        raise InputError(f"The text has {len(filled)} lines, but {mesostic} needs {len(mesostic.letters)}.")
    places = {n: _spine_place(lines[n], letter) for n, letter in zip(filled, mesostic.letters, strict=True)}
    column = max(cell_len(lines[number][:place]) for number, place in places.items())
    for number, place in places.items():
        left, letter, right = lines[number][:place], lines[number][place], lines[number][place + 1 :]
        # Some capitals are two letters, or another letter.
        capital = (
            letter.upper() if len(letter.upper()) == 1 and fold(letter.upper()) == fold(letter) else letter
        )
        lines[number] = " " * (column - cell_len(left)) + left + capital + right
    return "\n".join(lines)


def _spine_place(line: str, letter: str) -> int:
    """The index of the letter nearest the line's middle, among those with other letters on both sides."""
    letters = [(place, each) for place, sign in enumerate(line) for each in letters_of(fold(sign))]
    places = [place for place, each in letters[1:-1] if each == letter]
    if not places:
        raise InputError(f'There is no "{letter}" inside the line "{line}".')
    return min(places, key=lambda place: abs(2 * place - len(line)))
