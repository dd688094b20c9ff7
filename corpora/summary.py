"""What was read from each source, for its owner to check."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from verseloom.corpora.arrays import Flags
from verseloom.corpora.asides import Aside
from verseloom.corpora.corpus import Corpus
from verseloom.corpora.words import words


@dataclass(frozen=True)
class Summary:
    source: str
    format: str
    encoding: str | None
    unit: str
    words: int
    """How many it has, counting those that are set aside."""
    set_aside: tuple[Aside, ...]


def summaries(corpus: Corpus) -> list[Summary]:
    before = np.append([0], np.cumsum(_is_word(corpus)))
    running = np.diff(before[corpus.source_starts], append=before[-1]).tolist()
    return [
        Summary(original.name, original.format, original.encoding, unit, count + _count(asides), asides)
        for original, (unit, asides), count in zip(corpus.originals, corpus.readings, running, strict=False)
    ]


def words_set_aside(corpus: Corpus) -> tuple[int, int]:
    """The number of words that are set aside, and the number of all words."""
    aside = _count(aside for reading in corpus.readings for aside in reading.set_aside)
    return aside, aside + int(np.count_nonzero(_is_word(corpus)))


def _is_word(corpus: Corpus) -> Flags:
    return np.array([bool(token.word) for token in corpus.vocabulary]).take(corpus.tokens)


def _count(asides: Iterable[Aside]) -> int:
    return len(words("\n".join(aside.text for aside in asides)))
