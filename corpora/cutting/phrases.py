"""The steps that turn pieces into words and marks. A corpus and a query both go through them."""

from collections.abc import Container, Sequence

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.arrays import Flags
from verseloom.corpora.cutting.dots import resolve_dots
from verseloom.corpora.cutting.hyphens import mend_broken_words
from verseloom.corpora.cutting.pieces import Stream, scan
from verseloom.corpora.cutting.punctuation import merge_marks
from verseloom.corpora.cutting.quotes import resolve_quotes
from verseloom.corpora.cutting.signs import drop_markup, glue_signs


def resolve(
    stream: Stream,
    paragraph_of_line: NDArray[np.int32],
    prose_lines: Flags,
    known: Container[str] | None = None,
    may_go_on: bool = False,
) -> None:
    """Settle, in place, what each doubtful hyphen, quote, dot and sign is.

    The spellings `known` to a corpus decide if they are given, and otherwise the text's own habits do. If the
    text `may_go_on`, its last dot can be that of an abbreviation. Otherwise that dot is a stop.
    """
    drop_markup(stream)
    mend_broken_words(stream, prose_lines, known)
    resolve_quotes(stream, paragraph_of_line, known)
    resolve_dots(stream, known, may_go_on)
    glue_signs(stream)
    merge_marks(stream)


def cut_phrases(
    texts: Sequence[str], known: Container[str] | None = None, may_go_on: bool = False, mend: bool = True
) -> Stream:
    """One stream for many texts, with a blank on either side of each.

    If `known` is given, each text is cut just as it would be by itself.
    """
    stream = scan([text.replace("\n", " ") for text in texts])
    numbers = np.arange(max(len(texts), 1), dtype=np.int32)
    starts = stream.lines[1:-1].searchsorted(numbers[1:]) + 1
    stream.insert(starts, 0, beside=starts)
    resolve(stream, numbers, np.full(len(numbers), mend), known, may_go_on)
    if not texts:
        stream.remove([1])
    return stream
