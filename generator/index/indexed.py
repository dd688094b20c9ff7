"""A corpus with its indexes, and room for the tables that searches derive from them."""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache, partial
from typing import Any, TypeVar, TypeVarTuple, cast

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.arrays import Flags
from verseloom.corpora.corpus import Corpus
from verseloom.corpora.marks import CLOSERS, DASH, INVERTED, STOPS
from verseloom.corpora.tokens import BOUNDARY, Token
from verseloom.index.classes import WordClasses
from verseloom.index.suffixes import Ints
from verseloom.index.tables import Tables, table_property
from verseloom.index.tokens import TokenIndex
from verseloom.index.words import WordIndex

Table = TypeVar("Table")
Key = TypeVarTuple("Key")
_SMALL_WORD = 6.5
_TABLES_KEPT = 256


class IndexedCorpus:
    tagged_verbs: Flags | None = None
    """Per position: is it a finite verb? None unless a lexicon has tagged the corpus."""

    def __init__(
        self,
        corpus: Corpus,
        token_suffixes: Ints | None = None,
        word_suffixes: Ints | None = None,
        tables: Tables | None = None,
    ) -> None:
        self.corpus, self.tables = corpus, tables or Tables()
        self.tokens = TokenIndex(corpus.tokens, token_suffixes, self.tables)
        self._word_suffixes = word_suffixes
        self._derived: dict[object, Callable[..., Any]] = {}

    @cached_property
    def words(self) -> WordIndex:
        return WordIndex(self.corpus, self._word_suffixes, self.tables)

    @table_property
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

    @table_property
    def sentence_starts(self) -> Ints:
        return np.flatnonzero(self.corpus.tokens[:-1] == BOUNDARY.id).astype(np.int32) + np.int32(1)

    @table_property
    def is_sentence_end(self) -> Flags:
        """Per position."""
        flags = np.zeros(len(self.corpus.tokens), bool)
        flags[self.sentence_ends] = True
        return flags

    @cached_property
    def inner_stops(self) -> bytes:
        """Per position: a stop that the sentence goes on after."""
        return self._inner_stops.tobytes()

    @table_property
    def _inner_stops(self) -> Flags:
        is_stop = self.flags(lambda token: token.text in STOPS)[self.corpus.tokens]
        is_stop[:-1] &= self.corpus.tokens[1:] != BOUNDARY.id
        return is_stop

    @cached_property
    def classes(self) -> WordClasses:
        return WordClasses(self.corpus, self.uses, self.tables)

    @table_property
    def uses(self) -> NDArray[np.int64]:
        """Per token id: how often it occurs."""
        return np.bincount(self.corpus.tokens, minlength=len(self.corpus.vocabulary))

    @cached_property
    def surprise(self) -> NDArray[np.float64]:
        """Per token id: minus the logarithm of its share of the corpus."""
        return np.asarray(np.log(len(self.corpus.tokens) / np.maximum(self.uses, 1)))

    @table_property
    def is_word(self) -> Flags:
        return self.flags(lambda token: token.word)

    @table_property
    def is_name(self) -> Flags:
        return self.flags(
            lambda token: token.text[:1].isupper() and token.word.partition("'")[0] not in ("i", "o")
        )

    @cached_property
    def is_telling(self) -> Flags:
        """Per token id: is it a word that is neither a name nor one of the commonest?"""
        return self.is_word & ~self.is_name & (self.surprise > _SMALL_WORD)

    @cached_property
    def nests(self) -> Flags:
        """Per token id: does it open or close a quote, a bracket, a sentence, or a question with ¿?"""
        inverted = [mark for pair in INVERTED.items() if pair[0] in self._ids for mark in pair]
        return self.listed(["", *CLOSERS, *CLOSERS.values(), *inverted])

    def can_stand(self, positions: NDArray[Any], nesting: NDArray[Any] | int) -> Flags:
        """May the token at each position come where these quotes and brackets are open? A word always may."""
        return np.asarray(
            (self.corpus.nesting[positions] == nesting) | ~self.nests[self.corpus.tokens[positions]]
        )

    def flags(self, test: Callable[[Token], object]) -> Flags:
        """Per token id: does the token pass this test?"""
        return np.fromiter(map(bool, map(test, self.corpus.vocabulary)), bool, len(self.corpus.vocabulary))

    def listed(self, spellings: Iterable[str]) -> Flags:
        """Per token id: is it one of these folded words or marks?"""
        found = np.zeros(len(self.corpus.vocabulary), bool)
        found[[id_ for spelling in spellings for id_ in self._ids.get(spelling, ())]] = True
        return found

    def positions_of(self, *words: str) -> Ints:
        return self.words.positions[self.words.find_each(words)]

    def sample_of_words(self, most: int) -> Ints:
        """The token ids of up to `most` words, spread evenly over the corpus."""
        positions = self.words.positions
        return self.corpus.tokens[positions[:: len(positions) // most + 1]]

    @cached_property
    def commonest_spellings(self) -> dict[str, Token]:
        """The commonest token for each folded word and each mark."""
        vocabulary = self.corpus.vocabulary
        tokens = [vocabulary[id_] for id_ in np.argsort(self.uses, kind="stable").tolist() if id_ > 1]
        return {token.word or token.text: token for token in tokens}

    def derive(self, build: Callable[["IndexedCorpus", *Key], Table], *key: *Key) -> Table:
        """`build(self, *key)`, cached. The latest results are kept: `build.kept` of them, if that is set."""
        if build not in self._derived:
            bound = partial(cast(Callable[..., Any], build), self)
            self._derived[build] = lru_cache(getattr(build, "kept", _TABLES_KEPT))(bound)
        table: Table = self._derived[build](*key)
        return table

    @cached_property
    def _ids(self) -> dict[str, list[int]]:
        ids: dict[str, list[int]] = {}
        for token in self.corpus.vocabulary:
            ids.setdefault(token.word or token.text, []).append(token.id)
        return ids
