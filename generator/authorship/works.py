"""Works of known authorship, and the passages and folds that they are cut into."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress, count, islice, pairwise
from operator import not_

import numpy as np

from verseloom.corpora.errors import InputError
from verseloom.corpora.layout.boilerplate import strip_boilerplate
from verseloom.corpora.layout.notes import set_notes_aside
from verseloom.corpora.marks import KINDS
from verseloom.corpora.tokenize import tokenize
from verseloom.corpora.words import fold

Passage = list[str]
"""Words and marks as they were spelt, letter case included."""
FEWEST_WORDS = 4
_OPENING_WORDS = 6
folded = lru_cache(1 << 18)(fold)
"""Each spelling is met in every work and every trial."""


@dataclass(frozen=True, eq=False)
class Work:
    author: int
    """Authors are numbered from 0, and each has at least one work."""
    name: str
    passage: Passage


def read_passage(text: str) -> Passage:
    running, _ = set_notes_aside(strip_boilerplate(text))
    return [token.text for token in tokenize(running) if token.word or token.text in KINDS]


def read_questioned(text: str, name: str = "The text") -> Passage:
    """A text to be judged, which must not be too short for that."""
    passage = read_passage(text)
    if (words := count_words(passage)) < FEWEST_WORDS:
        raise InputError(
            f"{name} is too short to judge: it has {words} word{'s' * (words != 1)}. "
            f"It takes at least {FEWEST_WORDS}, and a few hundred for a firm answer."
        )
    return passage


def check_least(what: str, number: int, least: int) -> None:
    if not isinstance(number, int) or number < least:
        raise InputError(f"The {what} must be a whole number from {least}, not {number!r}.")


def is_word(spelling: str) -> bool:
    return spelling not in KINDS


def count_words(passage: Passage) -> int:
    return len(passage) - sum(map(KINDS.__contains__, passage))


def opening(passage: Passage) -> str:
    return " ".join(islice(filter(is_word, passage), _OPENING_WORDS))


def count_authors(works: Sequence[Work]) -> int:
    return max(work.author for work in works) + 1


def joined_by_author(works: Sequence[Work]) -> list[Passage]:
    """For each author, their works end to end."""
    passages: list[Passage] = [[] for _ in range(count_authors(works))]
    for work in works:
        passages[work.author] += work.passage
    return passages


def divide(passage: Passage, parts: int) -> list[Passage]:
    """Equal parts: at least one, and no more than there are tokens."""
    parts = max(min(parts, len(passage)), 1)
    bounds = [len(passage) * part // parts for part in range(parts + 1)]
    return [passage[start:stop] for start, stop in pairwise(bounds)]


def windows(passage: Passage, words: int, step: int) -> list[tuple[int, Passage]]:
    """Passages of so many words, each with the number of words before it. The last ends with the text."""
    return cut_windows(passage, word_bounds(passage), words, step)


def word_bounds(passage: Passage) -> list[int]:
    """Where each word begins, with the marks that follow it, and then where the passage ends."""
    places = compress(count(), map(not_, map(KINDS.__contains__, passage)))
    return [0, *islice(places, 1, None), len(passage)]


def cut_windows(passage: Passage, bounds: list[int], words: int, step: int) -> list[tuple[int, Passage]]:
    last = max(len(bounds) - 1 - words, 0)
    return [
        (start, passage[bounds[start] : bounds[min(start + words, len(bounds) - 1)]])
        for start in [*range(0, last, step), last]
    ]


def deal(works: Sequence[Work], folds: int) -> list[list[Work]]:
    """Deal whole works into folds, so that each fold holds about the same share of each author."""
    dealt: list[list[Work]] = [[] for _ in range(folds)]
    sizes = np.zeros((count_authors(works), folds), np.int64)
    for work in sorted(works, key=lambda work: -len(work.passage)):
        # Ties go to the emptiest fold, so that no fold takes every author's longest work.
        fold = np.lexsort((sizes.sum(axis=0), sizes[work.author]))[0]
        dealt[fold].append(work)
        sizes[work.author, fold] += len(work.passage)
    return dealt


def without(works: Sequence[Work], held_out: Sequence[Work]) -> list[Work]:
    """Works compare by identity, so two with the same text are still two."""
    unwanted = set(held_out)
    return [work for work in works if work not in unwanted]
