"""Reading sources a batch of lines at a time, so that a large corpus needs little more than its arrays."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.arrays import Flags
from verseloom.corpora.cutting.nesting import balance, nesting_of
from verseloom.corpora.cutting.phrases import resolve
from verseloom.corpora.cutting.pieces import Lexicon, Stream, scan
from verseloom.corpora.cutting.punctuation import merge_marks
from verseloom.corpora.cutting.units import cut_units
from verseloom.corpora.layout.page import Layout
from verseloom.corpora.limits import LONGEST_TOKEN, TooLarge
from verseloom.corpora.marks import Kind
from verseloom.corpora.spelling.typography import Habits, habits_of

BATCH_CHARACTERS = 2_500_000


@dataclass(frozen=True)
class Stretch:
    """Some or all of one source."""

    name: str
    layout: Layout
    opens_source: bool


@dataclass(frozen=True)
class Batch:
    """Whole units, each followed by a boundary. `Corpus` describes the arrays."""

    pieces: NDArray[np.int32]
    line_starts: Flags
    stanza_starts: Flags
    nesting: NDArray[np.uint8]
    line_numbers: NDArray[np.int32]
    source_starts: NDArray[np.int64]
    stopped_units: int
    habits: Habits


def in_batches(layouts: Iterable[tuple[str, Layout]]) -> Iterator[list[Stretch]]:
    """Yield batches of about `BATCH_CHARACTERS`.

    Small sources share one, and a large one is cut between units.
    """
    batch: list[Stretch] = []
    room = BATCH_CHARACTERS
    for name, layout in layouts:
        cuts = np.append(np.flatnonzero(layout.opens_unit[1:]) + 1, [len(layout.texts)])
        before = np.append([0], np.cumsum(layout.lengths))
        cut_at, first = before[cuts], 0
        while first < len(layout.texts):
            beyond = int(cuts[min(int(np.searchsorted(cut_at, before[first] + room)), len(cuts) - 1)])
            batch.append(Stretch(name, layout.part(first, beyond), first == 0))
            room -= int(before[beyond] - before[first])
            first = beyond
            if room <= 0:
                yield batch
                batch, room = [], BATCH_CHARACTERS
    if batch:
        yield batch


def read_batch(stretches: list[Stretch], lexicon: Lexicon) -> Batch:
    """Cut stretches into units. The pieces are numbered by `lexicon`, to which the new ones are added."""
    layout = Layout.join([stretch.layout for stretch in stretches])
    first_lines = np.cumsum([0] + [len(stretch.layout.texts) for stretch in stretches[:-1]])
    stream = scan(layout.texts)
    if (line := _line_of_long_word(stream)) is not None:
        name = stretches[int(np.searchsorted(first_lines, line, "right")) - 1].name
        raise TooLarge(
            f"{name}, line {layout.numbers[line]}: a word is longer than {LONGEST_TOKEN:,} characters. "
            "Remove it, or put spaces in it."
        )
    _make_units(stream, layout)

    kept = slice(1, None if stream.pieces.any() else 1)
    line_starts, stanza_starts = _verse_starts(stream, layout)
    openings = first_lines[[stretch.opens_source for stretch in stretches]]
    return Batch(
        pieces=lexicon.take_in(stream.lexicon).take(stream.pieces[kept]),
        line_starts=line_starts[kept],
        stanza_starts=stanza_starts[kept],
        nesting=nesting_of(stream)[kept],
        line_numbers=layout.numbers.take(stream.lines[kept]),
        source_starts=np.searchsorted(stream.lines[kept], openings).astype(np.int64),
        stopped_units=_stopped_units(stream),
        habits=habits_of(layout.texts, int(layout.lengths.sum())),
    )


def _line_of_long_word(stream: Stream) -> int | None:
    longest = max(stream.lexicon.texts, key=len)
    return int(stream.lines[stream.find(longest)[0]]) if len(longest) > LONGEST_TOKEN else None


def _make_units(stream: Stream, layout: Layout) -> None:
    resolve(stream, layout.paragraphs(), ~layout.verse & ~layout.by_line)
    cut_units(stream, layout)
    balance(stream)
    merge_marks(stream)  # Dropping a quote can bring two marks together.
    # A boundary counts to the line that it ends.
    blanks = np.flatnonzero(stream.pieces == 0)[1:]
    stream.lines[blanks] = stream.lines[blanks - 1]


def _verse_starts(stream: Stream, layout: Layout) -> tuple[Flags, Flags]:
    """Which positions begin a line of verse, and which a stanza."""
    line_starts, stanza_starts = np.zeros((2, len(stream.pieces)), np.bool_)
    if layout.verse.any() and stream.pieces.any():
        places = np.append([1], np.flatnonzero(stream.lines[2:] != stream.lines[1:-1]) + 2)
        lines = stream.lines[places]
        line_starts[places] = layout.verse[lines] & ~layout.turnover[lines]
        stanza_starts[places] = line_starts[places] & (np.diff(layout.paragraphs()[lines], prepend=0) > 0)
    return line_starts, stanza_starts


def _stopped_units(stream: Stream) -> int:
    """How many units end in a stop, looking past closing marks and emoji."""
    kinds = stream.kinds()
    kinds = kinds[(kinds != Kind.CLOSE) & (kinds != Kind.EMOJI)]
    return int(np.count_nonzero((kinds[:-1] == Kind.STOP) & (kinds[1:] == Kind.NONE)))
