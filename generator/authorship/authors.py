"""The public face of attribution: the candidates, and what can be asked of them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING

from verseloom.authorship import saved, tables, trees
from verseloom.authorship.folders import read_author, read_authors
from verseloom.authorship.judge import Attribution, Judge, Verification
from verseloom.authorship.likeness import Likeness
from verseloom.authorship.masks import Masks
from verseloom.authorship.methods import DEFAULT_METHOD, method_named
from verseloom.authorship.shelf import Book, Shelf, merge, shelve
from verseloom.authorship.text_map import Point, place
from verseloom.authorship.validation import Validation, cross_validate
from verseloom.authorship.works import (
    FEWEST_WORDS,
    Passage,
    Work,
    check_least,
    count_words,
    opening,
    read_questioned,
    windows,
)
from verseloom.corpora.errors import InputError
from verseloom.corpora.source import Source, Spec
from verseloom.storage.container import AUTHORS, is_model
from verseloom.storage.outputs import check_target

if TYPE_CHECKING:
    from verseloom.authorship.evidence import Evidence, Usage

Texts = Mapping[str, str]
"""Texts in question, by name."""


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

    def __init__(self, sources: Mapping[str, Sequence[Source] | Sequence[Book]]) -> None:
        self._shelf = shelve(sources)
        if len(sources) < 2:
            raise InputError(
                f"It takes at least two authors, not {len(sources)}, since a style shows only beside others. "
                "Even to verify one author, add works of the same kind by others, best five or more."
            )
        self.names = list(sources)
        self._judges: dict[str, Judge] = {}

    @classmethod
    def from_folder(cls, folder: Spec, encoding: str | None = None) -> "Authors":
        """The folder holds a folder for each author, or files with names like Author_Title.txt."""
        return cls.load(folder, encoding=encoding)

    @classmethod
    def from_texts(cls, texts: Mapping[str, str | Sequence[str]]) -> "Authors":
        """For each author one work or several. They are called "Ann 1", "Ann 2" and so on."""
        return cls(_named(texts, {}))

    @classmethod
    def load(cls, *known: Spec, add: Spec | Sequence[Spec] = (), encoding: str | None = None) -> "Authors":
        """All the authors of some saved files and folders. `add` has folders of one author each."""
        opened = [
            saved.load(each) if is_model(each) else (shelve(read_authors(each, encoding)), None)
            for each in known
        ]
        folders = [add] if isinstance(add, str | PathLike) else add
        opened += [(shelve(dict([read_author(folder, encoding)])), None) for folder in folders]
        authors = cls(merge(shelf for shelf, _ in opened))
        if len(opened) == 1 and (judge := opened[0][1]):
            authors._judges[DEFAULT_METHOD] = judge
        return authors

    def with_texts(self, texts: Mapping[str, str | Sequence[str]]) -> "Authors":
        """These authors and some more, or more works by them. Only the new texts are read."""
        return Authors(merge([self._shelf, shelve(_named(texts, self._shelf))]))

    def save(self, path: Spec) -> None:
        """Write the works and what the default method learns of them to one file, whole or not at all."""
        check_target(path, kind=AUTHORS)
        saved.save(self._shelf, self._judge(DEFAULT_METHOD), path)

    def sources(self, author: str) -> list[Source]:
        """An author's works, as they were read."""
        self.number(author)
        return [book.original.source() for book in self._shelf[author]]

    def sizes(self) -> dict[str, list[int]]:
        """For each author, the words in each work."""
        return {name: [count_words(book.passage) for book in books] for name, books in self._shelf.items()}

    def attribute(self, text: str, method: str = DEFAULT_METHOD) -> Attribution:
        """Who wrote a text? The methods are "combined", "language-model", "burrows" and "cosine"."""
        passage = read_questioned(text)
        return self._judge(method).attribute([passage])[0]

    def verify(self, text: str, author: str, method: str = DEFAULT_METHOD) -> Verification:
        """How likely is it that this author wrote a text? The true author need not be a known one."""
        passage, number = read_questioned(text), self.number(author)
        return self._judge(method).verify(passage, number)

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
        check_least("window", window, FEWEST_WORDS)
        step = window // 2 if step is None else step
        check_least("step", step, 1)
        cut = windows(read_questioned(text), window, step)
        judged = self._judge(method).attribute([passage for _, passage in cut], executor)
        return [
            Window(start, start + attribution.words, opening(passage), attribution)
            for (start, passage), attribution in zip(cut, judged, strict=True)
        ]

    def evidence(
        self, text: str, author: str | None = None, rival: str | None = None, limit: int = 8
    ) -> "Evidence":
        """A text's words and phrases that tell two authors apart: by default, the two best candidates."""
        from verseloom.authorship.evidence import Evidence

        check_least("limit", limit, 1)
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
        check_least("number of folds", folds, 2)
        if words is not None:
            check_least("number of words", words, FEWEST_WORDS)
        return cross_validate(self.names, self._works, method_named(method), folds, words, executor)

    def map(self, texts: Texts | None = None) -> list[Point]:
        """The known works, and any named texts in question, as points in a plane."""
        return place(self.names, self._works, _read_all(texts))

    def frequencies(self, texts: Texts | None = None, words: int = 1000) -> tables.Table:
        """A row for each work and text, with the commonest words' shares of it in per cent."""
        leaves, passages = self._labelled(texts, words)
        return tables.frequencies([str(leaf.name) for leaf in leaves], passages, words)

    def distances(
        self, texts: Texts | None = None, words: int = 1000, method: str = "cosine"
    ) -> tables.Table:
        """The Delta between each two works and texts: "cosine" or "burrows"."""
        leaves, passages = self._labelled(texts, words)
        return tables.distances([str(leaf.name) for leaf in leaves], passages, words, method)

    def tree(
        self, texts: Texts | None = None, words: int = 1000, method: str = "cosine", consensus: bool = False
    ) -> trees.Tree:
        """The works and texts clustered by their distances, or what ten such trees mostly agree on."""
        grow = trees.consensus_tree if consensus else trees.cluster_tree
        return grow(*self._labelled(texts, words), words, method)

    def likeness(self, like: str | Mapping[str, float], unlike: Sequence[str] = ()) -> Callable[[str], float]:
        """A quick scorer for texts of any length. Higher is more like an author, or a blend by shares."""
        shares = {like: 1.0} if isinstance(like, str) else like
        liked = {self.number(name): share for name, share in shares.items()}
        unliked = [self.number(name) for name in ([unlike] if isinstance(unlike, str) else unlike)]
        return Likeness(self._judge(DEFAULT_METHOD), liked, unliked)

    def number(self, name: str) -> int:
        """An author's place in `names`."""
        if name not in self.names:
            raise InputError(f"There is no author {name!r}. Choose from {', '.join(self.names)}.")
        return self.names.index(name)

    def _judge(self, method: str) -> Judge:
        if method not in self._judges:
            self._judges[method] = Judge.learn(self.names, self._works, method_named(method))
        return self._judges[method]

    def _labelled(self, texts: Texts | None, words: int) -> tuple[list[trees.Tree], list[Passage]]:
        check_least("number of words", words, 1)
        questioned = _read_all(texts)
        names = [work.name for work in self._works] + list(questioned)
        authors = [*(self.names[work.author] for work in self._works), *[None] * len(questioned)]
        leaves = list(map(trees.Tree, tables.labels(names, authors), authors))
        return leaves, [work.passage for work in self._works] + list(questioned.values())

    @cached_property
    def _works(self) -> list[Work]:
        return [
            Work(author, book.original.name, book.passage)
            for author, books in enumerate(self._shelf.values())
            for book in books
        ]

    @cached_property
    def _usage(self) -> "Usage":
        from verseloom.authorship.evidence import Usage

        judge = next(iter(self._judges.values()), None)
        return Usage(self._works, judge.masks if judge else Masks.learn(self._works))


def _named(texts: Mapping[str, str | Sequence[str]], shelf: Shelf) -> dict[str, list[Source]]:
    sources = {}
    for name, given in texts.items():
        works = enumerate([given] if isinstance(given, str) else given, len(shelf.get(name, ())) + 1)
        sources[name] = [Source(f"{name} {number}", work) for number, work in works]
    return sources


def _read_all(texts: Texts | None) -> dict[str, Passage]:
    return {name: read_questioned(text, name) for name, text in (texts or {}).items()}
