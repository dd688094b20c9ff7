"""The lines that a cento can quote: those of verse, and in prose whole sentences."""

from functools import cached_property
from typing import Any

import numpy as np
import regex
from numpy.typing import NDArray

from verseloom.constraints.forms.measures import Hearing, Measure
from verseloom.corpora.arrays import Flags, Longs
from verseloom.corpora.render import render
from verseloom.corpora.tokens import BOUNDARY
from verseloom.corpora.words import visible
from verseloom.corpora.words import words as words_of
from verseloom.draft import tokens_of
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.spots import LINE_END, spots
from verseloom.search.steps import DEAD, steps_of

_QUOTES = frozenset("\"'`“‘”’")
_MARKS_BEFORE = regex.compile(r"(?r)(?:(?<!\S)[«—–-] +)?[^\s\p{L}\p{N},;:.!?]*$")
_MARKS_AFTER = regex.compile(r"(?:[^\s\p{L}\p{N}\p{Ps}]|\s+(?=[^\s\p{L}\p{N}«]+(?!\S)))*")


class Lines:
    def __init__(self, index: IndexedCorpus) -> None:
        self._index, corpus = index, index.corpus
        tokens, places = corpus.tokens, index.words.places
        sources = corpus.source_starts.searchsorted(index.sentence_starts, "right") - 1
        is_verse = np.logical_or.reduceat(corpus.line_starts, corpus.source_starts)
        self.is_edge: Flags = np.append(corpus.line_starts, True)
        """Per gap: a line ends before it."""
        self.is_edge[index.sentence_starts[~is_verse[sources]]] = self.is_edge[1] = True
        self.is_edge[corpus.source_starts[corpus.source_starts < len(tokens) - 1]] = True
        edges = np.flatnonzero(self.is_edge)
        starts, stops = edges[:-1], edges[1:]
        """The gaps at which each line starts and stops. A line holds any boundary that follows it."""
        # The search ends a line wherever a sentence ends with no stop, and opens none on a closing mark.
        is_inner_end = (tokens == BOUNDARY.id) & index.is_word[np.roll(tokens, 1)] & ~self.is_edge[1:]
        is_closing = index.flags(lambda token: token.joins_left and not token.word)
        is_quotable = (places[stops - 1] + index.is_word[tokens[stops - 1]] > places[starts]) & ~(
            np.logical_or.reduceat(is_inner_end, starts) | is_closing[tokens[starts]]
        )
        self.starts, self.stops = starts[is_quotable], stops[is_quotable]
        """Per line, as are the others. A line holds the boundary that follows it, if one does."""
        self.sizes = self.total(index.is_word[tokens])
        """Each line's number of words."""
        self.first_ids, self.last_ids = (
            tokens[index.words.positions[places[self.starts] + offset]] for offset in (0, self.sizes - 1)
        )
        """The token ids of each line's first and last word."""
        self.ends_sentence = tokens[self.stops - 1] == BOUNDARY.id

    def total(self, values: NDArray[Any]) -> NDArray[Any]:
        """The sum over each line of some values for each position."""
        sums = np.append(0, np.cumsum(values))
        return np.asarray(sums[self.stops] - sums[self.starts])

    def at(self, positions: NDArray[Any]) -> Longs:
        """The last line that begins at or before each position."""
        return np.asarray(self.starts.searchsorted(positions, "right") - 1)

    def printed(self, start: int, stop: int) -> str:
        """The text between two gaps as the source has it, with its own capitals and marks."""
        corpus = self._index.corpus
        source = int(corpus.source_starts.searchsorted(start, "right")) - 1
        numbers, tokens = corpus.line_numbers[start:stop].tolist(), tokens_of([(start, stop)], corpus)
        # A sentence may begin in the middle of a line of the file, so the line is matched from its start.
        first = start
        while first > corpus.source_starts[source] and corpus.line_numbers[first - 1] == numbers[0]:
            first -= 1
        lines = (corpus.line_numbers[first:stop] - numbers[0]).clip(0).tolist()
        text = "\n".join(self._rows[source][numbers[0] - 1 : numbers[-1]])
        found = spots(text, tokens_of([(first, stop)], corpus), lines)[start - first :]
        words = [spot for spot, token in zip(found, tokens, strict=True) if token.word]
        if not (words[0] and words[-1] and all(words)):
            return render(tokens)
        before, after = _MARKS_BEFORE.search(text, 0, words[0][0]), _MARKS_AFTER.match(text, words[-1][1])
        assert before and after
        # A quote that the corpus did not keep only carried a speech on from an earlier stanza.
        is_stray = tokens[0].word and before[0] in _QUOTES and _QUOTES.isdisjoint(after[0])
        quoted = visible(text[before.end() if is_stray else before.start() : after.end()])
        # What was set aside, or a word broken across lines, would change its words.
        is_same = words_of(quoted) == [token.word for token in tokens if token.word]
        return regex.sub(r"[ \t]*\n\s*|[ \t]+", " ", quoted) if is_same else render(tokens)

    @cached_property
    def _rows(self) -> "_Rows":
        return _Rows(self._index)


class _Rows(dict[int, list[str]]):
    """The lines of each source's file, read when first asked for."""

    def __init__(self, index: IndexedCorpus) -> None:
        self._originals = index.corpus.originals

    def __missing__(self, source: int) -> list[str]:
        return self.setdefault(source, LINE_END.split(self._originals[source].source().text))


def fitting(index: IndexedCorpus, measure: Measure, ear: Hearing | None, sieve: bytes) -> Flags:
    """Per line: does it keep the measure, with no token that the sieve bars?"""
    lines, steps = index.derive(Lines), index.derive(steps_of, measure, ear, sieve)
    states, at = np.full(len(lines.starts), steps.state_of(measure.starts)), lines.starts.copy()
    while len(going := np.flatnonzero((at < lines.stops) & (states != DEAD))):
        states[going] = steps.table[states[going], steps.kind[index.corpus.tokens[at[going]]]]
        at[going] += 1
    return np.asarray(steps.is_whole[states])
