"""Ways to see a token that hide what a text is about, and leave how it is written."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, filterfalse

from verseloom.authorship.works import Passage, Work, count_words, folded, is_word

NAME = "<name>"
_COMMON_WORDS = 150
# A word with a capital is a name unless it is this often small, or is in this share of the works.
_SHARE_SMALL = 0.1
_SHARE_OF_WORKS = 0.75


@dataclass(frozen=True)
class Masks:
    """What the known works show of each word. Names tell the book and not the author, so all are one word."""

    plain: frozenset[str]
    """The folded words and marks of the works, but for the names."""
    names: frozenset[str]
    common: frozenset[str]

    @classmethod
    def learn(cls, works: Sequence[Work]) -> "Masks":
        spellings = Counter(chain.from_iterable(work.passage for work in works))
        spread = Counter(chain.from_iterable(set(map(folded, set(work.passage))) for work in works))
        counts, small = dict.fromkeys(spread, 0), dict.fromkeys(spread, 0)
        for spelling, count in spellings.items():
            counts[word := folded(spelling)] += count
            small[word] += 0 if _is_capitalized(spelling) else count
        plain = frozenset(
            word
            for word, count in counts.items()
            if small[word] >= _SHARE_SMALL * count or spread[word] >= _SHARE_OF_WORKS * len(works)
        )
        widest = sorted(counts, key=lambda word: (-spread[word], -counts[word], word))
        return cls(plain, frozenset(counts) - plain, frozenset(widest[:_COMMON_WORDS]))

    def is_name(self, spelling: str) -> bool:
        return _is_capitalized(spelling) and folded(spelling) not in self.plain

    def word(self, spelling: str) -> str:
        """The folded word or mark."""
        return NAME if self.is_name(spelling) else folded(spelling)

    def strangeness(self, passage: Passage) -> float:
        """The share of a passage's words that no work uses."""
        unseen = filterfalse(self.plain.__contains__, map(folded, passage))
        return sum(is_word(word) and word not in self.names for word in unseen) / max(count_words(passage), 1)


def _is_capitalized(spelling: str) -> bool:
    return spelling[0].isupper() and not spelling.isupper()
