"""The corpus as bare words, with no case, marks or sentence ends: the view in which novelty is judged."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.arrays import runs
from verseloom.corpora.corpus import Corpus
from verseloom.corpora.words import words as words_of
from verseloom.index.asides import AsideRuns
from verseloom.index.suffixes import WIDTH, Ints, SuffixArray, pack
from verseloom.index.tables import Tables, table_property
from verseloom.index.windows import LONGEST, WindowFilter

_FILTER_AFTER = 20
"""A length gets a filter after so many questions, and after more in a large corpus."""


class WordIndex:
    """Finds runs of folded words. A word's place counts words; its position counts tokens."""

    def __init__(self, corpus: Corpus, suffixes: Ints | None = None, tables: Tables | None = None) -> None:
        self._corpus, self.tables = corpus, tables or Tables()
        self.ids: dict[str, int] = {"": 0}
        by_token = np.array(
            [self.ids.setdefault(token.word, len(self.ids)) for token in corpus.vocabulary], np.int32
        )
        is_word, get = cache(lambda: (by_token > 0)[corpus.tokens]), self.tables.get
        self.positions: Ints = get("word positions", lambda: np.flatnonzero(is_word()).astype(np.int32))
        """The position of the word at each place."""
        self.places: Ints = get("places", lambda: np.cumsum(is_word(), dtype=np.int32) - is_word())
        """How many words come before each position."""
        self.stream: Ints = get("words", lambda: by_token[corpus.tokens[self.positions]])
        is_word.cache_clear()  # Sorting is the peak of a build.
        self.suffixes = SuffixArray(self.stream, suffixes, get("word uses", lambda: np.bincount(self.stream)))
        self._asked: Counter[int] = Counter()
        self._filters: dict[int, WindowFilter] = {}

    @table_property
    def _opens_line(self) -> NDArray[np.bool_]:
        """Per place: does a line of verse begin there?"""
        opens = np.zeros(len(self.stream) + 1, bool)
        opens[self.places[self._corpus.line_starts]] = True
        return opens

    @table_property
    def _closes_line(self) -> NDArray[np.bool_]:
        closes = self._opens_line.copy()
        closes[self.places[self._corpus.source_starts]] = closes[-1] = True
        return closes

    def pack(self, words: Sequence[str]) -> bytes:
        """Folded words as a packed run. Words that the corpus lacks all get an id that it never holds."""
        return pack([self.ids.get(word, 0) for word in words])

    def find(self, words: Sequence[str]) -> Ints:
        """The places at which a phrase starts."""
        return self.suffixes.find(self.pack(words))

    def find_each(self, words: Sequence[str]) -> Ints:
        """The places of these words, one word after another."""
        return self.sample(words, len(self.stream))[0]

    def sample(self, words: Sequence[str], most: int) -> tuple[Ints, int]:
        """Up to about `most` of those places, evenly spread, and how many each of them stands for."""
        ids = np.array([self.ids.get(word, 0) for word in words], np.int64)
        lows, highs = self.suffixes.ranks_of_each(ids)
        ends = np.cumsum(highs - lows)
        total = int(ends[-1]) if len(ends) else 0
        if total <= most:
            return self.suffixes.positions[runs(lows, highs - lows)], 1
        taken = np.arange(0, total, stride := total // most + 1)
        return self.suffixes.positions[taken + (highs - ends)[ends.searchsorted(taken, "right")]], stride

    def holds(self, run: bytes) -> bool:
        """Is this packed run in the corpus? Here and below, what was set aside counts too."""
        return self.suffixes.holds(run) or run in self._set_aside.windows(len(run))

    def holds_any(self, packed: bytes, starts: Sequence[int], length: int) -> bool:
        """Is any of the runs of `length` words that start at these byte offsets in the corpus?"""
        self._asked[length] += 1
        # The filter pays for itself only when many texts are written.
        if self._asked[length] == _FILTER_AFTER + len(self.stream) // 2000 and length <= LONGEST:
            self._filters[length] = WindowFilter(self.stream, length)
        size = length * WIDTH
        if (aside := self._set_aside.windows(size)) and any(packed[at : at + size] in aside for at in starts):
            return True
        suspects = self._filters[length].suspects(packed, starts) if length in self._filters else starts
        return any(self.suffixes.holds(packed[start : start + size]) for start in suspects)

    def is_line(self, run: bytes) -> bool:
        """Is this packed run a whole verse line of the corpus?"""
        if run in self._set_aside.wholes:
            return True
        starts = self.suffixes.find(run)
        ends = starts + len(run) // WIDTH
        return len(starts) > 0 and bool((self._opens_line[starts] & self._closes_line[ends]).any())

    @cached_property
    def _set_aside(self) -> AsideRuns:
        texts = {aside.text for reading in self._corpus.readings for aside in reading.set_aside}
        # No text holds this id, whereas the user's own words are packed as 0.
        unwritten = len(self.ids)
        return AsideRuns(pack([self.ids.get(word, unwritten) for word in words_of(text)]) for text in texts)
