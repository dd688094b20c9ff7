"""Counts and concordances. Letter case is ignored; marks are not, and `___` stands for any one word."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from verseloom.corpora.corpus import Corpus
from verseloom.corpora.errors import InputError
from verseloom.corpora.render import render
from verseloom.corpora.tokens import BOUNDARY, Token
from verseloom.corpora.turns import takes_turns
from verseloom.index.indexed import IndexedCorpus
from verseloom.language.encoding import GAP, UNKNOWN
from verseloom.language.matcher import Matcher
from verseloom.language.ranges import RunFinder, flatten

_TOKENS_AROUND = 8
_EARLIER = Token(-1, "x", "x")  # Takes the capital that `render` would give to a word in mid-sentence.


class Match(NamedTuple):
    """One occurrence. `left + text + right` is a stretch of its sentence."""

    left: str
    text: str
    right: str
    source: str
    line: int


@dataclass(frozen=True)
class Found:
    phrase: str
    count: int
    matches: list[Match]
    """In the corpus's order."""
    fillers: dict[str, int]
    """What stands in the gaps and how often, commonest first. Spaces part the words of several gaps."""
    unknown: list[str]
    """The phrase's tokens that the corpus lacks."""


@takes_turns
def find(index: IndexedCorpus, phrase: str, limit: int | None = None) -> Found:
    """Where a phrase occurs in an index of words. `limit` caps the matches, but not the counts."""
    if limit is not None and limit < 0:
        raise InputError(f"The limit must be 0 or more, not {limit}.")
    matcher = index.derive(Matcher)
    [tokens], corpus = matcher.encode([phrase]), matcher.corpus
    places = matcher.occurrences(tokens)
    filled = matcher.usual[corpus.tokens[places[:, 2:]]].tolist() if GAP in tokens else []
    tally = Counter(map(tuple, filled))
    return Found(
        phrase,
        len(places),
        [_match(corpus, first, last + 1) for first, last in places[:limit, :2].tolist()],
        {" ".join(corpus.vocabulary[word].text for word in words): n for words, n in tally.most_common()},
        list(dict.fromkeys(token.text for token in tokens if token.id == UNKNOWN and not len(places))),
    )


@takes_turns
def count_many(index: IndexedCorpus, phrases: Sequence[str]) -> list[int]:
    """How often each phrase occurs, as `find` counts it."""
    matcher = index.derive(Matcher)
    encoded = matcher.encode(phrases)
    spelt = [matcher.runs(tokens) for tokens in encoded]
    ids, lengths = flatten([run for each in spelt for run in each or ()])
    ids[ids >= len(index.corpus.vocabulary)] = UNKNOWN
    sizes = iter(index.derive(RunFinder).find(ids, np.cumsum(lengths), lengths).sizes.tolist())
    return [
        sum(islice(sizes, len(each))) if each else len(matcher.occurrences(tokens))
        for tokens, each in zip(encoded, spelt, strict=True)
    ]


def _match(corpus: Corpus, start: int, stop: int) -> Match:
    first, last = start, stop
    while start - first < _TOKENS_AROUND and corpus.tokens[first - 1] != BOUNDARY.id:
        first -= 1
    while last - stop < _TOKENS_AROUND and corpus.tokens[last] != BOUNDARY.id:
        last += 1
    lead = [] if corpus.tokens[first - 1] == BOUNDARY.id else [_EARLIER]
    tokens = [corpus.vocabulary[number] for number in corpus.tokens[first:last].tolist()]
    shown = render(lead + tokens)
    cuts = [len(render(lead + tokens[: end - first])) for end in (first, start, stop, last)]
    left, text, right = (shown[low:high] for low, high in pairwise(cuts))
    return Match((left + " " * text.startswith(" ")).lstrip(), text.lstrip(), right, *corpus.locate(start))
