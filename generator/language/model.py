"""A language model of any order and smoothing, read straight off the corpus's suffix array."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.arrays import Floats, Longs
from verseloom.corpora.corpus import Corpus
from verseloom.corpora.errors import InputError
from verseloom.corpora.source import Source, Spec
from verseloom.corpora.spelling.split import Splitter
from verseloom.corpora.tokens import BOUNDARY, Token
from verseloom.corpora.turns import takes_turns
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.suffixes import pack
from verseloom.language.arpa import arpa_names, write_arpa
from verseloom.language.blend import Blend, Shares
from verseloom.language.encoding import GAP, UNKNOWN, Encoded, Encoder
from verseloom.language.estimator import Method
from verseloom.language.labels import END, START, UNKNOWN_WORD, Distribution, Labels
from verseloom.language.ranges import flatten
from verseloom.language.scores import Score, ranked
from verseloom.language.smoothing import SMOOTHINGS

Item = TypeVar("Item")

# Beyond these orders, held-out perplexity hardly falls. A model that cannot back off gets bigrams.
AUTO_ORDERS = {"word": 4, "subword": 5, "char": 8}
_TOKENS_AT_ONCE = 1 << 19  # Bounds the memory that trying every word in a gap takes.


@takes_turns
class LanguageModel:
    """The probabilities of an index at one order and smoothing. Making one trains nothing.

    `order` is the n of n-gram, "auto", or "unbounded" for the longest context that the corpus has.
    `k` serves add-k alone. `splitter` is needed where the index holds characters or subwords.
    With `shares`, each part of the corpus has a model of its own, and these are averaged.
    """

    def __init__(
        self,
        index: IndexedCorpus,
        order: int | str = "auto",
        smoothing: str = "kneser-ney",
        k: float = 1.0,
        splitter: Splitter | None = None,
        shares: Shares = (),
    ) -> None:
        if smoothing not in SMOOTHINGS:
            raise InputError(f"Unknown smoothing {smoothing!r}. Choose from {', '.join(SMOOTHINGS)}.")
        if not (isinstance(k, int | float) and 1e-100 <= k <= 1e100):
            raise InputError(f"k must be a number above 0, such as 1 or 0.01, not {k!r}.")
        if order == "auto":
            order = (
                AUTO_ORDERS[splitter.kind if splitter else "word"] if SMOOTHINGS[smoothing].backs_off else 2
            )
        if order != "unbounded" and (isinstance(order, str | bool | float) or not order or order < 1):
            raise InputError(f"The order must be a whole number from 1, auto or unbounded, not {order!r}.")
        self.order = None if order == "unbounded" else int(order)
        """None if it is unbounded."""
        self._index, self._splitter = index, splitter
        outcomes = len(splitter.vocabulary if splitter else index.corpus.vocabulary)
        self._backs_off = SMOOTHINGS[smoothing].backs_off
        self._blend = Blend(index, shares, Method(self.order, smoothing, k, outcomes))

    def next(self, text: str = "", start: bool = False, limit: int | None = None) -> Distribution:
        """What follows a text. It is taken from mid-sentence, unless it is empty or `start` is set.

        Here and in `before` and `fill`, a `limit` keeps only so many of the likeliest, which is quicker.
        """
        ids = self._encoder.phrase(text, start)
        context = [BOUNDARY.id, *ids] if start or not text.strip() else _not_empty(ids, text)
        is_spaced = bool(self._splitter) and context[-1] != BOUNDARY.id
        return self._labels(END, is_spaced).over(self._blend.following(self._trimmed(context)), limit)

    def before(self, text: str = "", limit: int | None = None) -> Distribution:
        """What precedes a text, by Bayes' rule. An empty text stands for a sentence's end."""
        ids = _not_empty(self._encoder.phrase(text), text) if text.strip() else [BOUNDARY.id]
        if self.order is None:
            ids = ids[: max(self._seen(ids), 1)]
        every = np.arange(len(self._encoder.vocabulary))
        return self._labels(START, False).over(self._between([], every, np.ones_like(every), ids), limit)

    def fill(self, text: str, start: bool = False, limit: int | None = None) -> Distribution:
        """Which word fits the one `___` of a text: each in proportion to the whole text's probability."""
        ids = [BOUNDARY.id] * start + self._encoder.phrases([text], gaps=True, start=start).ids.tolist()
        if ids.count(GAP.id) != 1:
            raise InputError(f'Mark one gap, as in "the ___ fox". This text has {ids.count(GAP.id)}.')
        gap = ids.index(GAP.id)
        opening = ids[gap - 1] == BOUNDARY.id

        labels, spellings, sizes = self._index.derive(_candidates, self._splitter, opening)
        return labels.over(self._between(ids[:gap], spellings, sizes, ids[gap + 1 :]), limit)

    def score(self, text: str) -> Score:
        """How likely a text is, from a sentence's start."""
        return self.score_many([text])[0]

    def score_many(self, texts: Sequence[str]) -> list[Score]:
        """As `score`, and far faster than one at a time."""
        encoded, bits = self._surprisals(texts)
        spellings = np.array([token.text or END for token in encoded.table], object).take(encoded.entries)
        bounds = np.append([0], np.cumsum(encoded.lengths))
        unknown = np.flatnonzero(encoded.ids == UNKNOWN)
        lacking = _sliced(spellings[unknown].tolist(), unknown.searchsorted(bounds))
        distinct = (list(dict.fromkeys(some)) if len(some) > 1 else some for some in lacking)
        return list(
            map(Score, texts, _sliced(spellings.tolist(), bounds), _sliced(bits.tolist(), bounds), distinct)
        )

    def log2_many(self, texts: Sequence[str]) -> Floats:
        """Only the `log2` of each text's score, which is faster still."""
        encoded, bits = self._surprisals(texts)
        return 0.0 - np.add.reduceat(bits, np.cumsum(encoded.lengths) - encoded.lengths)

    def rank(self, texts: Sequence[str]) -> list[Score]:
        """The texts' scores, lowest perplexity first."""
        return ranked(self.score_many(texts))

    def perplexity(self, held_out: str | Corpus) -> float:
        """The perplexity of a whole text, which is read as a corpus is."""
        encoded = self._read(held_out)
        return math.exp2(_bits(self._blend.probabilities([BOUNDARY.id], encoded.ids, encoded.lengths)).mean())

    def probabilities(self, runs: Sequence[Sequence[int]], context: Sequence[int] = ()) -> Floats:
        """For runs of token ids that each follow `context`: every token's probability, end to end."""
        return self._blend.probabilities(list(context), *flatten(runs))

    def save_arpa(self, path: Spec) -> list[int]:
        """Write an ARPA file, and count its n-grams of each length. Only another such file is overwritten."""
        if self.order is None:
            raise InputError("An ARPA file needs a fixed order, such as 4.")
        if not self._backs_off:
            able = ", ".join(name for name, kind in SMOOTHINGS.items() if kind.backs_off)
            raise InputError(f"An ARPA file needs a smoothing that backs off: {able}.")
        return write_arpa(path, self._index, self.order, self._arpa_names, self._blend)

    def arpa_sentences(self, text: str | Corpus) -> list[str]:
        """A text's sentences in the tokens of the ARPA file, as another program must be given them."""
        ids = self._read(text).ids
        sentences = np.split(self._arpa_names[ids], np.flatnonzero(ids == BOUNDARY.id) + 1)[:-1]
        return [" ".join(sentence[:-1]) for sentence in sentences]

    def _surprisals(self, texts: Sequence[str]) -> tuple[Encoded, Floats]:
        encoded = self._encoder.sentences(texts)
        if not encoded.lengths.all():
            raise _no_tokens(texts[int(encoded.lengths.argmin())])
        return encoded, _bits(self._blend.probabilities([BOUNDARY.id], encoded.ids, encoded.lengths))

    def _read(self, text: str | Corpus) -> Encoded:
        if isinstance(text, str):
            unit = "sentence" if self._index.corpus.punctuated else "line"
            text = Corpus.from_sources([Source("the held-out text", text)], unit)
        return self._encoder.corpus(text)

    @cached_property
    def _arpa_names(self) -> NDArray[np.object_]:
        return np.array(arpa_names(self._encoder.vocabulary, self._splitter is not None), object)

    @cached_property
    def _encoder(self) -> Encoder:
        return self._index.derive(Encoder, self._splitter)

    def _labels(self, boundary: str, is_spaced: bool) -> Labels:
        return self._index.derive(_labels, self._splitter, boundary, is_spaced)

    def _between(self, left: list[int], candidates: Longs, sizes: Longs, right: list[int]) -> Floats:
        """Each candidate's share of the probability of left + candidate + right.

        The candidates' ids lie end to end, and `sizes` says how many each has.
        """
        # What lies beyond the reach of a context that holds the gap is the same for every candidate.
        reach = self._seen(right) + 1 if self._backs_off or self.order is None else len(right)
        if BOUNDARY.id in right:
            reach = min(reach, right.index(BOUNDARY.id) + 1)
        right = right[: reach if self.order is None else min(reach, self.order - 1)]
        left, step, costs = self._trimmed(left), _TOKENS_AT_ONCE // (len(right) + 1) + 1, []
        ends = np.cumsum(sizes)
        for first in range(0, len(sizes), step):
            some, their_ends = sizes[first : first + step], ends[first : first + step]
            start, lengths = their_ends[0] - some[0], some + len(right)
            places = np.repeat(their_ends - start, len(right))
            ids = np.insert(candidates[start : their_ends[-1]], places, np.tile(right, len(some)))
            bits = _bits(self._blend.probabilities(left, ids, lengths))
            costs.append(np.add.reduceat(bits, np.cumsum(lengths) - lengths))
        cost = np.concatenate(costs)
        if np.isinf(cost.min()):
            return np.zeros(len(cost))
        weights: Floats = np.exp2(cost.min() - cost)
        return weights / float(weights.sum())

    def _trimmed(self, context: list[int]) -> list[int]:
        return context if self.order is None else context[max(len(context) + 1 - self.order, 0) :]

    def _seen(self, ids: list[int]) -> int:
        """How many of the first ids occur together in the corpus."""
        return self._index.tokens.suffixes.longest(pack(ids)) if ids else 0


def _candidates(
    index: IndexedCorpus, splitter: Splitter | None, opening: bool
) -> tuple[Labels, Longs, Longs]:
    """The words that may fill a gap: their labels, their ids end to end, and how many each has."""
    # "Rose" and "rose" are one candidate where a capital is due.
    encoder = index.derive(Encoder, splitter)
    texts: dict[tuple[int, ...], str] = {}
    for word in encoder.words:
        texts.setdefault(tuple([token.id for token in encoder.spell(word, opening)]), word.text)
    return Labels(texts.values()), *flatten(list(texts))


def _labels(index: IndexedCorpus, splitter: Splitter | None, boundary: str, is_spaced: bool) -> Labels:
    def label(token: Token) -> str:
        special = {BOUNDARY.id: boundary, UNKNOWN: UNKNOWN_WORD}.get(token.id)
        return special or " " * (is_spaced and not token.joins_left) + token.text

    return Labels(map(label, index.derive(Encoder, splitter).vocabulary))


def _not_empty(ids: list[int], text: str) -> list[int]:
    if not ids:
        raise _no_tokens(text)
    return ids


def _no_tokens(text: str) -> InputError:
    return InputError(f"{text!r} holds no word or mark.")


def _sliced(items: list[Item], bounds: Longs) -> Iterator[list[Item]]:
    """The items between each bound and the next.

    >>> list(_sliced(["a", "b", "c"], np.array([0, 2, 2, 3])))
    [['a', 'b'], [], ['c']]
    """
    return (items[start:stop] for start, stop in pairwise(bounds.tolist()))


def _bits(probabilities: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return 0.0 - np.log2(probabilities)
