"""A corpus of words as a corpus of characters or subwords, here both called pieces."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np
import regex
from numpy.typing import NDArray

from verseloom.corpora.arrays import runs
from verseloom.corpora.corpus import Corpus
from verseloom.corpora.errors import InputError, NeedsExtra
from verseloom.corpora.render import render
from verseloom.corpora.tokens import BOUNDARY, LINE_BREAK, Token
from verseloom.corpora.words import fold

SPLITS = ("char", "subword")
Cut = Callable[[str], list[str]]
_Shape = tuple[str, bool, bool]
"""What tells pieces apart: text, joins_left and joins_right."""

_characters: Cut = regex.compile(r"\X").findall
_MOST_SUBWORDS = 8000
_WORDS_TO_A_SUBWORD = 4  # With room for every word, none would be cut.
_MOST_REPEATS = 2000  # A word this common is sure to be one subword, so more copies only cost time.


class Splitter:
    """Cuts words as a corpus was cut. Marks stay whole."""

    def __init__(self, kind: str, words: list[Token], cut: Cut) -> None:
        self.kind = kind
        self.words = words
        """The vocabulary before it was cut."""
        self.vocabulary = [BOUNDARY, LINE_BREAK]
        self._cut = cut
        self._pieces = {(token.text, False, False): token for token in self.vocabulary}
        self._spellings = {fold(token.text): token.text for token in reversed(words)}

    def __call__(self, tokens: Sequence[Token]) -> list[int]:
        """The ids of the tokens' pieces; -1 for a piece that the corpus lacks."""
        return [piece.id for piece in self.pieces(tokens)]

    def pieces(self, tokens: Sequence[Token]) -> list[Token]:
        """The tokens' pieces. As in the corpus, the first word after a BOUNDARY takes a capital."""
        pieces: list[Token] = []
        opening = False
        for token in tokens:
            pieces += self._known_pieces(token, opening)
            opening = not token.text or (opening and not token.word)
        return pieces

    def learn(self, token: Token) -> list[int]:
        """The ids of the pieces of one of the corpus's own tokens. New pieces join the vocabulary."""
        shapes = _shapes(token, self._cut)
        for text, left, right in shapes:
            if (text, left, right) not in self._pieces:
                self.vocabulary.append(Token(len(self.vocabulary), text, "", left, right, token.printed))
                self._pieces[text, left, right] = self.vocabulary[-1]
        return [self._pieces[shape].id for shape in shapes]

    def _known_pieces(self, token: Token, opening: bool) -> list[Token]:
        """Of the ways to spell and cut a token, the first that leaves the fewest pieces unknown."""
        usual = replace(token, text=self._spellings.get(fold(token.text), token.text))
        capital = _capitalized(usual)
        first = capital if opening or token.text == capital.text else usual
        ways = []
        for spelling in (first, capital, replace(token, text=token.text.lower())):
            for cut in (self._cut, self._longest_pieces):
                shapes = _shapes(spelling, cut)
                ways.append([self._pieces.get(each) or Token(-1, each[0], "", *each[1:]) for each in shapes])
                if all(piece.id >= 0 for piece in ways[-1]):
                    return ways[-1]
        return min(ways, key=lambda way: sum(piece.id < 0 for piece in way))

    def _longest_pieces(self, text: str) -> list[str]:
        """A cut into pieces that the corpus has, for a new word whose usual subwords it lacks."""
        parts: list[str] = []
        while text:
            heads = (text[:size] for size in range(min(len(text), 32), 0, -1))
            parts.append(
                next((head for head in heads if (head, bool(parts), False) in self._pieces), text[0])
            )
            text = text[len(parts[-1]) :]
        return parts


def split_corpus(corpus: Corpus, tokens: str) -> tuple[Corpus, Splitter]:
    """The corpus in pieces, and what cuts other text in the same way.

    A piece is no word, so `render` gives it no capital. Each unit's capital is therefore spelt out here.
    """
    if tokens not in SPLITS:
        raise InputError(f"Unknown tokens {tokens!r}. Choose from word, {', '.join(SPLITS)}.")
    spellings, spelt = _with_capitals(corpus)
    cut = _characters if tokens == "char" else _train_subwords(spellings, np.bincount(spelt).tolist())
    splitter = Splitter(tokens, corpus.vocabulary, cut)
    cuts = [splitter.learn(spelling) for spelling in spellings]

    cut_sizes = np.array([len(ids) for ids in cuts])
    sizes = cut_sizes[spelt]
    starts = np.append([0], np.cumsum(sizes))
    in_cuts = runs((np.cumsum(cut_sizes) - cut_sizes)[spelt], sizes)
    line_starts, stanza_starts = np.zeros((2, starts[-1]), np.bool_)
    line_starts[starts[:-1]], stanza_starts[starts[:-1]] = corpus.line_starts, corpus.stanza_starts
    pieces = replace(
        corpus,
        vocabulary=splitter.vocabulary,
        tokens=np.array([piece for ids in cuts for piece in ids], np.int32)[in_cuts],
        line_starts=line_starts,
        stanza_starts=stanza_starts,
        nesting=np.repeat(corpus.nesting, sizes),
        line_numbers=np.repeat(corpus.line_numbers, sizes),
        source_starts=starts.take(corpus.source_starts, mode="clip"),
    )
    return pieces, splitter


def _shapes(token: Token, cut: Cut) -> list[_Shape]:
    """The shape of each piece into which a token is cut. A mark is one piece."""
    parts = cut(token.text) if token.word else [token.text]
    return [
        (part, number > 0 or token.joins_left, number == len(parts) - 1 and token.joins_right)
        for number, part in enumerate(parts)
    ]


def _capitalized(token: Token) -> Token:
    return replace(token, text=render([token])) if token.word else token


def _with_capitals(corpus: Corpus) -> tuple[list[Token], NDArray[np.intp]]:
    """The spellings in use once each unit has its capital, and the index of the one at each position."""
    words = np.flatnonzero(np.array([bool(token.word) for token in corpus.vocabulary])[corpus.tokens])
    openers = words[np.searchsorted(words, np.flatnonzero(corpus.tokens == BOUNDARY.id)[:-1])]
    codes = 2 * corpus.tokens
    codes[openers] += 1
    used = np.bincount(codes) > 0
    spellings = [
        _capitalized(corpus.vocabulary[code // 2]) if code % 2 else corpus.vocabulary[code // 2]
        for code in np.flatnonzero(used).tolist()
    ]
    return spellings, (np.cumsum(used) - 1)[codes]


def _train_subwords(spellings: list[Token], counts: list[int]) -> Cut:
    """Byte-pair encoding (Sennrich, Haddow and Birch 2016), learnt from the corpus itself."""
    try:
        from tokenizers import Tokenizer, models, pre_tokenizers, trainers
    except ImportError as error:
        raise NeedsExtra.to("learn subwords", "subword") from error

    def repeated() -> Iterator[str]:
        for token, count in zip(spellings, counts, strict=True):
            yield f"{token.text} " * min(count, _MOST_REPEATS) if token.word else ""

    letters = len(set("".join(token.text for token in spellings)))
    size = letters + min(_MOST_SUBWORDS, max(len(spellings) // _WORDS_TO_A_SUBWORD, 20))
    tokenizer = Tokenizer(models.BPE(unk_token="\0"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    # With a prefix for inner pieces, the trainer would break ties differently in each process.
    trainer = trainers.BpeTrainer(
        vocab_size=size, min_frequency=2, special_tokens=["\0"], show_progress=False
    )
    tokenizer.train_from_iterator(repeated(), trainer)
    return lambda text: [text[start:stop] for start, stop in tokenizer.encode(text).offsets]
