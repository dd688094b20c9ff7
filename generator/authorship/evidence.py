"""The words and phrases of a text that one author uses and another does not."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from verseloom.authorship.masks import NAME, Masks
from verseloom.authorship.works import Passage, Work, count_words, is_word
from verseloom.corpora.arrays import Floats
from verseloom.index.suffixes import SuffixArray, pack

_LONGEST_PHRASE = 3
_RATE_WORDS = 10_000
_PRIOR_USES = 2  # Lent to both authors, so that one or two uses prove little.
_LEAST_RATIO = 1.5

Phrase = tuple[str, ...]


@dataclass(frozen=True)
class Clue:
    phrase: str
    count: int
    """Its uses in the text."""
    rate: float
    """The author's uses in 10,000 words."""
    rival_rate: float


@dataclass(frozen=True)
class Evidence:
    author: str
    rival: str
    for_author: list[Clue]
    """The most telling first."""
    for_rival: list[Clue]


class Usage:
    """How often each work uses any phrase."""

    def __init__(self, works: Sequence[Work], masks: Masks) -> None:
        self._masks = masks
        self._ids = {"": 0}
        stream: list[int] = []
        starts = []
        for work in works:
            starts.append(len(stream))
            stream += [self._ids.setdefault(word, len(self._ids)) for word in self._masked(work.passage)]
            stream.append(0)
        self._suffixes = SuffixArray(np.array(stream, np.int32))
        self._starts = np.array(starts)
        self._authors = np.array([work.author for work in works])
        self._words = np.bincount(self._authors, [count_words(work.passage) for work in works])

    def clues(self, passage: Passage, author: int, rival: int, limit: int) -> tuple[list[Clue], list[Clue]]:
        """The clues for the author and for the rival."""
        tally = self._phrases(passage)
        phrases, counts = list(tally), np.array(list(tally.values()))
        uses = np.array([self._uses(phrase) for phrase in phrases]).reshape(-1, len(self._starts))
        sides = [uses[:, self._authors == side] for side in (author, rival)]
        words = self._words[[author, rival]]
        rates = np.array([side.sum(axis=1) for side in sides]) / words[:, None]
        steadied = rates + _PRIOR_USES / words.min()
        log_ratios = np.log(steadied[0] / steadied[1])

        def best(side: Floats, log_ratios: Floats) -> list[Clue]:
            # What only one of an author's works uses is its subject, not their habit.
            habitual = np.count_nonzero(side, axis=1) >= min(side.shape[1], 2)
            weights = np.sqrt(counts) * log_ratios * (habitual & (log_ratios >= np.log(_LEAST_RATIO)))
            return [
                Clue(" ".join(phrases[row]), int(counts[row]), *(_RATE_WORDS * rates[:, row]).tolist())
                for row in _distinct(phrases, weights, limit)
            ]

        return best(sides[0], log_ratios), best(sides[1], -log_ratios)

    def _masked(self, passage: Passage) -> list[str]:
        words = {spelling: self._masks.word(spelling) for spelling in set(passage)}
        return list(map(words.__getitem__, passage))

    def _phrases(self, passage: Passage) -> Counter[Phrase]:
        """Every word and mark, and every short run of words, but for names and unknown words."""
        words = self._masked(passage)
        tally: Counter[Phrase] = Counter()
        for length in range(1, _LONGEST_PHRASE + 1):
            tally.update(zip(*(words[offset:] for offset in range(length)), strict=False))
        for phrase in list(tally):
            known = all(word != NAME and word in self._ids for word in phrase)
            if not known or (len(phrase) > 1 and not all(map(is_word, phrase))):
                del tally[phrase]
        return tally

    def _uses(self, phrase: Phrase) -> Floats:
        positions = self._suffixes.find(pack([self._ids[word] for word in phrase]))
        works = self._starts.searchsorted(positions, "right") - 1
        return np.bincount(works, minlength=len(self._starts)).astype(np.float64)


def _distinct(phrases: list[Phrase], weights: Floats, limit: int) -> list[int]:
    """The heaviest phrases, but none that holds or is part of a heavier one."""
    chosen: dict[str, int] = {}
    for row in np.argsort(-weights, kind="stable").tolist():
        if len(chosen) >= limit or weights[row] <= 0:
            break
        text = f" {' '.join(phrases[row])} "
        if not any(text in other or other in text for other in chosen):
            chosen[text] = row
    return list(chosen.values())
