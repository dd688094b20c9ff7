"""The three rules of novelty, judged on packed words."""

from collections.abc import Sequence

from verseloom.constraints.protocol import AnyConstraint
from verseloom.index.suffixes import WIDTH
from verseloom.index.words import WordIndex

DEFAULT_MAX_COPY = 8
_SHORTEST_JUDGED = 4 * WIDTH
"""Sentences and lines of fewer words are common property."""


class Novelty:
    def __init__(self, index: WordIndex, max_copy: int | None, constraints: Sequence[AnyConstraint]) -> None:
        self._index = index
        self._is_default = max_copy is None
        self._limit = max_copy or DEFAULT_MAX_COPY
        self._supplied = [index.pack(phrase) for each in constraints for phrase in each.supplies()]
        self._required = [index.pack(phrase) for each in constraints for phrase in each.phrases()]
        self._has_long_phrase = any(len(phrase) >= self._limit * WIDTH for phrase in self._required)
        sizes = [len(phrase) // WIDTH for phrase in self._supplied]
        self.longest_run = self._limit + sum(size for size in sizes if size >= self._limit)
        """No run can hold more words than this."""

    def passes_growth(self, words: bytes, size: int) -> bool:
        """Does no long copy end after the first `size` bytes of these words?"""
        # A long phrase is exempt only once it is whole, so its text is judged at the end.
        return self._has_long_phrase or not self._copies_more(words, self._limit, size)

    def passes_sentence(self, words: bytes) -> bool:
        """Is it no copy? A very short one may be, and one longer than any run cannot be."""
        return not (_SHORTEST_JUDGED <= len(words) <= self.longest_run * WIDTH and self._is_copy(words))

    def passes_line(self, line: bytes) -> bool:
        """Is it no line of the corpus, unless it is very short or the user's own?"""
        return len(line) < _SHORTEST_JUDGED or not self._index.is_line(line) or self._is_supplied(line)

    def passes_text(self, words: bytes) -> bool:
        """Is the whole text no copy? By default a short one may take two thirds from one run, no more."""
        count = len(words) // WIDTH
        if count <= self.longest_run and self._is_copy(words):
            return False
        limit = min(count * 2 // 3, self._limit) if self._is_default and count >= 10 else self._limit
        if limit == self._limit and not self._has_long_phrase:
            return True
        for phrase in self._required:
            # A required phrase has to be copied, so one that alone reaches the limit is not counted.
            if len(phrase) >= limit * WIDTH:
                words = words.replace(phrase, bytes(len(phrase)))
        return not self._copies_more(words, limit, 0)

    def _is_copy(self, run: bytes) -> bool:
        return self._index.holds(run) and not self._is_supplied(run)

    def _is_supplied(self, run: bytes) -> bool:
        return bool(self._supplied) and any(run in phrase for phrase in self._supplied)

    def _copies_more(self, words: bytes, limit: int, size: int) -> bool:
        """Does a copy of more than `limit` words end after the first `size` bytes?"""
        starts: Sequence[int] = range(max(size - limit * WIDTH, 0), len(words) - limit * WIDTH, WIDTH)
        if self._supplied:
            starts = [
                start for start in starts if not self._is_supplied(words[start : start + (limit + 1) * WIDTH])
            ]
        return bool(starts) and self._index.holds_any(words, starts, limit + 1)
