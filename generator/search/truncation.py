"""Top-k and top-p: only the likelier tokens may follow each context."""

from collections.abc import Sequence
from functools import lru_cache

from verseloom.constraints.protocol import Constraint
from verseloom.corpora.tokens import BOUNDARY, LINE_BREAK, Token
from verseloom.index.indexed import IndexedCorpus
from verseloom.task import Decoding, Task


def likeliest(counts: dict[int, int], decoding: Decoding) -> dict[int, int]:
    """The tokens that survive the cut, with their counts. Of equals, the one listed first is kept.

    >>> likeliest({7: 1, 8: 5, 9: 2}, Decoding(top_k=2))
    {8: 5, 9: 2}
    """
    most = 1 if decoding.temperature == 0 else decoding.top_k
    ranked = sorted(counts, key=lambda id_: -counts[id_])[:most]
    kept, wanted = {}, (decoding.top_p or 1) * sum(counts[id_] for id_ in ranked)
    for id_ in ranked:
        if wanted > 1e-9:
            kept[id_] = counts[id_]
            wanted -= counts[id_]
    return kept


class Truncation(Constraint[tuple[int, ...]]):
    """The state is the context of the next token."""

    advice = "raise top-k, top-p or the temperature"

    def __init__(
        self, index: IndexedCorpus, order: int, decoding: Decoding, openings: frozenset[str]
    ) -> None:
        """`openings` are the words that the user has chosen to open on."""
        self._length, self._openings = order - 1, openings

        @lru_cache(1 << 16)
        def kept(context: tuple[int, ...]) -> frozenset[int]:
            # A text may open where no sentence does. Its context is then the tokens that it has.
            counts = index.tokens.following(context) or index.tokens.following(context[1:])
            return frozenset(likeliest(counts, decoding))

        self._kept = kept

    def start(self) -> tuple[int, ...]:
        return (BOUNDARY.id,)

    def extend(self, state: tuple[int, ...], token: Token) -> tuple[int, ...] | None:
        if token is LINE_BREAK:
            return state
        if token.id < 0:  # The user's own word has no counts to be judged by.
            return ()
        is_judged = bool(state or not self._length) and not (
            state == self.start() and token.word in self._openings
        )
        if is_judged and token.id not in self._kept(state[: self._length]):
            return None
        return self.start() if token is BOUNDARY else (*state, token.id)[len(state) >= self._length :]

    def __str__(self) -> str:
        return "the cut to the likeliest tokens"


def truncation(index: IndexedCorpus, task: Task) -> Sequence[Truncation]:
    decoding = task.decoding
    if decoding and (decoding.top_k or decoding.top_p or decoding.temperature == 0):
        openings = frozenset(word for each in task.constraints for word in each.opens_with()[:1])
        return [Truncation(index, task.orders[0], decoding, openings)]
    return []
