"""A revised draft, and the text that knows where each of its characters came from."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from verseloom.manuscript import Line, Range
from verseloom.poem import Poem, Span

Origin = tuple[str | None, int | None]
"""A source and a line of it, as in a `Span`."""
OWN: Origin = None, None


@dataclass(frozen=True)
class Traced:
    """A string that keeps each character's origin when it is sliced, joined or edited.

    >>> moon = Traced("moon", (("night.txt", 3),) * 4)
    >>> edited = Traced.own("the sun").edited([Edit(Range(4, 7), moon)])
    >>> edited.text, edited.origins[0], edited.origins[-1]
    ('the moon', (None, None), ('night.txt', 3))
    """

    text: str
    origins: tuple[Origin, ...]
    """One for each character."""

    @classmethod
    def own(cls, text: str) -> "Traced":
        return cls(text, (OWN,) * len(text))

    @classmethod
    def of(cls, poem: Poem) -> "Traced":
        """A poem's text with the origins of its spans. A space has that of the character before it."""
        # The spans hold the text's characters in order, but not its spaces.
        inked = iter([(span.source, span.line) for span in poem.spans for _ in "".join(span.text.split())])
        origins, origin = [], OWN
        for character in poem.text:
            origin = origin if character.isspace() else next(inked, origin)
            origins.append(origin)
        return cls(poem.text, tuple(origins))

    def __add__(self, other: "Traced") -> "Traced":
        return Traced(self.text + other.text, self.origins + other.origins)

    def __getitem__(self, part: slice) -> "Traced":
        return Traced(self.text[part], self.origins[part])

    def edited(self, edits: Sequence["Edit"]) -> "Traced":
        result = self
        for (start, stop), new in reversed(edits):
            result = result[:start] + new + result[stop:]
        return result

    def spans(self, lines: Sequence[Line]) -> list[Span]:
        """The spans of these lines. A new one begins wherever a word has another origin than the last."""
        spans = []
        for line in lines:
            runs = [list(run) for _, run in groupby(line.words, lambda word: self.origins[word.start])]
            start = line.start
            for number, run in enumerate(runs, 1):
                stop = runs[number][0].start if number < len(runs) else line.range.stop
                if number < len(runs) and (space := self.text.rfind(" ", run[-1].stop, stop)) >= 0:
                    stop = space
                spans.append(Span(self.text[start:stop].strip(), *self.origins[run[0].start]))
                start = stop
        return spans


class Edit(NamedTuple):
    """New text for a range of a draft."""

    range: Range
    new: Traced


@dataclass(kw_only=True)
class Revision(Poem):
    """A draft with some ranges written again. Its text is the poet's string, with her title and indents."""

    edits: list[Edit] = field(repr=False, compare=False)
    """In order. Their ranges are those of the draft."""
    _traced: Traced = field(repr=False, compare=False)
    _lines: Sequence[Line] = field(repr=False, compare=False)

    @property
    def lines(self) -> list[str]:
        """Those that count as the form's lines."""
        return [line.indent + line.text for line in self._lines]

    @cached_property
    def spans(self) -> list[Span]:
        return self._traced.spans(self._lines)

    def new_text(self, part: Range) -> str:
        """What has become of a range of the draft."""
        growth = [(edit.range, len(edit.new.text) - len(edit.range.places)) for edit in self.edits]
        start = part.start + sum(more for old, more in growth if old.start < part.start)
        return self.text[start : part.stop + sum(more for old, more in growth if old.stop <= part.stop)]

    __hash__ = Poem.__hash__
