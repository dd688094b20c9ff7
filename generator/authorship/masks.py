"""Ways to see a token that hide what a text is about, and leave how it is written."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from verseloom.authorship.works import Work, folded, is_word

NAME = "<name>"
_COMMON_WORDS = 150
_ENDINGS = ("ing", "ed", "ly", "s", "ion", "y", "er", "t", "e", "al")
# A word with a capital is a name unless it is this often small, or is in this share of the works.
_SHARE_SMALL = 0.1
_SHARE_OF_WORKS = 0.75


class Masks:
    """Names tell which book a passage is from, not who wrote it, so every mask but `shape` makes them one."""

    def __init__(self, works: Sequence[Work]) -> None:
        spellings = Counter(chain.from_iterable(work.passage for work in works))
        spread = Counter(chain.from_iterable(set(map(folded, set(work.passage))) for work in works))
        counts: Counter[str] = Counter()
        small: Counter[str] = Counter()
        for spelling, count in spellings.items():
            counts[folded(spelling)] += count
            small[folded(spelling)] += 0 if _is_capitalized(spelling) else count
        self._spellings = frozenset(spellings)
        self._never_names = frozenset(
            word
            for word, count in counts.items()
            if small[word] >= _SHARE_SMALL * count or spread[word] >= _SHARE_OF_WORKS * len(works)
        )
        widest = sorted(counts, key=lambda word: (-spread[word], -counts[word], word))
        self._common = frozenset(widest[:_COMMON_WORDS])

    def word(self, spelling: str) -> str:
        """The folded word or mark."""
        word = folded(spelling)
        return NAME if _is_capitalized(spelling) and word not in self._never_names else word

    def cased(self, spelling: str) -> str:
        """As `word`, but "But" differs from "but" if the works have both."""
        word = self.word(spelling)
        return spelling if word != NAME and spelling in self._spellings else word

    def frame(self, spelling: str) -> str:
        """A common word or a mark. Of any other word only its ending, which hints at its part of speech."""
        word = self.word(spelling)
        if word == NAME or word in self._common or not is_word(spelling):
            return word
        return "*" + next((ending for ending in _ENDINGS if word.endswith(ending)), "")

    def shape(self, spelling: str) -> str:
        """A mark. All words look alike."""
        return "*" if is_word(spelling) else spelling


def _is_capitalized(spelling: str) -> bool:
    return spelling[0].isupper() and not spelling.isupper()
