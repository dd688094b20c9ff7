"""What stays of a manuscript, as rules for the search, so that revising is only writing."""

from collections.abc import Collection, Sequence

from verseloom.constraints.forms.form import Form
from verseloom.constraints.forms.measures import is_spoken_sign
from verseloom.constraints.protocol import Constraint
from verseloom.constraints.templates import SOME, Gap, Item, Template, parse_line
from verseloom.corpora.marks import CLOSERS, STOPS
from verseloom.corpora.tokenize import tokenize_as_typed
from verseloom.corpora.tokens import BOUNDARY, LINE_BREAK, Token
from verseloom.corpora.words import STAND_IN, words
from verseloom.manuscript import Line, Range, spliced
from verseloom.revising.holes import Ending, Hole

KEPT = "what is kept of the draft"
_Said = tuple[int, tuple[str, ...] | None]
_CLOSING = frozenset(CLOSERS.values())


class Row:
    """One line's kept tokens, with its holes between them."""

    def __init__(
        self, line: Line, holes: Sequence[Hole], is_prose: bool = False, is_counted: bool = False
    ) -> None:
        """`is_counted` says that the line has a meter."""
        self._line = line
        # A stand-in word keeps the tokenizer's view of the quotes and dots around each hole.
        edits = [(self._inside(hole), STAND_IN) for hole in holes]
        tokens, waiting = tokenize_as_typed(" ".join(spliced(line.text, edits).splitlines())), iter(holes)
        self.slots = [next(waiting, token) if token.word == STAND_IN else token for token in tokens]
        if is_counted:  # No search may write a sign that it cannot count, but the poet may.
            self.slots = [slot for slot in self.slots if isinstance(slot, Hole) or not is_spoken_sign(slot)]
        if is_prose:
            self.slots = _with_boundaries(self.slots)

    @classmethod
    def open(cls, last_word: str = "") -> "Row":
        """A row that takes any words, or any that end on `last_word`."""
        hole = Hole(Range(0, 0), True, Ending.WORD if last_word else Ending.ANY)
        return cls(Line(0, f" {last_word}".rstrip()), [hole])

    @property
    def sentences(self) -> int:
        """How many sentences the kept stops make, in prose."""
        return 1 + sum(slot is BOUNDARY for slot in self.slots)

    @property
    def is_open(self) -> bool:
        """Does it ask for nothing?"""
        first, *others = self.slots
        return (
            not others
            and isinstance(first, Hole)
            and first.ending is Ending.ANY
            and self.items(first) == SOME
        )

    def items(self, slot: Token | Hole) -> Sequence[Item]:
        """The items of a template that stand for a kept token or a hole."""
        if isinstance(slot, Token):
            return [slot]
        if self.is_one_word(slot):
            return [self._gap(slot)[0], *[Gap.MARKS] * (slot.ending is not Ending.WORD)]
        return SOME if slot.opens else SOME[1:]

    def is_one_word(self, hole: Hole) -> bool:
        return hole.is_gap and Gap.ANY not in self._gap(hole)

    def _gap(self, hole: Hole) -> list[Item]:
        return parse_line(self._inside(hole).of(self._line.text))

    def _inside(self, hole: Hole) -> Range:
        return Range(hole.range.start - self._line.start, hole.range.stop - self._line.start)


class Frame(Template):
    """A template in which each hole's filling ends as its `Ending` says."""

    def __init__(self, rows: Sequence[Row], form: Form, has_stops: bool) -> None:
        """`has_stops` says whether the corpus has any to end on."""
        lines = [[item for slot in row.slots for item in row.items(slot)] for row in rows]
        super().__init__("", lines, KEPT)
        self._after = dict.fromkeys(Ending, 0)
        """For each ending, the states in which such a hole has just been left."""
        read = 0
        for number, row in enumerate(rows):
            # Where a sentence has to end and the poet has no stop, the filling's stop is left out afterwards.
            ends_sentence = number + 1 == len(rows) or form.opens_sentence(number + 1)
            for slot in row.slots:
                read += len(row.items(slot))
                if isinstance(slot, Hole):
                    is_waived = (
                        not has_stops
                        if slot.ending is Ending.STOP
                        else ends_sentence and slot is row.slots[-1]
                    )
                    self._after[slot.ending] |= 0 if is_waived else 1 << read
            read += 1  # The line break.

    def extend(self, state: int, token: Token) -> int | None:
        further = super().extend(state, token)
        if further is None or token is BOUNDARY or token is LINE_BREAK:
            return further
        if not token.word:
            further &= ~self._after[Ending.WORD]
        if token.text not in STOPS and token.text not in _CLOSING:
            further &= ~self._after[Ending.STOP]
        return further or None


class Differs(Constraint[_Said]):
    """Bars some wordings of each line. The state is a line's number, and its words if they begin one."""

    advice = "keep less of it"

    def __init__(self, barred: Sequence[Collection[str]]) -> None:
        """`barred` has some texts for each line."""
        self._barred = [{tuple(words(text)) for text in texts} for texts in barred]
        self._openings = [
            {line[:size] for line in lines for size in range(len(line) + 1)} for lines in self._barred
        ]

    def start(self) -> _Said:
        return 0, ()

    def extend(self, state: _Said, token: Token) -> _Said | None:
        line, said = state
        if token is LINE_BREAK:
            return (line + 1, ()) if self.accepts(state) else None
        if not token.word or said is None:
            return state
        said = (*said, token.word)
        return line, said if said in self._openings[line] else None

    def accepts(self, state: _Said) -> bool:
        return state[1] not in self._barred[state[0]]

    def __str__(self) -> str:
        return "the need to differ from the draft"


def _with_boundaries(slots: Sequence[Token | Hole]) -> list[Token | Hole]:
    """The slots with a boundary after each kept sentence, so that the search counts it."""
    marked: list[Token | Hole] = []
    has_stopped = False
    for slot in slots:
        text = slot.text if isinstance(slot, Token) else ""
        if text in STOPS or (has_stopped and text in _CLOSING):
            has_stopped = True
        else:
            if has_stopped and (text[:1].isupper() or text in CLOSERS or isinstance(slot, Hole)):
                marked.append(BOUNDARY)
            has_stopped = False
        marked.append(slot)
    return marked
