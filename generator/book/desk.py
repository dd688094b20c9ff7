"""Writes a few texts for one entry of a plan, in this process or in a worker."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import NamedTuple

from verseloom.art.layout import lay_out
from verseloom.book.entry import CorpusChoice, Entry
from verseloom.book.settings import Settings
from verseloom.book.text import Text
from verseloom.constraints import Avoid, Mesostic
from verseloom.model import Model
from verseloom.poem import Poem
from verseloom.request import Request
from verseloom.search.budget import Budget, OutOfTime
from verseloom.search.engine import Engine
from verseloom.search.sift import Sift
from verseloom.search.walk import can_walk
from verseloom.writing.preparation import writer_for
from verseloom.writing.titles import Titles

_SECONDS, _SECONDS_PER_WORD = 10, 0.02
"""For an order of quick prose, where the plan gives no timeout."""


class Order(NamedTuple):
    entry: int
    """Its place in the plan, from 0."""
    size: int
    seed: int
    is_titled: bool


class Desk:
    def __init__(self, entries: Sequence[Entry], model_of: Callable[[CorpusChoice], Model]) -> None:
        self._entries, self._model_of = entries, model_of
        self._scorer = cache(_scorer)

    def write(self, order: Order, earlier: Avoid) -> list[Text]:
        """At least one text and at most those ordered, with no line or sentence of the earlier ones."""
        entry = self._entries[order.entry]
        model, rules = self._model_of(entry.corpus), [entry.shape] if entry.shape else []
        options: Settings = entry.options | {"seed": order.seed, "avoid": [*entry.options["avoid"], earlier]}
        options |= {"title": order.is_titled, "scorer": self._scorer(entry)}
        poems = list(_quick_prose(model, entry.form, options, order.size)) if entry.is_long_prose else []
        spines = [Mesostic(options["mesostic"])] if options.get("mesostic") else []
        laid_out = [
            lay_out(poem, *rules, *spines) for poem in poems or [model.write(entry.form, *rules, **options)]
        ]
        return [
            Text(
                poem.title,
                poem.text,
                tuple(poem.spans),
                entry.is_prose,
                getattr(poem, "on_grid", False),
                bool(options.get("cento")),
            )
            for poem in laid_out
        ]


def _quick_prose(model: Model, form: str, options: Settings, count: int) -> Iterator[Poem]:
    """Those that come easily. If none does, the whole search is to try, since it can say why it fails."""
    request = Request(**options)
    plan = writer_for(model, form, (), request).plan
    usual = _SECONDS + _SECONDS_PER_WORD * count * plan.task.usual_words
    budget = Budget(count * request.timeout if request.timeout else usual)
    engine, titles = Engine(plan, options["seed"], budget), Titles(model.words, plan.task)
    with suppress(OutOfTime):
        found: Iterator[Poem | None]
        if plan.task.guide and can_walk(plan):
            found = map(engine.admit, Sift(plan, options["seed"], budget).drafts(count))
        else:
            found = islice(iter(lambda: engine.next_text(patience=1), None), count)
        for poem in filter(None, found):
            yield titles.titled(poem) if request.title else poem


def _scorer(entry: Entry) -> Callable[[str], float] | None:
    if not entry.style:
        return None
    from verseloom.authorship import Authors

    authors = Authors.from_folder(entry.style["known"], entry.corpus.encoding)
    return authors.likeness(entry.style["like"], entry.style.get("unlike", ()))
