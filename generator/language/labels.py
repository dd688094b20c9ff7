"""From an array of probabilities to the words that they belong to."""

from collections.abc import Iterable

import numpy as np

from verseloom.corpora.arrays import Floats, number
from verseloom.corpora.errors import InputError

START, END, UNKNOWN_WORD = "<s>", "</s>", "<unk>"
Distribution = dict[str, float]
"""Tokens and their probabilities, likeliest first. Impossible tokens are left out."""


class Labels:
    def __init__(self, texts: Iterable[str]) -> None:
        """One for each outcome. Outcomes that print alike are added up."""
        numbers, distinct = number(texts, zero="")
        self._numbers, self._texts = numbers - 1, np.array(distinct[1:], object)

    def over(self, probabilities: Floats, limit: int | None = None) -> Distribution:
        """The distribution, or its first `limit` tokens. Ties keep the order of the labels.

        >>> Labels(["owl", "bat", "owl", "elk"]).over(np.array([0.25, 0.25, 0.25, 0.25]), 2)
        {'owl': 0.5, 'bat': 0.25}
        """
        if limit is not None and (not isinstance(limit, int | np.integer) or limit < 0):
            raise InputError(f"The limit must be a whole number from 0, not {limit!r}.")
        totals = probabilities
        if len(self._texts) < len(probabilities):
            totals = np.bincount(self._numbers, probabilities).astype(float, copy=False)
        least = np.partition(totals, -limit)[-limit] if limit and limit < len(totals) else 0
        best = (totals >= least if least else totals).nonzero()[0]
        best = best[(-totals[best]).argsort(kind="stable")[:limit]]
        return dict(zip(self._texts[best].tolist(), totals[best].tolist(), strict=True))
