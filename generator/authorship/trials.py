"""Trials of a method on known works that it has not learnt from: the raw material of calibration."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from verseloom.authorship.masks import Masks
from verseloom.authorship.methods import Method
from verseloom.authorship.works import (
    Passage,
    Work,
    cut_windows,
    deal,
    divide,
    joined_by_author,
    word_bounds,
)
from verseloom.corpora.arrays import Floats, Longs

# For each length in words, how many passages are tried of one author in each half.
_PASSAGES = {8: 60, 32: 60, 128: 40, 512: 16, 2048: 6}


class Trials(NamedTuple):
    """Passages of one length."""

    authors: Longs
    scores: Floats
    strangeness: Floats


def run_trials(method: Method, works: Sequence[Work]) -> dict[int, Trials]:
    """Trials by length. Each half of the works is judged by the other. Only an only work is cut in two."""
    counts = Counter(work.author for work in works)
    parts = [
        Work(work.author, work.name, part)
        for work in works
        for part in divide(work.passage, 2 if counts[work.author] == 1 else 1)
    ]
    halves = deal(parts, 2)
    # Joining an author's works lets short poems stand in for long passages.
    texts = [[(passage, word_bounds(passage)) for passage in joined_by_author(half)] for half in halves]
    usual = np.median([len(bounds) - 1 for half in texts for _, bounds in half])
    lengths = [length for length in _PASSAGES if length <= max(usual, min(_PASSAGES))]

    found: dict[int, list[Trials]] = {length: [] for length in lengths}
    for learnt, held_out in zip(halves, reversed(texts), strict=True):
        masks = Masks.learn(learnt)
        scorer = method.learn(learnt, masks)
        for length in lengths:
            samples = [_sample(passage, bounds, length) for passage, bounds in held_out]
            passages = [passage for sample in samples for passage in sample]
            authors = np.repeat(np.arange(len(samples)), [len(sample) for sample in samples])
            strangeness = np.array([masks.strangeness(passage) for passage in passages])
            found[length].append(Trials(authors, scorer.scores(passages), strangeness))
    return {length: Trials(*map(np.concatenate, zip(*each, strict=True))) for length, each in found.items()}


def _sample(passage: Passage, bounds: list[int], length: int) -> list[Passage]:
    step = max(length, (len(bounds) - 1) // _PASSAGES[length])
    return [window for _, window in cut_windows(passage, bounds, length, step)]
