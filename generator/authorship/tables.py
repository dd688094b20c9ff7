"""The tables that stylometry exchanges: word frequencies, and distances between texts."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import PurePath

import numpy as np

from verseloom.authorship.delta import WordRates, unit_rows
from verseloom.authorship.works import Passage
from verseloom.corpora.arrays import Floats
from verseloom.corpora.atomic import replacing
from verseloom.corpora.errors import InputError
from verseloom.corpora.source import Spec

_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠")


@dataclass(frozen=True)
class Table:
    columns: list[str]
    """The first is the heading of the rows' names."""
    rows: list[list[str | float | None]]

    def csv(self) -> str:
        """A cell of text that a spreadsheet would run as a formula gets an apostrophe before it."""
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(map(_cell, self.columns))
        writer.writerows(map(_cell, row) for row in self.rows)
        return text.getvalue()

    def save(self, path: Spec) -> None:
        """As CSV, with the byte order mark by which Excel knows UTF-8."""
        with replacing(path) as file:
            file.write(self.csv().encode("utf-8-sig", "replace"))


def _cell(value: str | float | None) -> str | None:
    if isinstance(value, str):
        return f"'{value}" if value.lstrip(" ").startswith(_FORMULA_SIGNS) else value
    return value if value is None else f"{value:.7g}"


def labels(names: Sequence[str], authors: Sequence[str | None]) -> list[str]:
    """A different label for each text. A known work's is Author_Title, from which stylo takes the author."""
    uses: Counter[str] = Counter()
    found = []
    for name, author in zip(names, authors, strict=True):
        label = re.sub(r"\.[a-zA-Z]\w{1,7}$", "", PurePath(name).name) or name
        if author is not None:
            label = f"{author}_{re.sub(f'^{re.escape(author)}[_ ]', '', label)}"
        uses[label] += 1
        found.append(f"{label} ({uses[label]})" if uses[label] > 1 else label)
    return found


def frequencies(names: Sequence[str], passages: Sequence[Passage], words: int) -> Table:
    rates = WordRates(passages, words)
    return _labelled(names, rates.words, 100 * rates.raw)


def distances(names: Sequence[str], passages: Sequence[Passage], words: int, method: str) -> Table:
    return _labelled(names, names, deltas(WordRates(passages, words).works, method))


def deltas(rates: Floats, method: str) -> Floats:
    """The distance between each two rows of standardised rates."""
    from scipy.spatial.distance import pdist, squareform

    if method == "burrows":
        return np.asarray(squareform(pdist(rates, "cityblock")) / rates.shape[1])
    if method == "cosine":
        # The same as 1 less the cosine, and defined too for a text that is the very mean.
        return np.asarray(squareform(pdist(unit_rows(rates), "sqeuclidean")) / 2)
    raise InputError(f"Distances are measured by burrows or cosine, not {method!r}.")


def _labelled(names: Iterable[str], columns: Iterable[str], values: Floats) -> Table:
    # The corner is empty, as R and pandas expect, and so is never the same as a word.
    return Table(["", *columns], [[name, *row] for name, row in zip(names, values.tolist(), strict=True)])
