"""Listing a corpus's n-grams: its different runs of each length that stay within a sentence."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from verseloom.corpora.arrays import Longs
from verseloom.index.indexed import IndexedCorpus
from verseloom.language.branching import Branching


class Grams(NamedTuple):
    """The n-grams of one length, sorted. One is known by its place here, but a unigram by its token's id."""

    contexts: Longs
    """Each without its last token, among the n-grams that are one shorter."""
    shorter: Longs
    """Each without its first token, among the same."""
    tokens: Longs
    """The last token of each."""
    first_ranks: Longs
    counts: Longs


def longer_grams(index: IndexedCorpus, order: int, continues: bool = False) -> Iterator[Grams]:
    """Bigrams, trigrams and so on. With `continues`, those below the order have continuation counts."""
    tokens, positions = index.tokens.tokens, index.tokens.suffixes.positions
    gram_at = tokens  # For each position, the n-gram of the last length that starts there.
    for length in range(2, order + 1):
        ranks, counts = index.derive(Branching).in_sentences(length, continues and length < order)
        if not len(ranks):
            return
        starts = positions[ranks]
        contexts, shorter, last = (
            column.take(starts).astype(np.int64) for column in (gram_at, gram_at[1:], tokens[length - 1 :])
        )
        yield Grams(contexts, shorter, last, ranks, counts)
        if length < order:
            is_first = np.zeros(len(tokens), np.bool_)
            is_first[ranks] = True
            gram_at = (np.cumsum(is_first, dtype=np.int32) - 1).take(index.tokens.ranks)
