"""The public face of attribution: the candidates, and what can be asked of them."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from typing import cast

from verseloom.authorship.combined import Combined
from verseloom.authorship.evidence import Evidence, Usage
from verseloom.authorship.folders import read_authors
from verseloom.authorship.judge import Attribution, Judge
from verseloom.authorship.likeness import Likeness
from verseloom.authorship.methods import DEFAULT_METHOD, Scorer, method_named
from verseloom.authorship.text_map import Point, place
from verseloom.authorship.validation import Validation, cross_validate
from verseloom.authorship.works import (
    FEWEST_WORDS,
    Work,
    count_words,
    opening,
    read_passage,
    read_questioned,
    windows,
)
from verseloom.corpora.errors import InputError
from verseloom.corpora.sources import Source


@dataclass(frozen=True)
class Window:
    start: int
    """How many words of the text come before it."""
    stop: int
    opening: str
    """Its first words, to find it by."""
    attribution: Attribution


class Authors:
    """Candidate authors and their works. Each method learns when it is first used."""

    def __init__(self, sources: Mapping[str, Sequence[Source]]) -> None:
        if len(sources) < 2:
            raise InputError(f"Attribution needs at least two authors, not {len(sources)}.")
        self.names = list(sources)
        self._works = [
            work for author, name in enumerate(sources) for work in _read_works(author, name, sources[name])
        ]
        self._scorers: dict[str, Scorer] = {}
        self._judges: dict[str, Judge] = {}

    @classmethod
    def from_folder(cls, folder: str | PathLike[str], encoding: str | None = None) -> "Authors":
        """The folder holds a folder for each author, with a file for each work."""
        return cls(read_authors(folder, encoding))

    @classmethod
    def from_texts(cls, texts: Mapping[str, str | Sequence[str]]) -> "Authors":
        """For each author one work or several. They are called "Ann 1", "Ann 2" and so on."""
        sources = {}
        for name, given in texts.items():
            works = [given] if isinstance(given, str) else given
            sources[name] = [Source(f"{name} {number}", work) for number, work in enumerate(works, 1)]
        return cls(sources)

    def attribute(self, text: str, method: str = DEFAULT_METHOD) -> Attribution:
        """Who wrote a text? The methods are "combined", "language-model", "burrows" and "cosine"."""
        passage = read_questioned(text)
        return self._judge(method).attribute([passage])[0]

    def attribute_many(
        self, texts: Iterable[str], method: str = DEFAULT_METHOD, executor: Executor | None = None
    ) -> list[Attribution]:
        """As `attribute` for each text, in order. Any executor can share the work."""
        if isinstance(texts, str):
            raise InputError("Give a list of texts, not one string.")
        texts = list(texts)
        names = [f"Text {number + 1}" for number in range(len(texts))]
        chunk = len(texts) // 64 + 1
        read = (
            executor.map(read_questioned, texts, names, chunksize=chunk)
            if executor
            else map(read_questioned, texts, names)
        )
        passages = list(read)
        return self._judge(method).attribute(passages, executor)

    def rolling(
        self,
        text: str,
        window: int = 500,
        step: int | None = None,
        method: str = DEFAULT_METHOD,
        executor: Executor | None = None,
    ) -> list[Window]:
        """Attribute every `window` words along a text. By default each window overlaps the last by half."""
        _check_least("window", window, FEWEST_WORDS)
        step = window // 2 if step is None else step
        _check_least("step", step, 1)
        cut = windows(read_questioned(text), window, step)
        judged = self._judge(method).attribute([passage for _, passage in cut], executor)
        return [
            Window(start, start + attribution.words, opening(passage), attribution)
            for (start, passage), attribution in zip(cut, judged, strict=True)
        ]

    def evidence(
        self, text: str, author: str | None = None, rival: str | None = None, limit: int = 8
    ) -> Evidence:
        """A text's words and phrases that tell two authors apart: by default, the two best candidates."""
        _check_least("limit", limit, 1)
        if author is None or rival is None:
            ranking = [name for name in self.attribute(text).scores if name not in (author, rival)]
            author = ranking.pop(0) if author is None else author
            rival = ranking.pop(0) if rival is None else rival
        clues = self._usage.clues(read_questioned(text), self.number(author), self.number(rival), limit)
        return Evidence(author, rival, *clues)

    def cross_validate(
        self,
        method: str = DEFAULT_METHOD,
        folds: int = 5,
        words: int | None = None,
        executor: Executor | None = None,
    ) -> Validation:
        """Attribute each known work, or each passage of `words` words in it, without that work."""
        _check_least("number of folds", folds, 2)
        if words is not None:
            _check_least("number of words", words, FEWEST_WORDS)
        return cross_validate(self.names, self._works, method_named(method), folds, words, executor)

    def map(self, texts: Mapping[str, str] | None = None) -> list[Point]:
        """The known works, and any named texts in question, as points in a plane."""
        questioned = {name: read_questioned(text, name) for name, text in (texts or {}).items()}
        return place(self.names, self._works, questioned)

    def likeness(self, like: str | Mapping[str, float], unlike: Sequence[str] = ()) -> Callable[[str], float]:
        """A quick scorer for texts of any length. Higher is more like an author, or a blend by shares."""
        shares = {like: 1.0} if isinstance(like, str) else like
        liked = {self.number(name): share for name, share in shares.items()}
        unliked = [self.number(name) for name in ([unlike] if isinstance(unlike, str) else unlike)]
        # The language models are slow on one short text, and uncalibrated they favour the largest author.
        regression = cast(Combined, self._scorer("combined")).regression
        return Likeness(regression, len(self.names), liked, unliked)

    def number(self, name: str) -> int:
        """An author's place in `names`."""
        if name not in self.names:
            raise InputError(f"There is no author {name!r}. Choose from {', '.join(self.names)}.")
        return self.names.index(name)

    def _scorer(self, method: str) -> Scorer:
        if method not in self._scorers:
            self._scorers[method] = method_named(method).learn(self._works)
        return self._scorers[method]

    def _judge(self, method: str) -> Judge:
        if method not in self._judges:
            self._judges[method] = Judge(self.names, self._works, method_named(method), self._scorer(method))
        return self._judges[method]

    @cached_property
    def _usage(self) -> Usage:
        return Usage(self._works)


def _read_works(author: int, name: str, sources: Sequence[Source]) -> list[Work]:
    works = [Work(author, source.name, read_passage(source.text)) for source in sources]
    sizes = [count_words(work.passage) for work in works]
    if sum(sizes) < FEWEST_WORDS:
        raise InputError(
            f"There is too little by {name} to learn from. It takes at least {FEWEST_WORDS} words."
        )
    if wordless := [work.name for work, size in zip(works, sizes, strict=True) if not size]:
        logging.getLogger("verseloom").warning("Passed over, as without words: %s", ", ".join(wordless))
    return [work for work, size in zip(works, sizes, strict=True) if size]


def _check_least(what: str, number: int, least: int) -> None:
    if not isinstance(number, int) or number < least:
        raise InputError(f"The {what} must be a whole number from {least}, not {number!r}.")
