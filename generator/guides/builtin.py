"""The built-in guide: a small English language model, run in NumPy. `docs/guide.md` says how it was made.

An LSTM reads the whole text. An amateur beside it sees only the last two tokens, and so knows the stock
phrases and nothing else. A word gains by as much as the first likes it better than the second, which is
contrastive decoding (Li and others, 2023). It gains too by being like the telling words so far.
"""

from collections.abc import Sequence
from copy import copy
from functools import cache, cached_property, lru_cache
from importlib import resources
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.arrays import Longs
from verseloom.corpora.tokens import BOUNDARY, LINE_BREAK, Token
from verseloom.corpora.words import words
from verseloom.guides.lexicon import key_of

_Floats = NDArray[np.float32]
_OF_ITS_KIND = np.log(1 / 400)
"""The share that one unknown word has among those of its kind."""
CONTRAST, THEME = 1.2, 6.0
_TELLING = slice(250, 5000)
"""The ranks whose mean is the typical word. Commoner words than these say nothing of a theme."""
_TOPIC, _TOPIC_WORDS = 2.0, 100
"""How strong a theme a topic sets, and how many words of the text it outweighs."""
_ZIPF = 10.0
"""By Zipf's law, the word of rank n makes up about 1 / (`_ZIPF` * n) of a text."""
_BLANK_WORDS = 3
"""A theme is as weak as if so many words of no direction had come first."""


class _State(NamedTuple):
    """The parts of a state, with a column for each draft. One draft's state is its columns end to end."""

    hidden: _Floats
    cells: _Floats
    word: _Floats
    told: _Floats
    """How many telling words there have been."""
    theme: _Floats
    """Their mean direction."""
    output: _Floats
    """A token's score is this times the token's vector."""


class Builtin:
    def __init__(self, contrast: float = CONTRAST, theme: float = THEME) -> None:
        """With both at 0, its scores are the LSTM's own."""
        self._contrast, self._theme = contrast, theme
        with resources.files("verseloom.guides").joinpath("english.npz").open("rb") as file:
            self._saved = dict(np.load(file))
        keys = self._saved["keys"].tobytes().decode().split("\n")
        self._numbers = {key: number for number, key in enumerate(keys)}
        self.is_kind = np.array([key[0] == "<" and len(key) > 1 for key in keys])
        """Per number: it stands for words that the guide does not know."""
        self._bias = self._saved["words_bias"] + np.float32(_OF_ITS_KIND) * self.is_kind
        self.number_of = lru_cache(1 << 18)(self._number_of)
        self._width, cells = self._saved["projection"].shape
        self._ends = np.cumsum([self._width, cells, self._width, 1, self._width, self._width])
        self._typical = self._vectors(np.arange(len(keys))[_TELLING]).mean(0)

    def start(self, topic: str, passages: Sequence[str]) -> _Floats:
        state = self._blank.copy()
        if numbers := [self._numbers[word] for word in words(topic) if word in self._numbers]:
            parts = _State(*np.split(state, self._ends[:-1]))
            parts.theme[:] = _TOPIC * self._directions(
                self._vectors(np.array(numbers)), np.array(numbers)
            ).mean(0)
            parts.told[:] = _TOPIC_WORDS
        return state

    def read(self, states: Sequence[_Floats], tokens: Sequence[Sequence[Token]]) -> list[_Floats]:
        further = list(states)
        numbers = [[self.number_of(token) for token in own if token is not LINE_BREAK] for own in tokens]
        for turn in range(max(map(len, numbers))):
            rows = [row for row, own in enumerate(numbers) if turn < len(own)]
            state = _State(*np.split(np.array([further[row] for row in rows]).T, self._ends[:-1]))
            stepped = np.vstack(self._step(state, np.array([numbers[row][turn] for row in rows]))).T.copy()
            for row, own in zip(rows, stepped, strict=True):
                further[row] = own
        return further

    def score(self, states: Sequence[_Floats], rows: Longs, tokens: Sequence[Token]) -> _Floats:
        # It was trained to need no sum over the vocabulary, so only the words asked about are looked at.
        numbers = self._numbers_of(tokens)
        themes, outputs = np.split(np.array([state[-2 * self._width :] for state in states])[rows], 2, 1)
        vectors = self._vectors(numbers)
        likeness = np.vecdot(self._directions(vectors, numbers), themes)
        return np.asarray(np.vecdot(vectors, outputs) + self._bias[numbers] + self._theme * likeness)

    def surprise(self, tokens: Sequence[Token]) -> NDArray[np.float64]:
        """Each token's surprise in nats, with no context. Zipf's law gives it from the word's rank."""
        numbers = self._numbers_of(tokens)
        return np.log(_ZIPF * np.where(self.is_kind[numbers], len(self.is_kind), numbers + 1))

    def directions(self, tokens: Sequence[Token]) -> _Floats:
        """A unit vector for each telling word, and zeros for any other token."""
        numbers = self._numbers_of(tokens)
        return self._directions(self._vectors(numbers), numbers)

    def likeness(self, tokens: Sequence[Token], words: Sequence[str]) -> _Floats:
        """The cosine of each token with each of some known words, or 0 for an unknown token."""
        own = self._numbers_of(tokens)
        rows, columns = (
            self._vectors(each) - self._typical for each in (own, np.array([*map(self._numbers.get, words)]))
        )
        cosines = _normalized(rows.T).T @ _normalized(columns.T) / self._width
        return np.asarray(cosines * ~self.is_kind[own, None])

    def weighing(self, contrast: float, theme: float) -> "Builtin":
        """The same model with other weights for its two additions."""
        _ = self._matrices  # Built now, they are shared.
        other = copy(self)
        other._contrast, other._theme = contrast, theme
        vars(other).pop("_blank", None)
        return other

    def _numbers_of(self, tokens: Sequence[Token]) -> Longs:
        return np.fromiter(map(self.number_of, tokens), np.int64, len(tokens))

    def _number_of(self, token: Token) -> int:
        return self._numbers[key_of(token, self._numbers)]

    def _vectors(self, numbers: Longs) -> _Floats:
        return np.asarray(self._saved["words"][numbers] * self._saved["words_scale"][numbers])

    def _directions(self, vectors: _Floats, numbers: Longs) -> _Floats:
        """How each telling word differs from the typical one. Other words have no direction."""
        offsets, is_telling = vectors - self._typical, (numbers >= _TELLING.start) & ~self.is_kind[numbers]
        return np.asarray(offsets * (is_telling / np.sqrt(np.vecdot(offsets, offsets)))[:, None])

    @cached_property
    def _matrices(self) -> list[_Floats]:
        names = "input", "recurrent", "projection", "up", "down", "amateur_up", "amateur_down"
        reading, recurrent, *others = (self._saved[name] * self._saved[f"{name}_scale"] for name in names)
        return [np.hstack([reading, recurrent]), *others]

    @cached_property
    def _blank(self) -> _Floats:
        return self.read([np.zeros(self._ends[-1], np.float32)], [[BOUNDARY]])[0]

    def _step(self, state: _State, numbers: Longs) -> _State:
        """Drafts are columns here, which BLAS multiplies faster when they are few."""
        saved, (gating, projection, up, down, amateur_up, amateur_down) = self._saved, self._matrices
        vectors = self._vectors(numbers)
        word = _normalized(vectors.T)
        gates = gating @ np.vstack([word, state.hidden])
        gates += saved["gates_bias"][:, None]
        enter, keep, new, leave = gates.reshape(4, len(state.cells), -1)
        cells = _sigmoid(keep) * state.cells + _sigmoid(enter) * np.tanh(new)
        hidden = projection @ (_sigmoid(leave) * np.tanh(cells))
        expert = _normalized(hidden)
        expert += down @ np.maximum(up @ expert + saved["up_bias"][:, None], 0)
        expert = _normalized(expert) * saved["gain"][:, None] + saved["offset"][:, None]
        amateur = np.maximum(
            amateur_up @ np.vstack([state.word, word]) + saved["amateur_up_bias"][:, None], 0
        )
        amateur = amateur_down @ amateur + saved["amateur_down_bias"][:, None]

        directions = self._directions(vectors, numbers).T
        told = state.told + directions.any(0)
        theme = (state.theme * (state.told + _BLANK_WORDS) + directions) / (told + _BLANK_WORDS)
        return _State(
            hidden, cells, word, told, theme.astype(np.float32), expert + self._contrast * (expert - amateur)
        )


@cache
def builtin() -> Builtin:
    return Builtin()


def _sigmoid(values: _Floats) -> _Floats:
    return np.asarray(np.tanh(values * 0.5) * 0.5 + 0.5)


def _normalized(columns: _Floats) -> _Floats:
    return np.asarray(columns / np.sqrt(np.square(columns).mean(0) + 1e-7))
