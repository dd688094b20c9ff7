"""A corpus with its indexes, and room for the tables that searches derive from them."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from verseloom.corpora.corpus import Corpus
from verseloom.corpora.tokens import BOUNDARY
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
        self.words = WordIndex(corpus, word_suffixes)
        self._tables: dict[str, OrderedDict[Hashable, Any]] = {}

    @cached_property
    def sentence_ends(self) -> Ints:
        """The position of the boundary after each sentence."""
        return np.flatnonzero(self.corpus.tokens == BOUNDARY.id)[1:].astype(np.int32)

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
