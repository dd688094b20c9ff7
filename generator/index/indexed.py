"""A corpus with its indexes, and room for the tables that searches derive from them."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import cached_property
from time import monotonic
from typing import Any, TypeVar

import numpy as np

from verseloom.corpora.corpus import Corpus
from verseloom.corpora.marks import CLOSERS, DASH, STOPS
from verseloom.corpora.tokens import BOUNDARY
from verseloom.index.classes import WordClasses
from verseloom.index.suffixes import Ints
from verseloom.index.tokens import TokenIndex
from verseloom.index.words import WordIndex

Table = TypeVar("Table")
_TABLES_KEPT = 48


class IndexedCorpus:
    def __init__(
        self, corpus: Corpus, token_suffixes: Ints | None = None, word_suffixes: Ints | None = None
    ) -> None:
        self.corpus = corpus
        self.tokens = TokenIndex(corpus.tokens, token_suffixes)
        self._word_suffixes = word_suffixes
        self._tables: dict[str, OrderedDict[Hashable, Any]] = {}
        self.seconds_preparing = 0.0

    @cached_property
    def words(self) -> WordIndex:
        return WordIndex(self.corpus, self._word_suffixes)

    @cached_property
    def sentence_ends(self) -> Ints:
        """The boundary after each sentence, but for those that break off on a dash."""
        tokens = self.corpus.tokens
        ends = np.flatnonzero(tokens == BOUNDARY.id)[1:].astype(np.int32)
        last = [self.corpus.vocabulary[id_] for id_ in np.flatnonzero(np.bincount(tokens[ends - 1]))]
        closers = [token.id for token in last if token.text in CLOSERS.values()]
        before = tokens[ends - 1 - np.isin(tokens[ends - 1], closers)]
        dashes = [
            id_ for id_ in np.flatnonzero(np.bincount(before)) if self.corpus.vocabulary[id_].text == DASH
        ]
        whole = ends[~np.isin(before, dashes)]
        return whole if len(whole) and self.corpus.punctuated else ends

    @cached_property
    def is_sentence_end(self) -> bytes:
        """Per position."""
        flags = np.zeros(len(self.corpus.tokens), bool)
        flags[self.sentence_ends] = True
        return flags.tobytes()

    @cached_property
    def inner_stops(self) -> bytes:
        """Per position: a stop that the sentence goes on after."""
        is_stop = np.array([token.text in STOPS for token in self.corpus.vocabulary])[self.corpus.tokens]
        is_stop[:-1] &= self.corpus.tokens[1:] != BOUNDARY.id
        return bytes(is_stop)

    @cached_property
    def classes(self) -> WordClasses:
        return WordClasses(self.corpus)

    def positions_of(self, word: str) -> Ints:
        return self.words.positions[self.words.find([word])]

    @contextmanager
    def preparing(self) -> Iterator[None]:
        """For work that is done once for the corpus, and is not held against a timeout."""
        started, before = monotonic(), self.seconds_preparing
        yield
        self.seconds_preparing = before + monotonic() - started

    def table(self, kind: str, key: Hashable, build: Callable[[], Table], keep: int = _TABLES_KEPT) -> Table:
        """Build a table once. Of each kind, the `keep` last used are kept."""
        tables = self._tables.get(kind) or self._tables.setdefault(kind, OrderedDict())
        if key in tables:
            tables.move_to_end(key)
        else:
            tables[key] = build()
            while len(tables) > keep:
                tables.popitem(last=False)
        table: Table = tables[key]
        return table
