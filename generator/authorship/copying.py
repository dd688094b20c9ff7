"""The originality report: the longest runs of words that a text shares with a corpus."""

from collections.abc import Iterator
from dataclasses import dataclass

from verseloom.corpora.corpus import Corpus
from verseloom.corpora.errors import InputError
from verseloom.corpora.tokenize import tokenize
from verseloom.corpora.turns import takes_turns
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.suffixes import WIDTH, SuffixArray
from verseloom.index.words import WordIndex
from verseloom.language.whole import Whole

_FIRST_LOOK = 32 * WIDTH


@dataclass(frozen=True)
class SharedRun:
    text: str
    """Its words as the text spells them, without marks."""
    words: int
    start: int
    """How many words of the text come before it."""
    source: str
    """Where the corpus first has it."""
    line: int
    count: int
    """How often the corpus has it."""


@dataclass(frozen=True)
class Originality:
    words: int
    longest: int
    """The words in the longest shared run, even if that is too short to be listed."""
    copied: float
    """The share of the words that lie in a listed run."""
    runs: list[SharedRun]
    """Longest first. Runs may overlap, but none lies within another."""


@takes_turns
def originality(index: IndexedCorpus, text: str, min_words: int = 4) -> Originality:
    """Like novelty, it ignores letter case, punctuation and line breaks."""
    if min_words < 1:
        raise InputError(f"A run has at least 1 word, not {min_words}.")
    tokens = [token for token in tokenize(text, mend=True) if token.word]
    if not tokens:
        raise InputError("The text has no words.")
    # A copy may have its source's headings and speakers in it, or leave them out.
    views = [(index.words, index.corpus), *index.derive(_with_asides)]
    packs = [words.pack([token.word for token in tokens]) for words, _ in views]
    shared = [
        (start, stop, view)
        for view, (words, _) in enumerate(views)
        for start, stop in _shared_runs(words.suffixes, packs[view])
    ]
    runs, longest, covered, reach = [], 0, 0, 0
    for start, stop, view in sorted(shared, key=lambda run: (run[0], -run[1], -run[2])):
        longest = max(longest, stop - start)
        if stop - start >= min_words and stop > reach:
            words, corpus = views[view]
            places = words.suffixes.find(packs[view][start * WIDTH : stop * WIDTH])
            source, line = corpus.locate(int(words.positions[places.min()]))
            spelt = " ".join(token.text for token in tokens[start:stop])
            runs.append(SharedRun(spelt, stop - start, start, source, line, len(places)))
            covered, reach = covered + stop - max(start, reach), stop
    return Originality(len(tokens), longest, covered / len(tokens), sorted(runs, key=lambda run: -run.words))


def _with_asides(index: IndexedCorpus) -> list[tuple[WordIndex, Corpus]]:
    whole = index.derive(Whole)
    return [(WordIndex(whole.corpus), whole.corpus)] if len(whole.set_aside) else []


def _shared_runs(suffixes: SuffixArray, packed: bytes) -> Iterator[tuple[int, int]]:
    """The start and stop of each shared run that can grow neither way, from left to right."""
    start, count = 0, len(packed) // WIDTH
    while start < count:
        stop = start + _longest(suffixes, packed, start)
        if stop > start:
            yield start, stop
        if stop == count:
            return
        # The next run is the first to reach past this one. Bisecting for it keeps a long copy quick.
        low, high = start + 1, stop + 1
        while low < high:
            middle = (low + high) // 2
            if suffixes.ranks(packed[middle * WIDTH : (stop + 1) * WIDTH]):
                high = middle
            else:
                low = middle + 1
        start = low


def _longest(suffixes: SuffixArray, packed: bytes, start: int) -> int:
    """Looks ever further ahead, since a search costs as much as it is shown."""
    size = _FIRST_LOOK
    while (found := suffixes.longest(packed[start * WIDTH : start * WIDTH + size])) * WIDTH == size:
        size *= 4
    return found
