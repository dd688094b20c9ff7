"""A quick measure of how like some authors, and unlike others, a short text is."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from verseloom.authorship.calibration import log_softmax
from verseloom.authorship.judge import Judge
from verseloom.authorship.works import count_words, read_passage
from verseloom.corpora.errors import InputError


class Likeness:
    """The log probabilities of the liked authors, weighted by share, less the mean of the unliked ones'.

    A weighted sum of scores would reward the largest share alone. This peaks where the odds are the shares.
    """

    def __init__(self, judge: Judge, like: Mapping[int, float], unlike: Sequence[int]) -> None:
        shares = list(like.values())
        if not (all(0 <= share < math.inf for share in shares) and sum(shares) > 0):
            raise InputError("Give at least one author a share above 0, and none a share below.")
        if any(like.get(author) for author in unlike):
            raise InputError("A text cannot be both like and unlike the same author.")
        self._judge = judge
        self._weights = np.zeros(len(judge.names))
        self._weights[list(like)] = np.array(shares) / sum(shares)
        for author in unlike:
            self._weights[author] -= 1 / len(unlike)

    def __call__(self, text: str) -> float:
        passage = read_passage(text)
        scale = self._judge.calibration.at(count_words(passage))
        scores = self._judge.scorer.scores([passage])[0] - scale.offsets
        # A corpus too small to calibrate on has no sharpness, and must still rank its texts.
        return float(log_softmax(max(scale.sharpness, 1) * scores) @ self._weights)
