"""Texts as points in a plane, near each other if they use the common words alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from verseloom.authorship.delta import WordRates, unit_rows
from verseloom.authorship.works import Passage, Work

_WORDS = 100  # With more, the map shows subjects before it shows authors.


@dataclass(frozen=True)
class Point:
    name: str
    author: str | None
    """None for a text in question."""
    x: float
    y: float


def place(names: Sequence[str], works: Sequence[Work], questioned: Mapping[str, Passage]) -> list[Point]:
    """The first two principal components of the known works. A text in question moves no other point."""
    rates = WordRates([work.passage for work in works], _WORDS)
    known = unit_rows(rates.works)
    centre = known.mean(axis=0)
    axes = np.linalg.svd(known - centre, full_matrices=False).Vh[:2]
    vectors = np.vstack([known, unit_rows(rates.of(list(questioned.values())))])
    points = np.pad((vectors - centre) @ axes.T, [(0, 0), (0, 2 - len(axes))]).tolist()
    labels = [*((work.name, names[work.author]) for work in works), *((name, None) for name in questioned)]
    return [Point(name, author, x, y) for (name, author), (x, y) in zip(labels, points, strict=True)]
