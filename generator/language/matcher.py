"""Where a phrase's tokens stand, in the running text and in what was set aside."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from math import prod

import numpy as np

from verseloom.corpora.arrays import Longs
from verseloom.corpora.errors import InputError
from verseloom.corpora.marks import CLOSERS, DASH, STOPS
from verseloom.corpora.tokens import BOUNDARY, Token
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.suffixes import Ints, pack
from verseloom.language.encoding import GAP, UNKNOWN, Encoder
from verseloom.language.whole import Whole

_MOST_RUNS = 64
_NEAR = 3  # Most pairs of common words are in some heading, but few runs of this length.
_ENCLOSING = frozenset([*CLOSERS, *CLOSERS.values()])
Phrase = list[Token]


class Matcher:
    """Finds phrases. Reading moves the quotes at a sentence's end, so there they need not match."""

    def __init__(self, index: IndexedCorpus) -> None:
        self._index, whole = index.tokens, index.derive(Whole)
        self.corpus, self._set_aside, self._added = whole.corpus, whole.set_aside, whole.added
        self._encoder = Encoder(whole, None) if len(whole.set_aside) else index.derive(Encoder, None)
        vocabulary = self.corpus.vocabulary
        self.usual = np.array([(self._encoder.usual(token) or token).id for token in vocabulary])
        """For each token, the one that is its word's usual spelling."""
        self._bare = self.usual.copy()
        """For each token, the one that is its word with no mark, so that "the" finds "[T]he"."""
        for token in vocabulary:
            if token.word and token.word != token.text.lower():
                self._bare[token.id] = (self._encoder.usual(Token(-1, token.word, token.word)) or token).id
        self._others: dict[int, set[int]] = defaultdict(set)
        for found_by in (self.usual, self._bare):
            for id_ in np.flatnonzero(found_by != np.arange(len(vocabulary))).tolist():
                self._others[found_by.item(id_)].add(id_)
        self._is_word = np.array([bool(token.word) for token in vocabulary])
        self._encloses = np.array([token.text in _ENCLOSING for token in vocabulary])
        self._counts = np.bincount(self.usual, np.bincount(self._index.tokens, minlength=len(vocabulary)))
        self._near_asides = {run for size in range(1, _NEAR + 1) for run in self._runs_with_aside(size)}
        """The short runs that touch what was set aside. Any other is in the running text or nowhere."""

    def encode(self, phrases: Sequence[str]) -> list[Phrase]:
        if not self._encoder.words:
            raise InputError("Phrases are found among words, not characters or subwords.")
        encoded = self._encoder.phrases(phrases, gaps=True)
        if not encoded.lengths.all():
            raise InputError(f"{phrases[int(encoded.lengths.argmin())]!r} holds no word or mark.")
        tokens = [encoded.table[entry] for entry in encoded.entries.tolist()]
        bounds = pairwise([0, *np.cumsum(encoded.lengths).tolist()])
        return [[token for token in tokens[start:stop] if token is not BOUNDARY] for start, stop in bounds]

    def occurrences(self, phrase: Phrase) -> Longs:
        """A row for each, in order: the positions in `corpus` of its first and last tokens, then its gaps."""
        found = np.concatenate([self._places(way) for way in self._endings(phrase)])
        inner = _without_edge_quotes(phrase)
        if not len(found) and 0 < len(inner) < len(phrase):
            return self.occurrences(inner)
        return found[np.unique(found[:, 0], return_index=True)[1]]

    def runs(self, phrase: Phrase) -> list[tuple[int, ...]] | None:
        """The phrase's spellings as runs of ids, or None if counting those would not give its count."""
        if GAP in phrase or any(map(_may_end, phrase[:-1])) or len(self._endings(phrase)) > 1:
            return None
        spellings = [self._spellings(token) for token in phrase]
        is_simple = prod(map(len, spellings)) <= _MOST_RUNS and _without_edge_quotes(phrase) == phrase
        return list(product(*spellings)) if is_simple and not self._may_be_aside(phrase) else None

    def _endings(self, phrase: Phrase) -> list[Phrase]:
        """The ways to read a phrase. A last dot may end a sentence, or belong to its word."""
        *rest, last = phrase
        if last.word and last.text.endswith("."):
            other = [*rest, *(self._encoder.spelt_so(text) for text in (last.text[:-1], "."))]
        elif last.text == "." and rest and rest[-1].word:
            other = [*rest[:-1], self._encoder.spelt_so(f"{rest[-1].text}.")]
        else:
            return [phrase]
        return [phrase] if None in other else [phrase, list(filter(None, other))]

    def _spellings(self, token: Token) -> list[int]:
        usual = self.usual.item(token.id)
        return [usual, *self._others.get(usual, ())]

    def _may_be_aside(self, phrase: Phrase) -> bool:
        if GAP in phrase or any(map(_may_end, phrase[:-1])):
            return bool(self._near_asides)
        ids, size = tuple([self._bare.item(token.id) for token in phrase]), min(len(phrase), _NEAR)
        return any(ids[start : start + size] in self._near_asides for start in range(len(ids) - size + 1))

    def _runs_with_aside(self, size: int) -> Iterator[tuple[int, ...]]:
        """The bare ids of each run of this length that holds a token which was set aside."""
        starts = np.unique(self._set_aside[:, None] - np.arange(size))
        runs = self.corpus.tokens.take(starts[:, None] + np.arange(size), mode="clip")
        return map(tuple, self._bare[runs].tolist())

    def _places(self, phrase: Phrase) -> Longs:
        """The rows of `occurrences` for one reading. A phrase may hold what was set aside, or skip it."""
        running = self._followed(self._index.tokens, self._candidates(phrase), phrase)
        running += self._added.searchsorted(running, "right")
        if not self._may_be_aside(phrase):
            return running
        reach = np.arange(len(phrase) + 3 * sum(map(_may_end, phrase)))  # A boundary may be between quotes.
        near = (self._set_aside[:, None] - reach).ravel()
        return np.concatenate([running, self._followed(self.corpus.tokens, near, phrase)])

    def _candidates(self, phrase: Phrase) -> Longs:
        """Where the phrase would start in the running text, by the rarest token of its first sentence."""
        size = next((number for number, token in enumerate(phrase, 1) if _may_end(token)), len(phrase))
        given = [number for number in range(size) if phrase[number] is not GAP]
        if not given:
            return np.arange(len(self._index.tokens))
        rarest = min(given, key=lambda number: self._counts[self.usual[phrase[number].id]])
        found = [self._index.suffixes.find(pack([id_])) for id_ in self._spellings(phrase[rarest])]
        return np.concatenate(found).astype(np.int64) - rarest

    def _followed(self, tokens: Ints, starts: Longs, phrase: Phrase) -> Longs:
        """The rows of `occurrences` for those starts from which the tokens go on as the phrase does."""
        starts = starts[starts >= 0]
        rows, at = np.stack([starts, starts], axis=1), starts
        crossed = np.zeros(len(at), np.bool_)  # A sentence has just ended here.
        for token in phrase:
            excused = crossed & (token.text in _ENCLOSING)
            there = tokens.take(at, mode="clip")
            usual = self.usual[max(token.id, UNKNOWN)]
            fits = (
                self._is_word[there]
                if token is GAP
                else (self.usual[there] == usual) | (self._bare[there] == usual)
            )
            kept = fits | excused
            if not kept.any():
                return np.empty((0, 2 + phrase.count(GAP)), np.int64)
            rows, at, crossed = rows.compress(kept, axis=0), at[kept], excused[kept]
            rows[~crossed, 1] = at[~crossed]
            rows = np.column_stack([rows, at]) if token is GAP else rows
            at = at + ~crossed
            if _may_end(token):
                end = self._past_quotes(tokens, at)
                crossed = tokens.take(end, mode="clip") == BOUNDARY.id
                at = np.where(crossed, self._past_quotes(tokens, end + 1), at)
        return rows

    def _past_quotes(self, tokens: Ints, at: Longs) -> Longs:
        while (skipped := self._encloses[tokens.take(at, mode="clip")]).any():
            at = at + skipped
        return at


def _may_end(token: Token) -> bool:
    return token.text in STOPS or token.text == DASH


def _without_edge_quotes(phrase: Phrase) -> Phrase:
    """The phrase without the quotes and brackets at its ends, which reading drops around a whole unit."""
    inner = [number for number, token in enumerate(phrase) if token.text not in _ENCLOSING]
    return phrase[inner[0] : inner[-1] + 1] if inner else phrase
