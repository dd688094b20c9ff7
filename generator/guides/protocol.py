"""The one protocol that the built-in guides and users' own share."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeVar, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from verseloom.corpora.tokens import Token

State = TypeVar("State")


@runtime_checkable
class Guide(Protocol[State]):
    """A language model that reads from left to right, for many drafts at a time.

    A state stands for all that one draft has said. It is never changed, since several may grow from it.
    """

    def start(self, topic: str, passages: Sequence[str]) -> State:
        """The state before a text's first token. It may heed the topic, and some passages of the corpus."""

    def read(self, states: Sequence[State], tokens: Sequence[Sequence[Token]]) -> Sequence[State]:
        """Each state after its own few tokens, which may be none. BOUNDARY and LINE_BREAK are among them."""

    def score(self, states: Sequence[State], rows: NDArray[np.int64], tokens: Sequence[Token]) -> ArrayLike:
        """The natural logarithm of each token's probability after `states[row]`. No token is LINE_BREAK."""


@runtime_checkable
class Editor(Guide[State], Protocol):
    """A guide that knows what a text means. Its rhymes suit the subject, and its drafts are mended."""

    def judge(self, states: Sequence[State]) -> ArrayLike:
        """For each state, what the tokens that it read last add to the score, beyond their probability."""

    def suits(self, state: State, words: Sequence[str]) -> ArrayLike:
        """For each folded word, the logarithm of how much likelier this opening state makes it."""


AnyGuide = Guide[Any]
