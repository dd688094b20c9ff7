"""Top-k and top-p: only the likelier tokens may follow each context."""

from collections.abc import Sequence
from functools import lru_cache

from verseloom.constraints.protocol import Constraint
from verseloom.corpora.tokens import BOUNDARY, LINE_BREAK, Token
from verseloom.index.indexed import IndexedCorpus
from verseloom.search.task import Decoding, Task


def likeliest(counts: dict[int, int], decoding: Decoding) -> dict[int, int]:
    """The tokens that survive the cut, with their counts. Of equals, the lower id is kept."""
    ranked = sorted(counts, key=lambda id_: -counts[id_])[
        : 1 if decoding.temperature == 0 else decoding.top_k
    ]
    kept, wanted = {}, (decoding.top_p or 1) * sum(counts[id_] for id_ in ranked)
    for id_ in ranked:
        if wanted > 1e-9:
            kept[id_] = counts[id_]
            wanted -= counts[id_]
    return kept


class Truncation(Constraint[tuple[int, ...]]):
    """The state is the tokens to the right, as far as one context reaches."""

    advice = "raise top-k, top-p or the temperature"

    def __init__(self, index: IndexedCorpus, order: int, decoding: Decoding) -> None:
        self._length = order - 1

        @lru_cache(1 << 16)
        def kept(context: tuple[int, ...]) -> frozenset[int]:
            return frozenset(likeliest(index.tokens.following(context), decoding))

        self._kept = kept

    def start(self) -> tuple[int, ...]:
        return (BOUNDARY.id,)

    def extend(self, state: tuple[int, ...], token: Token) -> tuple[int, ...] | None:
        if token is LINE_BREAK:
            return state
        if token.id < 0:  # The user's own word has no counts to be judged by.
            return ()
        gram = (token.id, *state)
        if token is BOUNDARY:
            # A sentence's first tokens have shorter contexts.
            fits = all(gram[size] in self._kept(gram[:size]) for size in range(1, len(gram)))
            return self.start() if fits else None
        fits = len(gram) <= self._length or gram[self._length] in self._kept(gram[: self._length])
        return gram[: self._length] if fits else None

    def __str__(self) -> str:
        return "the cut to the likeliest tokens"


def truncation(index: IndexedCorpus, task: Task) -> Sequence[Truncation]:
    decoding = task.decoding
    if decoding and (decoding.top_k or decoding.top_p or decoding.temperature == 0):
        return [Truncation(index, task.orders[0], decoding)]
    return []
