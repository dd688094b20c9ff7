"""How far down the page each line may begin and still leave room for the rest of the form.

These bounds know the measures, the barred words and the rhymes. They only ever err on the late side, so a
draft that has passed one is certainly lost.
"""

from functools import cache

import numpy as np

from verseloom.constraints.forms.measures import Hearing, Measure
from verseloom.constraints.forms.verse import Verse
from verseloom.corpora.arrays import Longs
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.suffixes import Ints
from verseloom.search.answers import Answers, Needs, Words, both
from verseloom.search.plan import Plan
from verseloom.search.steps import DEAD, Steps, steps_of

_OPEN_RHYMES = 2
"""So many open rhymes are followed exactly. Each further one would multiply the work."""


class Deadlines:
    """Bounds for each line of a form. They are places, which number words and leave marks out."""

    def __init__(self, plan: Plan, verse: Verse) -> None:
        self._plan, self.verse, self._lines = plan, verse, verse.form.lines
        index = plan.index
        self.ids = index.corpus.tokens[index.words.positions]
        """Per place: its token id."""
        self.words = [index.corpus.vocabulary[id_].word for id_ in self.ids.tolist()]
        self.copies: list[list[int]] = [[] for _ in self._lines]
        """Per line: those that repeat it."""
        for line, copied in enumerate(verse.form.copies):
            if copied is not None:
                self.copies[copied].append(line)
        self.latest, self.ends, self.answers = cache(self._latest), cache(self._ends), Answers(verse)
        for line in reversed(range(len(self._lines))):  # From the end, or the recursion would run deep.
            self.latest(line, ())

    def steps(self, line: int) -> Steps:
        return self._plan.index.derive(steps_of, *self._key(line))

    def _key(self, line: int) -> tuple[Measure, Hearing | None, bytes]:
        measure = self._lines[line].measure
        return measure, self.verse.ear if measure.meter else None, self._plan.sieve.key

    def _latest(self, line: int, needs: Needs) -> int:
        """The last place at which the line can begin, or -1."""
        if line == len(self._lines):
            return len(self.ids)
        ends, starts = self.ends(line, needs[0] if needs else None), self.starts(line)
        rest = needs[1:]
        bound, is_followed = self.latest(line + 1, rest), len(set(rest) - {None}) < _OPEN_RHYMES
        for end in ends[ends < bound]:
            after = self.narrowed(rest, line, self.words[end]) if is_followed else rest
            if end < self.latest(line + 1, after):
                return int(starts[end])
        return -1

    def narrowed(self, needs: Needs, line: int, word: str) -> Needs:
        """What the next lines need once this one has ended on a word."""
        if not (answers := self.answers.after(line, word)):
            return needs
        size = max(len(needs), len(answers))
        return tuple(map(both, _padded(needs, size), _padded(answers, size)))

    def starts(self, line: int) -> Longs:
        """Per place: the last at which the line can begin if it ends there, or -1."""
        return self._plan.index.derive(_latest_starts, *self._key(line), self._plan.sieve.first_words[line])

    def _ends(self, line: int, needed: Words) -> Longs:
        """The places at which a line can end. Those for which it can begin latest come first."""
        plan, starts = self._plan, self.starts(line)
        calls = self.verse.endings.calls[line]
        words = both(both(needed, plan.sieve.last_words[line]), None if calls is None else frozenset(calls))
        ends = np.arange(len(starts)) if words is None else plan.index.words.find_each(sorted(words))
        ends = ends[starts[ends] >= 0]
        if count := len(self.copies[line]):
            stream = plan.index.words.stream
            by_word, comes_again = np.argsort(stream, kind="stable"), np.zeros(len(stream), bool)
            comes_again[by_word[:-count]] = stream[by_word[:-count]] == stream[by_word[count:]]
            ends = ends[comes_again[ends]]
        return ends[np.argsort(-starts[ends], kind="stable")].astype(np.int64)


def _latest_starts(
    index: IndexedCorpus, measure: Measure, ear: Hearing | None, sieve: bytes, first_words: Words
) -> Longs:
    steps, ids = index.derive(steps_of, measure, ear, sieve), index.corpus.tokens[index.words.positions]
    kinds, places = steps.kind[ids], np.arange(len(ids), dtype=np.int32)
    latest = [np.full(len(ids), -1, np.int32)]
    may_open = None if first_words is None else index.listed(first_words)[ids]

    @cache
    def last_before(is_kind: bytes, opens: bool) -> Ints:
        """Per place, and then for -1: the last before it that has a word of these kinds, or -1."""
        fits = np.frombuffer(is_kind, bool)[kinds] & (may_open if opens and may_open is not None else True)
        return np.roll(
            np.append(np.maximum.accumulate(np.where(fits, places, -1)), np.full(2, -1, np.int32)), 1
        )

    def from_state(state: int, opens: bool = False) -> Ints:
        targets = steps.table[state] * (steps.table[state] < state)  # A mark leaves the state as it is.
        ends = last_before(steps.is_whole[targets].tobytes(), opens)[1:-1]
        found = np.where(ends == places, places, -1)
        for target in set(targets.tolist()) - {DEAD}:
            np.maximum(found, last_before((targets == target).tobytes(), opens)[latest[target]], out=found)
        return found

    for state in range(1, start := steps.state_of(measure.starts)):
        latest.append(from_state(state))
    return from_state(start, True).astype(np.int64)


def _padded(needs: Needs, size: int) -> Needs:
    """The needs, made up to `size` lines with lines that may end on any word.

    >>> _padded((frozenset(),), 3)
    (frozenset(), None, None)
    """
    return needs + (None,) * (size - len(needs))
