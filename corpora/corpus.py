"""A corpus: sources as one array of token ids."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.dots import resolve_dots
from verseloom.corpora.errors import InputError
from verseloom.corpora.layout import Layout, lay_out
from verseloom.corpora.lines import Flags
from verseloom.corpora.marks import Kind
from verseloom.corpora.nesting import balance, nesting_of
from verseloom.corpora.originals import Original
from verseloom.corpora.pieces import Stream, scan
from verseloom.corpora.progress import Report, silent
from verseloom.corpora.punctuation import mend_broken_words, merge_marks
from verseloom.corpora.quotes import resolve_quotes
from verseloom.corpora.sources import Source
from verseloom.corpora.tokens import Token
from verseloom.corpora.units import cut_units
from verseloom.corpora.vocabulary import build_vocabulary

UNITS = ("auto", "sentence", "line")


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
    """Which quotes and brackets are open before the token; 0 for none. Equal numbers splice safely."""
    line_numbers: NDArray[np.int32]
    """The token's line in its file, from 1."""
    source_starts: NDArray[np.int64]
    """The position of each source's first token. A source without words starts where the next does."""
    source_names: list[str]
    punctuated: bool
    """Most units end in a stop."""
    originals: tuple[Original, ...] = ()
    """The sources as they were read."""

    @classmethod
    def from_sources(cls, sources: Iterable[Source], unit: str = "auto", report: Report = silent) -> "Corpus":
        """Read sources as sentences or as lines. With "auto", each source's punctuation decides."""
        if unit not in UNITS:
            raise InputError(f"Unknown unit {unit!r}. Choose from {', '.join(UNITS)}.")
        sources = list(sources)
        names = [source.name for source in sources]
        if not sources:
            raise InputError("A corpus needs at least one source.")
        units = [source.unit if unit == "auto" else unit for source in sources]
        layouts = [lay_out(source.text, each) for source, each in zip(sources, units, strict=True)]
        layout = Layout.join(layouts)
        stream = _read_units(layout)
        if not stream.pieces.any():
            others = " or the other sources" if len(names) > 1 else ""
            raise InputError(f"There are no words in {names[0]}{others}.")

        line_starts, stanza_starts = _verse_starts(stream, layout)
        vocabulary, tokens = build_vocabulary(stream, line_starts)
        first_lines = np.cumsum([0] + [len(each.texts) for each in layouts[:-1]])
        return cls(
            vocabulary=vocabulary,
            tokens=tokens,
            line_starts=line_starts,
            stanza_starts=stanza_starts,
            nesting=nesting_of(stream),
            line_numbers=layout.numbers.take(stream.lines),
            source_starts=np.searchsorted(stream.lines[1:], first_lines).astype(np.int64) + 1,
            source_names=names,
            punctuated=_mostly_stopped(stream),
            originals=tuple(map(Original.of, sources, units)),
        )

    def locate(self, position: int) -> tuple[str, int]:
        """The name of the source that a position is in, and its line there, from 1."""
        position = position or 1  # A boundary counts to the unit before it, but the first has none.
        source = int(np.searchsorted(self.source_starts, position, "right")) - 1
        return self.source_names[source], int(self.line_numbers[position])


def _read_units(layout: Layout) -> Stream:
    stream = scan(layout.texts)
    mend_broken_words(stream, ~layout.verse & ~layout.by_line)
    resolve_quotes(stream, layout.paragraphs())
    resolve_dots(stream)
    merge_marks(stream)
    cut_units(stream, layout)
    balance(stream)
    merge_marks(stream)  # Dropping a quote can bring two marks together.
    # A boundary counts to the line that it ends.
    blanks = np.flatnonzero(stream.pieces == 0)[1:]
    stream.lines[blanks] = stream.lines[blanks - 1]
    return stream


def _verse_starts(stream: Stream, layout: Layout) -> tuple[Flags, Flags]:
    """Which positions begin a line of verse, and which a stanza."""
    places = np.append(1, np.flatnonzero(np.diff(stream.lines[1:])) + 2)
    lines = stream.lines[places]
    line_starts, stanza_starts = np.zeros((2, len(stream.pieces)), np.bool_)
    line_starts[places] = layout.verse[lines] & ~layout.turnover[lines]
    stanza_starts[places] = line_starts[places] & (np.diff(layout.paragraphs()[lines], prepend=0) > 0)
    return line_starts, stanza_starts


def _mostly_stopped(stream: Stream) -> bool:
    kinds = stream.kinds()
    kinds = kinds[kinds != Kind.CLOSE]
    lasts = kinds[np.flatnonzero(kinds == Kind.NONE)[1:] - 1]
    return bool(2 * np.count_nonzero(lasts == Kind.STOP) > len(lasts))
