"""Writes a few texts for one entry of a plan, in this process or in a worker."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import NamedTuple

from verseloom.art.layout import lay_out
from verseloom.book.entry import CorpusChoice, Entry
from verseloom.book.settings import Settings
from verseloom.book.text import Text
from verseloom.constraints import Avoid, Mesostic
from verseloom.constraints.forms.library import load_tables
from verseloom.corpora.turns import takes_turns
from verseloom.model import Model
from verseloom.poem import Poem
from verseloom.request import Request
from verseloom.search.budget import Budget, OutOfTime
from verseloom.search.engine import Engine
from verseloom.search.sift import Sift
from verseloom.search.walk import can_walk
from verseloom.task import Task
from verseloom.writing.preparation import writer_for
from verseloom.writing.titles import Titles

_SECONDS, _SECONDS_PER_WORD = 10, 0.02
"""For an order of quick prose, where the plan gives no timeout."""


class Order(NamedTuple):
    entry: int
    """Its place in the plan, from 0."""
    size: int
    seed: int


@takes_turns
class Desk:
    def __init__(self, entries: Sequence[Entry], model_of: Callable[[CorpusChoice], Model]) -> None:
        self._entries, self._model_of = entries, model_of
        self._scorer, self._task = cache(_scorer), cache(self._task_of)

    def write(self, order: Order, earlier: Avoid) -> list[Text]:
        """From one untitled text to all those ordered, with no line or sentence of the earlier ones."""
        entry = self._entries[order.entry]
        model, rules = self._model_of(entry.corpus), entry.rules
        options: Settings = entry.options | {"seed": order.seed, "avoid": [*entry.options["avoid"], earlier]}
        options["scorer"] = self._scorer(entry)
        poems = list(_quick_prose(model, entry.form, options, order.size)) if entry.is_long_prose else []
        spine = options.get("mesostic") or load_tables(entry.form).rules.get("mesostic")
        spines = [Mesostic(spine)] if spine else []
        laid_out = [
            lay_out(poem, *rules, *spines) for poem in poems or [model.write(entry.form, *rules, **options)]
        ]
        return [
            Text(
                None,
                poem.text,
                tuple(poem.spans),
                entry.is_prose,
                getattr(poem, "on_grid", False),
                bool(options.get("cento")),
            )
            for poem in laid_out
        ]

    def title(self, entry: int, text: Text, earlier: Avoid) -> str | None:
        """One that no earlier text has, where its words allow."""
        words, task = self._model_of(self._entries[entry].corpus).words, self._task(self._entries[entry])
        titles = Titles(words, replace(task, constraints=(*task.constraints, earlier)))
        return titles.titled(Poem(text.text, 0, [], words.corpus)).title

    def _task_of(self, entry: Entry) -> Task:
        request = Request(**entry.options, seed=0)
        return writer_for(self._model_of(entry.corpus), entry.form, entry.rules, request).plan.task


def _quick_prose(model: Model, form: str, options: Settings, count: int) -> Iterator[Poem]:
    """Those that come easily. If none does, the whole search is to try, since it can say why it fails."""
    request = Request(**options)
    plan = writer_for(model, form, (), request).plan
    usual = _SECONDS + _SECONDS_PER_WORD * count * plan.task.usual_words
    budget = Budget(count * request.timeout if request.timeout else usual)
    engine = Engine(plan, options["seed"], budget)
    with suppress(OutOfTime):
        found: Iterator[Poem | None]
        if plan.task.guide and can_walk(plan):
            found = map(engine.admit, Sift(plan, options["seed"], budget).drafts(count))
        else:
            found = islice(iter(lambda: engine.next_text(patience=1), None), count)
        yield from filter(None, found)


def _scorer(entry: Entry) -> Callable[[str], float] | None:
    if not entry.style:
        return None
    from verseloom.authorship import Authors

    authors = Authors.from_folder(entry.style["known"], entry.corpus.encoding)
    return authors.likeness(entry.style["like"], entry.style.get("unlike", ()))
