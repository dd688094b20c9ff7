"""The default method, once it has learnt: a weight for each feature and author. `ridge.py` finds them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from verseloom.authorship.features import KINDS, Keys, Pieces
from verseloom.authorship.masks import Masks
from verseloom.authorship.works import Passage
from verseloom.corpora.arrays import Floats, runs


@dataclass(frozen=True, eq=False)
class Regression:
    """A score is near 1 for a piece that was learnt as the author's, and the scores of a text sum to 0."""

    masks: Masks
    piece_tokens: int
    keys: Sequence[Keys]
    """For each kind, the features that have weights, in order."""
    weights: Sequence[NDArray[np.float16]]
    """For each kind, a row for each feature and a column for each author."""
    offsets: Floats

    def scores(self, passages: Sequence[Passage]) -> Floats:
        """Each passage's score is the mean over its pieces."""
        pieces = Pieces(passages, self.masks, self.piece_tokens)
        totals = np.zeros((len(passages), len(self.offsets)))
        for kind, keys, weights in zip(KINDS, self.keys, self.weights, strict=True):
            tally = pieces.tally(kind)
            rows = keys.searchsorted(tally.keys)
            known = np.flatnonzero(rows < len(keys))
            known = known[keys[rows[known]] == tally.keys[known]]
            uses = np.diff(tally.starts)[known]
            entries = runs(tally.starts[known], uses)
            owners, values = pieces.passages.take(tally.pieces.take(entries)), tally.values.take(entries)
            # Importing scipy for this product would double the time of a whole command.
            for author, column in enumerate(weights[rows[known]].T.astype(np.float32)):
                totals[:, author] += np.bincount(owners, np.repeat(column, uses) * values, len(passages))
        scores: Floats = totals / np.bincount(pieces.passages)[:, None] - self.offsets
        return scores
