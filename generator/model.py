"""The public face of a corpus: build one, ask it for counts, and have it write."""

import secrets
from collections.abc import Iterator
from os import PathLike
from typing import Any

from verseloom.corpora.corpus import Corpus
from verseloom.corpora.sources import Source, read_sources, sample
from verseloom.index.indexed import IndexedCorpus
from verseloom.poem import Poem
from verseloom.request import FormName, Request, Rule
from verseloom.search.diagnosis import diagnose
from verseloom.search.engine import Engine, OutOfTime
from verseloom.search.obstacles import check_plan
from verseloom.search.plan import Plan


class Model:
    """An n-gram model of every order at once."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.index = IndexedCorpus(corpus)

    @classmethod
    def from_files(
        cls, *paths: str | PathLike[str], unit: str = "auto", encoding: str | None = None
    ) -> "Model":
        """Learn from files and folders. "-" is standard input."""
        return cls(Corpus.from_sources(read_sources(paths, encoding), unit))

    @classmethod
    def from_text(cls, *texts: str, unit: str = "auto") -> "Model":
        """Learn from strings. In spans they are called "text", or "text 1", "text 2" and so on."""
        names = ["text"] if len(texts) == 1 else [f"text {number + 1}" for number in range(len(texts))]
        return cls(Corpus.from_sources(map(Source, names, texts), unit))

    @classmethod
    def sample(cls, unit: str = "auto") -> "Model":
        """Learn from the bundled, model-written verse."""
        return cls(Corpus.from_sources([sample()], unit))

    def write(self, form: FormName = "sentence", *rules: Rule, **options: Any) -> Poem:
        """One new text. A rule is a constraint or a function of the text; `Request` lists the options.

        Raises `Impossible` or `TimedOut` if none is found.
        """
        return next(self.stream(form, *rules, **options))

    def stream(self, form: FormName = "sentence", *rules: Rule, **options: Any) -> Iterator[Poem]:
        """New texts, written as they are asked for and all different. It ends when there are no more."""
        return self._texts(form, rules, Request(**options), None)

    def write_many(
        self, count: int, form: FormName = "sentence", *rules: Rule, **options: Any
    ) -> Iterator[Poem]:
        """As `stream`, but `count` texts. If there are fewer, it raises an error after the last."""
        return self._texts(form, rules, Request(**options), count)

    def _texts(
        self, form: FormName, rules: tuple[Rule, ...], request: Request, count: int | None
    ) -> Iterator[Poem]:
        # Not a generator itself, so that a bad request fails where it is made.
        plan = Plan(self.index, request.task(form, rules))
        check_plan(plan)
        seed = secrets.randbelow(1_000_000_000) if request.seed is None else request.seed
        return self._search(plan, seed, request.timeout, count)

    def _search(self, plan: Plan, seed: int, timeout: float, count: int | None) -> Iterator[Poem]:
        engine, found = Engine(plan, seed), 0
        while count is None or found < count:
            try:
                poem = engine.next_text(timeout)
            except OutOfTime:
                raise diagnose(self.index, plan.task, False, found, timeout) from None
            if poem is None:
                if found and count is None:
                    return
                raise diagnose(self.index, plan.task, True, found, timeout)
            found += 1
            yield poem
