"""A method that has learnt the works and been calibrated, and the verdicts that it gives."""

import math
import os
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass

import numpy as np

from verseloom.authorship.calibration import Calibration, Scale, leads_of
from verseloom.authorship.masks import Masks
from verseloom.authorship.methods import Method, Scorer
from verseloom.authorship.trials import run_trials
from verseloom.authorship.works import Passage, Work, count_words
from verseloom.corpora.arrays import Floats

_SHORT_WORDS = 50
_TOKENS_AT_ONCE = 500_000
_WELL_VERIFIED = 0.9


@dataclass(frozen=True)
class Attribution:
    author: str
    """The best candidate, even if none fits."""
    confidence: float
    """The probability that this is the author, given that one of the candidates is."""
    scores: dict[str, float]
    """The method's own measure, best first. Higher is more like."""
    probabilities: dict[str, float]
    fits: bool
    """The best candidate is verified well enough, beside how the authors are in their own held-out works."""
    words: int
    notes: tuple[str, ...]
    """Reasons for doubt, as sentences."""


@dataclass(frozen=True)
class Verification:
    author: str
    probability: float
    """That this author wrote the text and not someone unknown, from even odds beforehand."""
    words: int
    notes: tuple[str, ...]
    """Reasons for doubt, as sentences."""


@dataclass(frozen=True, eq=False)
class Judge:
    """It keeps no work, so it is small enough to send to another process."""

    names: Sequence[str]
    masks: Masks
    scorer: Scorer
    calibration: Calibration

    @classmethod
    def learn(cls, names: Sequence[str], works: Sequence[Work], method: Method) -> "Judge":
        from verseloom.authorship.fitting import calibrate

        masks = Masks.learn(works)
        singles = list(Counter(work.author for work in works).values()).count(1)
        calibration = calibrate(run_trials(method, works), method.favours_size, singles / len(names))
        return cls(names, masks, method.learn(works, masks), calibration)

    def attribute(self, passages: Sequence[Passage], executor: Executor | None = None) -> list[Attribution]:
        # Few and large batches, since a pool of processes gets a copy of the judge with each.
        count = max(sum(map(len, passages)) // _TOKENS_AT_ONCE + 1, (os.cpu_count() or 1) if executor else 1)
        size = max(math.ceil(len(passages) / count), 1)
        batches = [passages[start : start + size] for start in range(0, len(passages), size)]
        done = executor.map(self._attribute, batches) if executor else map(self._attribute, batches)
        return [attribution for batch in done for attribution in batch]

    def verify(self, passage: Passage, author: int) -> Verification:
        words = count_words(passage)
        scale = self.calibration.at(words)
        leads = leads_of(self.scorer.scores([passage])[0] - scale.offsets)
        foreign = self._foreign(passage, scale)
        # The trials say nothing of a text in another language or idiom, so no lead counts for it.
        verified = self.calibration.verified(np.minimum(leads, 0) if foreign else leads, scale)
        return Verification(self.names[author], float(verified[author]), words, (*foreign, *_short(words)))

    def _attribute(self, passages: Sequence[Passage]) -> list[Attribution]:
        return list(map(self._verdict, passages, self.scorer.scores(passages)))

    def _verdict(self, passage: Passage, scores: Floats) -> Attribution:
        words = count_words(passage)
        scale = self.calibration.at(words)
        scores = scores - scale.offsets
        leads, foreign = leads_of(scores), self._foreign(passage, scale)
        misfits = [f"No candidate fits: {note}" for note in foreign or self._unverified(leads, scale)]
        probabilities = self.calibration.probabilities(leads * (0 if foreign else scale.sharpness))
        order = np.argsort(-scores, kind="stable").tolist()
        return Attribution(
            author=self.names[order[0]],
            confidence=float(probabilities[order[0]]),
            scores={self.names[author]: float(scores[author]) for author in order},
            probabilities={self.names[author]: float(probabilities[author]) for author in order},
            fits=not misfits,
            words=words,
            notes=(*misfits, *_short(words)),
        )

    def _foreign(self, passage: Passage, scale: Scale) -> list[str]:
        strangeness = self.masks.strangeness(passage)
        note = f"{strangeness:.0%} of the words are in none of the known works."
        return [note] if strangeness > scale.most_strangeness else []

    def _unverified(self, leads: Floats, scale: Scale) -> list[str]:
        weak = self.calibration.verified(np.array([scale.weak_lead]), scale)[0]
        if self.calibration.verified(leads, scale).max() >= min(weak, _WELL_VERIFIED):
            return []
        return ["none stands out as the known authors do in their own works."]


def _short(words: int) -> list[str]:
    return [f"At {words} words the text is too short to judge well."] if words < _SHORT_WORDS else []
