"""What a text is written from: a corpus in the model's tokens, with its weights and its file."""

import os
from typing import Self

from verseloom import storage
from verseloom.corpora.corpus import Corpus
from verseloom.corpora.sources import Spec
from verseloom.corpora.spelling.split import Splitter, split_corpus
from verseloom.corpora.turns import takes_turns
from verseloom.index.indexed import IndexedCorpus
from verseloom.writing.weights import Weights, saved_weights, shares_in


@takes_turns
class Material:
    def __init__(self, words: IndexedCorpus, tokens: str = "word", weights: Weights = ()) -> None:
        self.words = words
        """The corpus in whole words."""
        self.index, self.tokens, self.weights = words, tokens, weights
        """The corpus in the model's tokens."""
        self.splitter: Splitter | None = None
        if tokens != "word":
            pieces, self.splitter = split_corpus(words.corpus, tokens)
            self.index = IndexedCorpus(pieces)
        self.shares = shares_in(self.corpus, weights)
        self._file: tuple[str, int] | None = None

    @classmethod
    def load(cls, path: Spec) -> Self:
        index, settings = storage.load(path)
        loaded = cls(index, str(settings.get("tokens", "word")), saved_weights(settings.get("weights")))
        loaded._remember(path)
        return loaded

    def save(self, path: Spec, tables: bool = True) -> None:
        """Write one file, which holds the corpus's whole text. Only another model is ever overwritten.

        With `tables`, it also holds what is slow to make, and is about six times as large.
        """
        from verseloom.writing.warming import warm

        if tables:
            storage.check_target(path)
            warm(self.words, os.path.dirname(os.path.realpath(path)))
        self.save_copy(path, tables)
        self._remember(path)

    def save_copy(self, path: Spec, tables: bool = True) -> None:
        """Save with only the tables that are made already, and leave `path`, the property, as it is."""
        storage.save(self.words, path, {"tokens": self.tokens, "weights": self.weights}, tables)

    @property
    def corpus(self) -> Corpus:
        return self.index.corpus

    @property
    def path(self) -> str | None:
        """The file that holds this very model, if there is one."""
        if (
            self._file
            and os.path.exists(self._file[0])
            and os.stat(self._file[0]).st_mtime_ns == self._file[1]
        ):
            return self._file[0]
        return None

    def _remember(self, path: Spec) -> None:
        self._file = os.path.abspath(path), os.stat(path).st_mtime_ns
