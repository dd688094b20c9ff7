"""Attribution by one Kneser-Ney language model for each author."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from verseloom.authorship.masks import Masks
from verseloom.authorship.memo import Memo
from verseloom.authorship.works import Passage, Work, count_authors
from verseloom.corpora.arrays import Floats
from verseloom.corpora.corpus import Corpus
from verseloom.corpora.tokens import BOUNDARY, LINE_BREAK, Token
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.suffixes import Ints
from verseloom.language.encoding import UNKNOWN
from verseloom.language.model import LanguageModel

_ORDER = 3


class LanguageModels:
    """A score is the mean log2 probability of a token. One vocabulary makes the models comparable."""

    def __init__(self, works: Sequence[Work], masks: Masks) -> None:
        self._masks = masks
        self._id_by_spelling = Memo(self._id_of)
        spellings = set[str]().union(*(work.passage for work in works))
        words = sorted(set(map(self._masks.word, spellings)))
        self._ids = {word: number for number, word in enumerate(words, UNKNOWN + 1)}
        streams = [[BOUNDARY.id] for _ in range(count_authors(works))]
        for work in works:
            streams[work.author] += [*self._encode(work.passage), BOUNDARY.id]
        self._streams = [np.array(stream, np.int32) for stream in streams]

    def scores(self, passages: Sequence[Passage]) -> Floats:
        runs = list(map(self._encode, passages))
        rows = np.repeat(np.arange(len(runs)), [len(run) for run in runs])
        # A word that no author uses would only favour whoever left the least text.
        known = np.concatenate(runs) != UNKNOWN
        totals = [
            np.bincount(rows, np.log2(model.probabilities(runs)) * known, len(runs)) for model in self._models
        ]
        scores: Floats = np.array(totals).T / np.maximum(np.bincount(rows, known, len(runs)), 1)[:, None]
        return scores

    def _encode(self, passage: Passage) -> list[int]:
        return list(map(self._id_by_spelling.__getitem__, passage))

    def _id_of(self, spelling: str) -> int:
        return self._ids.get(self._masks.word(spelling), UNKNOWN)

    @cached_property
    def _models(self) -> list[LanguageModel]:
        vocabulary = [BOUNDARY, LINE_BREAK, *(Token(id_, word, word) for word, id_ in self._ids.items())]
        return [LanguageModel(IndexedCorpus(_corpus(vocabulary, stream)), _ORDER) for stream in self._streams]

    def __getstate__(self) -> dict[str, Any]:
        # An index cannot be sent to another process, but is quick to build there.
        return {name: value for name, value in vars(self).items() if name != "_models"}


def _corpus(vocabulary: list[Token], tokens: Ints) -> Corpus:
    """Each work is one unit, so that how a sentence opens depends on how the last one closed."""
    return Corpus(
        vocabulary=vocabulary,
        tokens=tokens,
        line_starts=np.zeros(len(tokens), np.bool_),
        stanza_starts=np.zeros(len(tokens), np.bool_),
        nesting=np.zeros(len(tokens), np.uint8),
        line_numbers=np.ones(len(tokens), np.int32),
        source_starts=np.ones(1, np.int64),
        source_names=["author"],
        punctuated=True,
    )
