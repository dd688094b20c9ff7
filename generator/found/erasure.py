"""Finds poems in a page by deleting its other words."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, cast

from verseloom.corpora.corpus import Corpus
from verseloom.corpora.errors import InputError, VerseloomError
from verseloom.corpora.source import Source
from verseloom.guides.choice import is_english
from verseloom.index.indexed import IndexedCorpus
from verseloom.request import FormName, Request, Rule
from verseloom.search.erasure.page import Erasure
from verseloom.task import Task
from verseloom.writing.batch import checked_count, run
from verseloom.writing.material import Material

__all__ = ["Erasure", "erase", "erasures"]

MOST_WORDS = 300_000


def erase(form: FormName, text: str, *rules: Rule, **options: Any) -> Erasure:
    """The best poem found in a text by deleting words. It takes the rules and options of `Model.write`.

    Raises `Impossible` if the text holds no such poem, or `TimedOut` if none is found in time.
    """
    return next(erasures(form, text, *rules, count=1, **options))


def erasures(
    form: FormName, text: str, *rules: Rule, count: int | None = None, name: str = "text", **options: Any
) -> Iterator[Erasure]:
    """So many different erasures of one text, or all that it holds. Their spans call the text `name`."""
    if not isinstance(text, str):
        raise InputError(f"The page to erase is a string, not {type(text).__name__}.")
    request = _Request(**options)
    if request.cento:
        raise InputError("A poem is an erasure or a cento, not both.")
    index = IndexedCorpus(Corpus.from_sources([Source(name, text)]))
    if (words := len(index.words.stream)) > MOST_WORDS:
        raise InputError(
            f"A text to erase has at most {MOST_WORDS:,} words, not {words:,}. Give a part of it."
        )
    if request.guide is None and index.derive(is_english):
        request.guide = "builtin"  # Even for one sentence, which `write` leaves to a quick walk.
    with _in_terms_of_a_page():
        found = run(Material(index), form, rules, request, None if count is None else checked_count(count))

    def each() -> Iterator[Erasure]:
        with _in_terms_of_a_page():
            yield from cast(Iterator[Erasure], found)

    return each()


@contextmanager
def _in_terms_of_a_page() -> Iterator[None]:
    """Reword any error so that its advice says "page" where it said "corpus"."""
    try:
        yield
    except VerseloomError as error:
        parts = str(error).split('"')  # The user's own words stand between quotes.
        for old, new in ("larger corpus", "longer page"), ("corpus", "page"):
            parts[::2] = [part.replace(old, new) for part in parts[::2]]
        error.args = ('"'.join(parts),)
        raise


@dataclass(slots=True)
class _Request(Request):
    def task(self, form_name: FormName, given: Sequence[Rule], usual_lines: int = 0) -> Task:
        task = Request.task(self, form_name, given, usual_lines)
        return replace(task, is_erasure=True, form=replace(task.form, case=self.case or "spelt"))
