"""A page to be erased: all of its words, headings too, and where each is printed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.arrays import Flags, Floats, number
from verseloom.corpora.marks import KINDS, STOPS, Kind
from verseloom.corpora.source import Spec
from verseloom.corpora.tokens import Token
from verseloom.corpora.words import visible
from verseloom.draft import Piece, positions_by_line, tokens_of
from verseloom.guides.builtin import builtin
from verseloom.guides.choice import is_english
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.spots import Spot, spots
from verseloom.language.whole import Whole
from verseloom.poem import Span
from verseloom.search.erasure.roles import (
    EDGE,
    SMALL_WORD_LAST,
    UNFINISHED,
    VERBS,
    english_roles,
    plain_roles,
)
from verseloom.search.finding import Found


@dataclass(eq=False)
class Erasure(Found):
    """A poem that is left of a page when the rest is deleted."""

    page: str = field(repr=False)
    kept: list[Spot] = field(repr=False)
    """The characters of the page that are left: a start and a stop for each run, in order."""

    def draw(self, path: Spec, style: str = "black") -> None:
        """Write the page as .svg, .html or .pdf, with the rest blacked out, or with "fade" faded."""
        from verseloom.printing.erasure import draw_erasure

        draw_erasure(self.page, self.kept, path, style)


class Page(IndexedCorpus):
    def __init__(self, index: IndexedCorpus) -> None:
        corpus = index.derive(Whole).corpus
        if corpus is index.corpus:
            super().__init__(corpus, index.tokens.suffixes.positions, index.words.suffixes.positions)
        else:
            super().__init__(corpus)
        self.text = corpus.originals[0].source().text
        tokens = tokens_of([(0, len(corpus.tokens))], corpus)
        self._spots = spots(self.text, tokens, (corpus.line_numbers - 1).clip(0).tolist())
        self.is_stop = self.listed(STOPS)
        self.is_pause = self.listed([mark for mark, kind in KINDS.items() if kind == Kind.PAUSE])
        is_printed = np.array([bool(spot) for spot in self._spots])
        self.can_stay: Flags = (self.is_word | self.is_stop | self.is_pause)[corpus.tokens] & is_printed
        """Per position. Quotes and brackets always go, so none is left without its fellow."""

    @cached_property
    def surprise(self) -> NDArray[np.float64]:
        """One page cannot tell which words are rare, so in English the built-in guide's lexicon does."""
        if self.derive(is_english):
            return builtin().surprise(self.corpus.vocabulary)
        return np.asarray(np.log(len(self.corpus.tokens) / np.maximum(self.uses, 1)))

    @cached_property
    def spellings(self) -> NDArray[np.int32]:
        """Per position: a number that tokens share if they are one token and are printed alike."""
        tokens = zip(self.corpus.tokens.tolist(), self._spots, strict=True)
        return number([f"{id_} {self.text[slice(*spot)] if spot else ''}" for id_, spot in tokens], "")[0]

    @cached_property
    def roles(self) -> NDArray[np.int32]:
        """Per position: the number of the part that its word plays."""
        return self._numbered_roles[0]

    @cached_property
    def tagged_verbs(self) -> Flags | None:  # type: ignore[override]
        return self.plays(VERBS) if self.derive(is_english) else None

    @cached_property
    def has_capital(self) -> Flags:
        return np.array(
            [bool(spot and self.text[spot[0] : spot[1]].lstrip("'’‘")[:1].isupper()) for spot in self._spots]
        )

    @cached_property
    def unfinished(self) -> Floats:
        """Per position: what it costs to end a sentence on the word there."""
        numbers, names = self._numbered_roles
        costs = np.array([UNFINISHED.get(name, SMALL_WORD_LAST) for name in names])[numbers]
        is_word = self.is_word[self.corpus.tokens]
        return np.asarray(
            is_word * np.where(np.roll(is_word, -1), costs, costs * (costs == SMALL_WORD_LAST) / 2)
        )

    @cached_property
    def is_small(self) -> Flags:
        """Per token id: it has a capital only where a sentence or a line begins."""
        return self.flags(lambda token: token.text.islower())

    def plays(self, roles: Sequence[str]) -> Flags:
        """Per position: is its role one of these?"""
        numbers, names = self._numbered_roles
        return np.array([name in roles for name in names])[numbers]

    @cached_property
    def _numbered_roles(self) -> tuple[NDArray[np.int32], list[str]]:
        tokens = tokens_of([(0, len(self.corpus.tokens))], self.corpus)
        return number((english_roles if self.derive(is_english) else plain_roles)(tokens), EDGE)

    def spelling(self, position: int) -> str:
        """The token as the page prints it. A word that is broken across two lines comes back whole."""
        start, stop = self._spot(position)
        printed = self.text[start:stop]
        return self._token(position).text if len(printed.split()) > 1 else visible(printed)

    def printed(self, positions: Sequence[int]) -> str:
        """These tokens as one line, in which each mark keeps the spaces that the page gives it."""
        text, is_joined = "", True
        for position in positions:
            token, (start, stop) = self._token(position), self._spot(position)
            is_tight = token.joins_left and (token.word or not self.text[start - 1 : start].isspace())
            text += " " * (not is_joined and not is_tight) + (spelling := self.spelling(position))
            is_joined = token.joins_right and spelling != "-" and not self.text[stop : stop + 1].isspace()
        return text

    def erasure(self, text: str, seed: int, pieces: list[Piece]) -> Erasure:
        runs = [run for line in positions_by_line(pieces) for run in _runs(line)]
        kept = [(self._spot(run[0])[0], self._spot(run[-1])[1]) for run in runs]
        quoted: list[list[int]] = []
        for run in runs:  # A mark that stands alone on the page is credited with the word before it.
            quoted.append(run if self._token(run[0]).word else quoted.pop() + run)
        spans = [Span(self.printed(run), *self.corpus.locate(run[0])) for run in quoted]
        return Erasure(text, seed, pieces, self.corpus, spans, self.text, kept)

    def _token(self, position: int) -> Token:
        return self.corpus.vocabulary[self.corpus.tokens.item(position)]

    def _spot(self, position: int) -> Spot:
        spot = self._spots[position]
        assert spot
        return spot


def _runs(positions: list[int]) -> list[list[int]]:
    """The positions, grouped where they follow each other.

    >>> _runs([2, 3, 4, 9, 11, 12])
    [[2, 3, 4], [9], [11, 12]]
    """
    together = groupby(enumerate(positions), lambda pair: pair[1] - pair[0])
    return [[position for _, position in run] for _, run in together]
