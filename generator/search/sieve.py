"""Which tokens a request allows at all, and which words at the edges of each line."""

from dataclasses import is_dataclass
from functools import cached_property, partial
from itertools import product

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.tokens import BOUNDARY
from verseloom.index.indexed import IndexedCorpus
from verseloom.search.rules import AnyConstraint, having
from verseloom.search.task import Task

EdgeWords = list[frozenset[str] | None]
"""For each line, the words that may stand at one of its edges, or None for any."""


class Sieve:
    def __init__(self, index: IndexedCorpus, task: Task, supplied: frozenset[str]) -> None:
        self._index = index
        self._task = task
        self._supplied = supplied
        masks = [
            index.table("mask", each, partial(self._mask_of, each))
            if _is_value(each)
            else self._mask_of(each)
            for each in having("allows", task.constraints)
        ]
        self.key = np.logical_and.reduce(masks).tobytes() if masks else b""
        """Equal for sieves that allow the same tokens."""
        self.walls = index.table("walls", self.key, self._walls, keep=8)
        """Per position, 1 where no run may pass: at a boundary or a barred token."""

    @cached_property
    def allowed(self) -> NDArray[np.bool_]:
        """Per token id."""
        return (
            np.frombuffer(self.key, bool) if self.key else np.ones(len(self._index.corpus.vocabulary), bool)
        )

    @cached_property
    def words(self) -> frozenset[str]:
        def build() -> frozenset[str]:
            vocabulary = self._index.corpus.vocabulary
            return frozenset([vocabulary[id_].word for id_ in np.flatnonzero(self.allowed).tolist()])

        return self._index.table("allowed words", self.key, build, keep=8)

    @cached_property
    def first_words(self) -> EdgeWords:
        return self._edge_words("allows_first")

    @cached_property
    def last_words(self) -> EdgeWords:
        found, copies = self._edge_words("allows_last"), self._task.form.copies
        for constraint, line in product(
            having("closes_line_with", self._task.constraints), range(len(found))
        ):
            if word := constraint.closes_line_with(line, len(found)):
                place = line if not copies or (copied := copies[line]) is None else copied
                so_far = found[place]
                found[place] = frozenset([word] if so_far is None or word in so_far else [])
        return found

    def _mask_of(self, constraint: AnyConstraint) -> NDArray[np.bool_]:
        tokens = self._index.corpus.vocabulary[2:]
        return np.array([True, True, *(bool(constraint.allows(token)) for token in tokens)])

    def _walls(self) -> bytes:
        is_wall = ~self.allowed
        is_wall[BOUNDARY.id] = True
        return is_wall[self._index.corpus.tokens].tobytes()

    def _edge_words(self, hook: str) -> EdgeWords:
        copies = self._task.form.copies or (None,)
        found: EdgeWords = [None] * len(copies)
        for constraint in having(hook, self._task.constraints):
            for line, copied in enumerate(copies):
                build = partial(self._words_for, constraint, hook, line, len(copies))
                key = constraint, hook, line, len(copies), self._supplied
                words = self._index.table("edge", key, build, 256) if _is_value(constraint) else build()
                # A refrain answers for each line in which it stands.
                for place in {line, copied if copied is not None else line} if words is not None else ():
                    so_far = found[place]
                    found[place] = words if so_far is None else so_far & (words or frozenset())
        return found

    def _words_for(
        self, constraint: AnyConstraint, hook: str, line: int, lines: int
    ) -> frozenset[str] | None:
        ask, every = getattr(constraint, hook), (self._index.words.ids.keys() | self._supplied) - {""}
        words = frozenset([word for word in every if ask(line, lines, word)])
        return words if len(words) < len(every) else None


def _is_value(constraint: AnyConstraint) -> bool:
    """Can its answers be kept? Only the built-in constraints are known never to change their minds."""
    return is_dataclass(constraint) and type(constraint).__module__.startswith("verseloom.")
