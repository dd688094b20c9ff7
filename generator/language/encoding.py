"""A user's texts as the corpus's own tokens, many at a time."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple, Protocol

import numpy as np

from verseloom.corpora.arrays import Flags, Longs, skip
from verseloom.corpora.arrays import runs as spread
from verseloom.corpora.corpus import Corpus
from verseloom.corpora.cutting.phrases import cut_phrases
from verseloom.corpora.cutting.units import after_stops
from verseloom.corpora.errors import InputError
from verseloom.corpora.marks import Kind
from verseloom.corpora.spelling.split import Splitter
from verseloom.corpora.spelling.vocabulary import describe
from verseloom.corpora.tokens import BOUNDARY, LINE_BREAK, Token
from verseloom.corpora.words import fold

UNKNOWN = LINE_BREAK.id
"""No corpus holds a line break, so its id is free to stand for every token that the corpus lacks."""
GAP = Token(-2, "zzgapzz", "zzgapzz")
"""`___` is read as this word, so that the quotes and dots around it are read as around any other."""
_GAP_MARK = re.compile("_{3,}")
_ASCII_WORD = re.compile(rf"(?!{GAP.text})[a-zA-Z]++(?:['\-][a-zA-Z]++)*+")
_PLAIN_PHRASE = re.compile(r" *(?:[^\W\d_]++(?:['\-][^\W\d_]++)*+[,;]?(?: ++|\Z))*+")


@dataclass(frozen=True)
class Encoded:
    """Texts end to end. The sentences of one text are parted by boundaries."""

    table: list[Token]
    """The different tokens. One that the corpus lacks keeps its text and has the id UNKNOWN."""
    entries: Longs
    """Which of them stands at each place."""
    lengths: Longs

    @cached_property
    def ids(self) -> Longs:
        return np.array([token.id for token in self.table], np.int64)[self.entries]


class _Uses(NamedTuple):
    """Texts end to end. A word or mark has up to two uses: as a sentence's first word, and elsewhere."""

    numbers: list[int]
    """For each different use, the number of its word or mark. The first is the boundary."""
    opening: list[bool]
    entries: Longs
    """Which use stands at each place."""
    lengths: Longs


def _key(token: Token) -> tuple[str, bool]:
    return token.text.lower(), bool(token.word) and token.joins_right


class HasCorpus(Protocol):
    corpus: Corpus


class Encoder:
    def __init__(self, index: HasCorpus, splitter: Splitter | None) -> None:
        self._punctuated = index.corpus.punctuated
        self._splitter = splitter
        self.vocabulary = splitter.vocabulary if splitter else index.corpus.vocabulary
        whole = splitter.words if splitter else self.vocabulary
        self.words = [token for token in whole if token.word]
        self._exact = {(token.text, token.joins_left, token.joins_right): token for token in whole}
        # A word's usual spelling comes before any other in a vocabulary.
        self._usual = {_key(token): token for token in reversed(whole)}
        self._by_word = {token.word: token for token in reversed(self.words)}
        self._spaced = {token.text: token for token in whole if not (token.joins_left or token.joins_right)}
        self._known = {text for text, _ in self._usual}

    def usual(self, token: Token) -> Token | None:
        """The corpus's token for this one, whatever its letter case, and however a sign is spaced."""
        return self._usual.get(_key(token)) or self._by_word.get(token.word)

    def spelt_so(self, text: str) -> Token | None:
        """The corpus's token with just these letters and marks, in any letter case."""
        return self._usual.get((text.lower(), False))

    def spell(self, token: Token, opening: bool) -> list[Token]:
        """The corpus's token or pieces for a word or mark. A sentence's opening capital tells nothing."""
        if token.text == GAP.text:
            return [GAP]
        if self._splitter:
            pieces = self._splitter.pieces([BOUNDARY, token] if opening else [token])[opening:]
            return [piece if piece.id >= 0 else replace(piece, id=UNKNOWN) for piece in pieces]
        found = (None if opening else self._exactly(token)) or self.usual(token)
        return [found or (token if token.id == UNKNOWN else replace(token, id=UNKNOWN))]

    def phrases(self, texts: Sequence[str], gaps: bool = False, start: bool = False) -> Encoded:
        """Texts from anywhere in a sentence, or with `start` from its start. No end marker is added."""
        if gaps:
            texts = [_GAP_MARK.sub(GAP.text, text) for text in texts]
        encoded = self._spelt(*self._cut(texts, start, end=False))
        if gaps and any(GAP.text in token.text and token is not GAP for token in encoded.table):
            raise InputError("A gap stands for a whole word, so put spaces around ___.")
        return encoded

    def phrase(self, text: str, start: bool = False) -> list[int]:
        """The ids of one of `phrases`. Plain words need none of the work of cutting."""
        if not self._splitter and _PLAIN_PHRASE.fullmatch(text):
            pieces = text.replace(",", " ,").replace(";", " ;").split()
            if text.isascii() or all(piece.isascii() or piece in self._spaced for piece in pieces):
                return [self._token_for(piece, start and not place).id for place, piece in enumerate(pieces)]
        ids: list[int] = self.phrases([text], start=start).ids.tolist()
        return ids

    def as_written(self, texts: Sequence[str]) -> Encoded:
        """Phrases in their own letter case, so that a word in another case is one that the corpus lacks."""
        pieces, uses = self._cut(texts, start=False, end=False)
        table = [self._exactly(token) or token for token in map(_unknown, pieces[1:])]
        return Encoded([BOUNDARY, *table], uses.entries, uses.lengths)

    def sentences(self, texts: Sequence[str]) -> Encoded:
        """Texts from a sentence's start. Where the corpus has stops, a text without one has not ended."""
        return self._spelt(*self._cut(texts, start=True, end=True))

    def corpus(self, corpus: Corpus) -> Encoded:
        """Another corpus as one text, less its first boundary."""
        entries = np.append(corpus.tokens.astype(np.int64), [0])
        separators = np.zeros(len(entries), np.bool_)
        separators[[0, -1]] = True
        is_word = np.array([bool(token.word) for token in corpus.vocabulary])
        uses = _find_uses(entries, is_word, separators, start=True)
        return self._spelt_tokens([corpus.vocabulary[number] for number in uses.numbers[1:]], uses)

    def _exactly(self, token: Token) -> Token | None:
        return self._exact.get((token.text, token.joins_left, token.joins_right))

    def _cut(self, texts: Sequence[str], start: bool, end: bool) -> tuple[list[str], _Uses]:
        """The texts cut as a corpus is, and the piece of each use."""
        if isinstance(texts, str):
            raise InputError("Give a list of texts, not one string.")
        stream = cut_phrases(texts, self._known, may_go_on=not end)
        separators = stream.pieces == 0
        ends = np.zeros_like(separators)
        lines = np.arange(len(texts) + 1, dtype=np.int32)
        ends[after_stops(stream, np.full(len(lines), not self._punctuated), lines, capitals_used=True)] = True
        if not end:
            ends &= ~separators
        elif not self._punctuated:
            ends[1:] = separators[1:] & ~separators[:-1]
        places, pieces = np.flatnonzero(ends), stream.lexicon.texts
        is_word = stream.lexicon.kinds() == Kind.WORD
        signs = np.flatnonzero(~is_word)[1:]
        is_word[signs] = [bool(_unknown(pieces[sign]).word) for sign in signs.tolist()]
        entries = np.insert(stream.pieces, places, 0).astype(np.int64)
        uses = _find_uses(entries, is_word, np.insert(separators, places, False), start)
        return list(map(pieces.__getitem__, uses.numbers)), uses

    def _spelt(self, pieces: list[str], uses: _Uses) -> Encoded:
        if self._splitter:
            return self._spelt_tokens(list(map(_unknown, pieces[1:])), uses)
        table = map(self._token_for, pieces[1:], uses.opening[1:])
        return Encoded([BOUNDARY, *table], uses.entries, uses.lengths)

    def _token_for(self, piece: str, opening: bool) -> Token:
        """As `spell`, in a model of words. Most pieces are plain words, which are quicker to look up."""
        if not opening and (found := self._spaced.get(piece)):
            return found
        if not _ASCII_WORD.fullmatch(piece):
            return self.spell(_unknown(piece), opening)[0]
        word = piece.lower()
        return self._usual.get((word, False)) or self._by_word.get(word) or Token(UNKNOWN, piece, word)

    def _spelt_tokens(self, tokens: list[Token], uses: _Uses) -> Encoded:
        """There is a token for each use but the boundary, and it may take several of the corpus's."""
        spelt = [[BOUNDARY], *map(self.spell, tokens, uses.opening[1:])]
        sizes = np.fromiter(map(len, spelt), np.int64)
        entries = spread((np.cumsum(sizes) - sizes)[uses.entries], sizes[uses.entries])
        ends = np.append([0], np.cumsum(sizes[uses.entries]))[np.cumsum(uses.lengths)]
        return Encoded(list(chain.from_iterable(spelt)), entries, np.diff(ends, prepend=0))


def _unknown(piece: str) -> Token:
    return Token(UNKNOWN, *describe(piece, fold(piece)))


def _find_uses(numbers: Longs, is_word: Flags, separators: Flags, start: bool) -> _Uses:
    """Number 0 is a boundary, or one of the separators that stand on either side of each text."""
    breaks = np.flatnonzero(numbers == 0)
    is_mark = ~is_word.take(numbers)
    is_mark[breaks] = False
    openers = skip(breaks[:-1][start | ~separators[breaks[:-1]]] + 1, is_mark, 1)
    codes = 2 * numbers
    codes[openers[numbers[openers] > 0]] += 1
    is_used = np.bincount(codes) > 0
    used = np.flatnonzero(is_used)
    entries = (np.cumsum(is_used) - 1).take(codes[~separators])
    lengths = np.diff(np.flatnonzero(separators)) - 1
    return _Uses((used // 2).tolist(), (used % 2 == 1).tolist(), entries, lengths)
