"""A form: the lines of a poem and what is asked of each."""

from dataclasses import dataclass
from functools import cached_property

from verseloom.constraints.forms.measures import Measure


@dataclass(frozen=True)
class Line:
    measure: Measure
    rhyme: str | None = None
    """Lines with equal labels rhyme."""
    end_word: str | None = None
    """Lines with equal labels end on the same word."""
    inner_word: str | None = None
    """The line holds, before its end, the word that ends the lines with this label."""
    refrain: int | None = None
    """Lines with equal numbers are the same line."""
    opens_stanza: bool = False
    is_stopped: bool = False
    """The score prefers it to end a sentence."""
    tail: tuple[str, ...] = ()
    """Words that stand after the rhyme. The measure and the labels are of the line without them."""
    before_tail: str = ""
    """The word that carries the rhyme, if the user has given it."""


@dataclass(frozen=True)
class Form:
    name: str
    description: str = ""
    lines: tuple[Line, ...] = ()
    """Empty for prose."""
    sentences: int | None = None
    """None for as many as it takes."""
    rhyme: str = "perfect"
    gaps: bool = True
    """Are stanzas printed with a blank line between them?"""
    case: str = "line"
    """Which words get a capital, as `render` names it."""
    has_refrain_word: bool = False
    """The rhymed lines are to share a `tail`, which has not been chosen yet."""
    indents: tuple[tuple[int, ...], ...] = ()
    """Ways to indent the lines, in spaces. Each text takes one of them."""

    @cached_property
    def copies(self) -> tuple[int | None, ...]:
        """For each line, the number of the earlier line that it repeats, or None."""
        firsts: dict[int, int] = {}
        origins = [
            number if line.refrain is None else firsts.setdefault(line.refrain, number)
            for number, line in enumerate(self.lines)
        ]
        return tuple(None if origin == number else origin for number, origin in enumerate(origins))

    def opens_sentence(self, number: int) -> bool:
        """Must this line begin a sentence? A refrain stands alone, to read well wherever it falls."""
        return number == 0 or any(line.refrain is not None for line in self.lines[number - 1 : number + 1])

    def ends_sentence(self, number: int) -> bool:
        """Should this line end a sentence, as the last of a stanza does?"""
        after = number + 1
        return (
            after == len(self.lines)
            or self.lines[number].is_stopped
            or (self.lines[after].opens_stanza and self.gaps)
            or self.opens_sentence(after)
        )

    @cached_property
    def is_loose(self) -> bool:
        return any(line.measure.meter and line.measure.meter.strictness == "loose" for line in self.lines)

    def is_heard(self, number: int) -> bool:
        """Does the sound of this line's last word matter?"""
        return self.lines[number].measure.meter is not None or self.lines[number].rhyme is not None

    @cached_property
    def _hash(self) -> int:
        return hash((self.lines, self.sentences, self.rhyme))

    def __hash__(self) -> int:
        return self._hash
