"""A corpus: sources as one array of token ids."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.asides import Reading
from verseloom.corpora.cutting.batches import in_batches, read_batch
from verseloom.corpora.cutting.pieces import Lexicon
from verseloom.corpora.errors import InputError
from verseloom.corpora.layout.page import Layout, lay_out
from verseloom.corpora.limits import check_size
from verseloom.corpora.originals import Original
from verseloom.corpora.progress import Report, silent
from verseloom.corpora.source import Source
from verseloom.corpora.spelling.typography import Habits, printed_forms
from verseloom.corpora.spelling.vocabulary import build_vocabulary
from verseloom.corpora.tokens import Token

UNITS = ("auto", "sentence", "line")
_Entry = TypeVar("_Entry", bound=np.generic)


@dataclass(frozen=True, eq=False)
class Corpus:
    """The units of all sources, end to end. All arrays but `source_starts` have one entry to a position."""

    vocabulary: list[Token]
    """Each token stands at the index that is its id."""
    tokens: NDArray[np.int32]
    """Token ids, with a boundary first, last and between units."""
    line_starts: NDArray[np.bool_]
    """The token begins a line of verse."""
    stanza_starts: NDArray[np.bool_]
    """The token begins a stanza."""
    nesting: NDArray[np.uint8]
    """A number for the quotes and brackets that are open before the token, or 0 for none.

    A seam between places with equal numbers leaves every mark matched.
    """
    line_numbers: NDArray[np.int32]
    """The token's line in its file, from 1."""
    source_starts: NDArray[np.int64]
    """The position of each source's first token.

    A source without words starts where the next one does, or at the last boundary.
    """
    source_names: list[str]
    punctuated: bool
    """Most units end in a stop."""
    originals: tuple[Original, ...] = ()
    """The sources as they were read."""
    readings: tuple[Reading, ...] = ()
    """For each source, its unit and what was set aside, which is in none of the arrays."""

    @classmethod
    def from_sources(cls, sources: Iterable[Source], unit: str = "auto", report: Report = silent) -> "Corpus":
        """Read sources as sentences or as lines. With "auto", each source's punctuation decides."""
        _check_unit(unit)
        originals: list[Original] = []
        readings: list[Reading] = []
        lexicon, batches, size = Lexicon(), [], 1
        for stretches in in_batches(_lay_out_all(sources, unit, originals, readings)):
            batch = read_batch(stretches, lexicon)
            batches.append(replace(batch, source_starts=batch.source_starts + size))
            size += len(batch.pieces)
            report(f"Read {size:,} tokens, up to {stretches[-1].name}")
        if not originals:
            raise InputError("A corpus needs at least one source.")
        if size == 1:
            others = " or the other sources" if len(originals) > 1 else ""
            raise InputError(f"There are no words in {originals[0].name}{others}.")

        pieces = _after_boundary([batch.pieces for batch in batches])
        line_starts = _after_boundary([batch.line_starts for batch in batches])
        stanza_starts = _after_boundary([batch.stanza_starts for batch in batches])
        nesting = _after_boundary([batch.nesting for batch in batches])
        line_numbers = _after_boundary([batch.line_numbers for batch in batches])
        source_starts = np.concatenate([batch.source_starts for batch in batches]).clip(max=size - 1)
        stopped_units = sum(batch.stopped_units for batch in batches)
        printed = printed_forms(sum((batch.habits for batch in batches), Habits()))
        del batches, batch, stretches  # The next step needs more memory than any other.
        vocabulary, tokens = build_vocabulary(lexicon, pieces, line_starts, line_numbers, printed)
        return cls(
            vocabulary=vocabulary,
            tokens=tokens,
            line_starts=line_starts,
            stanza_starts=stanza_starts,
            nesting=nesting,
            line_numbers=line_numbers,
            source_starts=source_starts,
            source_names=[original.name for original in originals],
            punctuated=2 * stopped_units > int(np.count_nonzero(tokens[1:] == 0)),
            originals=tuple(originals),
            readings=tuple(readings),
        )

    def locate(self, position: int) -> tuple[str, int]:
        """The name of the source that a position is in, and its line there, from 1."""
        # A boundary counts to the unit before it, but the first has none.
        position = min(position or 1, len(self.tokens) - 2)
        source = int(np.searchsorted(self.source_starts, position, "right")) - 1
        return self.source_names[source], int(self.line_numbers[position])


def _lay_out_all(
    sources: Iterable[Source], unit: str, originals: list[Original], readings: list[Reading]
) -> Iterator[tuple[str, Layout]]:
    """Yield each source's name and layout, one at a time, and append to `originals` and `readings`."""
    size = 0
    for source in sources:
        original = Original.of(source, source.unit if unit == "auto" else unit)
        _check_unit(original.unit)
        size += original.size
        check_size(f"With {source.name}, the text", size)
        layout, reading = lay_out(source.text, original.unit, source.headings)
        originals.append(original)
        readings.append(reading)
        yield source.name, layout


def _check_unit(unit: str) -> None:
    if unit not in UNITS:
        raise InputError(f"Unknown unit {unit!r}. Choose from {', '.join(UNITS)}.")


def _after_boundary(parts: list[NDArray[_Entry]]) -> NDArray[_Entry]:
    """The parts end to end, after a 0 for the boundary that opens the corpus."""
    return np.concatenate([np.zeros(1, parts[0].dtype), *parts])
