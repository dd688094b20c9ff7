"""Crossing on a word that is only like the one at the edge: "the fox" may go on as "the dog" does."""

import numpy as np

from verseloom.index.suffixes import Ints, pack
from verseloom.search.plan import Plan

_SIMILAR_WORDS = 4


def similar_peers(plan: Plan, gap: int) -> Ints:
    """Gaps before the words that are used most like the word after this gap."""
    index, corpus = plan.index, plan.index.corpus
    own = corpus.tokens.item(gap)

    def build() -> Ints:
        ranked = index.classes.most_like(own, 4 * _SIMILAR_WORDS)
        ids = [
            id_
            for id_ in ranked
            if id_ != own and corpus.vocabulary[id_].word and corpus.vocabulary[own].word
        ]
        found = [index.tokens.suffixes.find(pack([id_]))[:100] for id_ in ids[:_SIMILAR_WORDS]]
        return np.concatenate([np.empty(0, np.int32), *found])

    peers = index.table("similar", own, build, keep=4096)
    before = corpus.tokens[peers - 1]
    return peers[
        np.flatnonzero((corpus.nesting[peers] == corpus.nesting[gap]) & (before != corpus.tokens[gap - 1]))
    ]
