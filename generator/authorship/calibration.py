"""What a method's scores mean for a text of a given length. `fitting.py` finds that from trials."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from verseloom.corpora.arrays import Floats


class Scale(NamedTuple):
    """The calibration for one length. A lead is how far an author's levelled score is above the mean."""

    sharpness: float
    """Leads times this are the log probabilities of the candidates, but for a constant."""
    slope: float
    intercept: float
    """From an author's lead to the log odds that they wrote the text, and not some unknown author."""
    weak_lead: float
    """The best candidate seldom leads by less in a text that a candidate wrote."""
    most_strangeness: float
    """No author fits a text with a larger share of unknown words: a little more than any trial had."""
    offsets: Floats
    """By author: what to take off a score to level it."""


@dataclass(frozen=True, eq=False)
class Calibration:
    lengths: list[int]
    table: Floats
    """For each length, a scale's numbers."""
    doubt: float
    """The share left to chance: however far apart the scores, a tiny corpus is too small for certainty."""

    def at(self, words: int) -> Scale:
        """Between the lengths that were tried it interpolates. Beyond them it claims nothing more."""
        values = [np.interp(np.log(max(words, 1)), np.log(self.lengths), column) for column in self.table.T]
        sharpness, slope, intercept, weak_lead, most_strangeness, *offsets = map(float, values)
        return Scale(sharpness, slope, intercept, weak_lead, most_strangeness, np.array(offsets))

    def probabilities(self, logits: Floats) -> Floats:
        """Along the last axis."""
        shares: Floats = np.exp(log_softmax(logits)) * (1 - self.doubt) + self.doubt / logits.shape[-1]
        return shares

    def verified(self, leads: Floats, scale: Scale) -> Floats:
        """For each author, the probability that they wrote the text, from even odds beforehand."""
        log_odds = scale.slope * leads + scale.intercept
        return self.probabilities(np.column_stack([log_odds, np.zeros_like(log_odds)]))[:, 0]


def log_softmax(logits: Floats) -> Floats:
    normalized: Floats = logits - np.logaddexp.reduce(logits, axis=-1, keepdims=True)
    return normalized


def leads_of(scores: Floats) -> Floats:
    leads: Floats = scores - scores.mean(axis=-1, keepdims=True)
    return leads
