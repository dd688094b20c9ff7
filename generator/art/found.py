"""Verse that a source holds by accident. It is another's writing, so each quotation names its source."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from verseloom.checking.form import form_faults
from verseloom.constraints.forms.form import Form
from verseloom.constraints.forms.measures import is_spoken_sign
from verseloom.constraints.sound.ear import Ear
from verseloom.corpora.corpus import Corpus
from verseloom.corpora.marks import KINDS, Kind
from verseloom.corpora.render import render
from verseloom.corpora.tokens import LINE_BREAK
from verseloom.corpora.turns import takes_turns
from verseloom.poem import Span
from verseloom.printing.html import html_fragment
from verseloom.printing.printed import file_name
from verseloom.request import FormName, Request

if TYPE_CHECKING:
    from verseloom.model import Model

_INNER_QUOTES = str.maketrans("“”", "‘’")
_Breaks = tuple[int, ...]
"""The gaps at which the second and later lines begin."""


@dataclass(frozen=True)
class Quotation:
    lines: tuple[str, ...]
    source: str
    line: int
    """The line of the source in which it begins, from 1."""

    @property
    def text(self) -> str:
        """In quotation marks, with its source."""
        words = "\n".join(self.lines)
        if words.rfind("“") == 0 and words.find("”") == len(words) - 1:
            words = words[1:-1]
        gap = "\n" if len(self.lines) > 1 else " "
        return f"“{words.translate(_INNER_QUOTES)}”{gap}— {file_name(self.source)}, line {self.line}"

    @property
    def spans(self) -> list[Span]:
        return [Span(" ".join(self.lines), self.source, self.line)]

    def _repr_html_(self) -> str:
        return html_fragment(self, credits=False)

    def __str__(self) -> str:
        return self.text


@takes_turns
def quotations(
    model: "Model",
    form: FormName = "sentence",
    *,
    meter: str | None = None,
    strictness: str | None = None,
    pronounce: Any = None,
    clauses: bool = False,
) -> Iterator[Quotation]:
    """The passages of the corpus that fit a form, or one line of a meter: by default, iambic pentameter.

    A passage is whole sentences of one paragraph. With `clauses` it may also begin or end at any pause.
    """
    request = Request(meter=meter, strictness=strictness, pronounce=pronounce)
    if not request.task(form, ()).form.lines:
        request.meter = "iambic pentameter"
    finder = _Finder(model.words.corpus, request.task(form, (), usual_lines=1).form, request.ear(), clauses)
    return finder.all(is_loose=strictness == "loose")


class _Finder:
    def __init__(self, corpus: Corpus, form: Form, ear: Ear, clauses: bool) -> None:
        self._corpus, self._form, self._ear = corpus, form, ear
        self._tokens = corpus.tokens.data
        self._measures = [line.measure for line in form.lines]
        self._step = cache(self._slots_after)
        is_edge = np.array(
            [
                not token.text or (clauses and KINDS.get(token.text) == Kind.PAUSE)
                for token in corpus.vocabulary
            ]
        )
        self._is_edge = is_edge[corpus.tokens]
        """Per position: a passage may end before this token, or begin after it."""
        self._is_wall = np.zeros(len(corpus.tokens), bool)
        """Per position: a boundary between sources or paragraphs."""
        inner = np.flatnonzero(corpus.tokens[1:-1] == 0) + 1
        self._is_wall[inner] = corpus.line_numbers[inner + 1] - corpus.line_numbers[inner - 1] > 1
        self._is_wall[corpus.source_starts - 1] = True

    def all(self, is_loose: bool) -> Iterator[Quotation]:
        for start in (np.flatnonzero(self._is_edge[:-1] & ~self._is_edge[1:]) + 1).tolist():
            for end, breaks in self._starting_at(start):
                lines = self._lines(start, breaks, end)
                # The measures are met by now. This is for a form's rhymes and refrains.
                if not any(form_faults(self._form, lines, self._ear, is_loose)):
                    yield Quotation(lines, *self._corpus.locate(start))
                    break

    def _starting_at(self, start: int) -> Iterator[tuple[int, _Breaks]]:
        """Yield the end and breaks of each passage from this gap that fills the form, shortest first."""
        measures, vocabulary = self._measures, self._corpus.vocabulary
        ways: dict[_Breaks, int] = {(): measures[0].starts}
        for position in range(start, len(self._tokens)):
            token = vocabulary[self._tokens[position]]
            if self._is_edge[position] and self._is_balanced(start, position):
                for breaks, slots in ways.items():
                    if len(breaks) == len(measures) - 1 and slots & measures[-1].end:
                        yield position, breaks
            if self._is_wall[position] or is_spoken_sign(token):
                return
            if token.word and not (ways := self._read(ways, token.word, position)):
                return

    def _read(self, ways: dict[_Breaks, int], word: str, position: int) -> dict[_Breaks, int]:
        """The slots that each way of breaking the lines reaches with one more word.

        Ways that fail are dropped.
        """
        further = {}
        for breaks, slots in ways.items():
            line = len(breaks)
            further[breaks] = self._step(line, slots, word)
            if line + 1 < len(self._measures) and slots & self._measures[line].end:
                starts = self._measures[line + 1].starts
                further[*breaks, self._break_before(position)] = self._step(line + 1, starts, word)
        return {breaks: slots for breaks, slots in further.items() if slots}

    def _slots_after(self, line: int, slots: int, word: str) -> int:
        measure = self._measures[line]
        return measure.step(slots, measure.usable(self._ear.readings(word)))

    def _break_before(self, position: int) -> int:
        """The gap at which to break before the word at this position. An opening mark goes with its word."""
        while KINDS.get(self._corpus.vocabulary[self._tokens[position - 1]].text) == Kind.OPEN:
            position -= 1
        return position

    def _is_balanced(self, start: int, end: int) -> bool:
        """Does it close each quote or bracket that it opens, and no other?"""
        nesting = self._corpus.nesting[start : end + 1]
        return bool(nesting[0] == nesting[-1] and (not nesting[0] or nesting.all()))

    def _lines(self, start: int, breaks: _Breaks, end: int) -> tuple[str, ...]:
        tokens = [self._corpus.vocabulary[id_] for id_ in self._tokens[start:end]]
        for gap in reversed(breaks):
            tokens.insert(gap - start, LINE_BREAK)
        return tuple(render(tokens).split("\n"))
