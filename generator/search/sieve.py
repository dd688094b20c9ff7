"""Which tokens a request allows at all, and which words at the edges of each line."""

from dataclasses import is_dataclass
from functools import cached_property
from itertools import compress, product

import numpy as np
from numpy.typing import NDArray

from verseloom.constraints.protocol import AnyConstraint
from verseloom.index.indexed import IndexedCorpus
from verseloom.search.rules import having, opening_of
from verseloom.task import Task

EdgeWords = list[frozenset[str] | None]
"""For each line, the words that may stand at one of its edges, or None for any."""


class Sieve:
    def __init__(self, index: IndexedCorpus, task: Task, supplied: frozenset[str]) -> None:
        self._index = index
        self._task = task
        self._supplied = supplied
        masks = [
            index.derive(_mask_of, each) if _can_cache(each) else _mask_of(index, each)
            for each in having("allows", task.constraints)
        ]
        self.key = np.logical_and.reduce(masks).tobytes() if masks else b""
        """The allowed tokens as bytes, or empty if all are. Tables are cached under it."""

    @cached_property
    def allowed(self) -> NDArray[np.bool_]:
        return allowed_by(self._index, self.key)

    @cached_property
    def words(self) -> frozenset[str]:
        return self._index.derive(_allowed_words, self.key)

    @cached_property
    def first_words(self) -> EdgeWords:
        found = self._edge_words("allows_first")
        # A found text cannot be given its opening words, so it must look ahead for them too.
        for line in range(len(found)) if self._task.quotes_source else ():
            if phrase := opening_of(self._task.constraints, line):
                so_far = found[line]
                found[line] = frozenset(phrase[:1] if so_far is None or phrase[0] in so_far else ())
        return found

    @cached_property
    def last_words(self) -> EdgeWords:
        found, copies = self._edge_words("allows_last"), self._task.form.copies
        for constraint in having("allows_ending", self._task.constraints):
            endings = self._index.derive(_endings)
            words = frozenset([word for ending, word in endings.items() if constraint.allows_ending(ending)])
            if words and len(words) < len(set(endings.values())):
                found[-1] = (words | self._supplied) & (found[-1] or words | self._supplied)
        for constraint, line in product(
            having("closes_line_with", self._task.constraints), range(len(found))
        ):
            if word := constraint.closes_line_with(line, len(found)):
                place = line if not copies or (copied := copies[line]) is None else copied
                for each in {line, place}:
                    so_far = found[each]
                    found[each] = frozenset([word] if so_far is None or word in so_far else [])
        # A line with a tail is written up to its rhyme, and what a rule asks of its end is asked of the tail.
        for number, spec in enumerate(self._task.form.lines):
            if spec.tail:
                found[number] = frozenset([spec.before_tail]) if spec.before_tail else None
        return found

    def _edge_words(self, hook: str) -> EdgeWords:
        """The words that every rule's `hook` allows: `allows_first` or `allows_last`."""
        index, copies = self._index, self._task.form.copies or (None,)
        found: EdgeWords = [None] * len(copies)
        for constraint in having(hook, self._task.constraints):
            for line, copied in enumerate(copies):
                asked = constraint, hook, line, len(copies), self._supplied
                words = (
                    index.derive(_words_for, *asked) if _can_cache(constraint) else _words_for(index, *asked)
                )
                # A refrain answers for each line in which it stands.
                for place in {line, copied if copied is not None else line} if words is not None else ():
                    so_far = found[place]
                    found[place] = words if so_far is None else so_far & (words or frozenset())
        return found


def allowed_by(index: IndexedCorpus, key: bytes) -> NDArray[np.bool_]:
    """Per token id: does the sieve with this key let it through?"""
    return np.frombuffer(key, bool) if key else np.ones(len(index.corpus.vocabulary), bool)


def _endings(index: IndexedCorpus) -> dict[str, str]:
    """Each way in which a word is printed with the one or two marks after it, as {"day!": "day"}."""
    corpus, positions = index.corpus, index.words.positions
    ids = corpus.tokens.take(positions[:, None] + np.arange(3), mode="clip")
    ids = ids[~index.is_word[ids[:, 1]]]
    ids[:, 2] *= ~index.is_word[ids[:, 2]] & (ids[:, 1] > 0)
    rows = [[corpus.vocabulary[id_] for id_ in row] for row in set(map(tuple, ids.tolist()))]
    return {"".join([token.text for token in row[:size]]): row[0].word for row in rows for size in (2, 3)}


def _mask_of(index: IndexedCorpus, constraint: AnyConstraint) -> NDArray[np.bool_]:
    return np.array([True, True, *(bool(constraint.allows(token)) for token in index.corpus.vocabulary[2:])])


def _allowed_words(index: IndexedCorpus, key: bytes) -> frozenset[str]:
    tokens = compress(index.corpus.vocabulary, allowed_by(index, key).tolist())
    return frozenset([token.word for token in tokens if token.word])


def _words_for(
    index: IndexedCorpus,
    constraint: AnyConstraint,
    hook: str,
    line: int,
    lines: int,
    supplied: frozenset[str],
) -> frozenset[str] | None:
    """The words that one rule's `hook` allows in one line, or None if it allows them all."""
    ask, every = getattr(constraint, hook), (index.words.ids.keys() | supplied) - {""}
    words = frozenset([word for word in every if ask(line, lines, word)])
    return words if len(words) < len(every) else None


def _can_cache(constraint: AnyConstraint) -> bool:
    """Can its answers be cached? Only the built-in constraints are known never to change."""
    return is_dataclass(constraint) and type(constraint).__module__.startswith("verseloom.")
