"""How likely a text is, under a counting or a neural model."""

import math
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Score:
    text: str
    tokens: list[str]
    """Every token that was predicted, the end marker included."""
    surprisals: list[float]
    """For each token, in bits: -log2 of its probability. Infinite for an impossible one."""
    unknown: list[str]
    """The tokens that the corpus lacks, each once."""

    @property
    def log2(self) -> float:
        return 0.0 - math.fsum(self.surprisals)

    @property
    def probability(self) -> float:
        """For a long text this rounds to 0, which `log2` does not."""
        return math.exp2(self.log2)

    @property
    def perplexity(self) -> float:
        return math.exp2(-self.log2 / len(self.surprisals))


def ranked(scores: Iterable[Score]) -> list[Score]:
    """The scores, lowest perplexity first. Ranking by probability would favour whatever is short."""
    return sorted(scores, key=lambda score: score.perplexity)
