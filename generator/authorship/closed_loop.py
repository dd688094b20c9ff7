"""The closed loop: imitate each author, attribute the imitations, and measure how much of them is copied."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from itertools import chain, product
from statistics import fmean
from typing import Any

from verseloom.authorship.authors import Authors
from verseloom.authorship.copying import originality
from verseloom.authorship.imitating import model_of
from verseloom.authorship.tables import Table
from verseloom.authorship.works import FEWEST_WORDS, check_least
from verseloom.corpora.layout.boilerplate import strip_boilerplate
from verseloom.corpora.progress import Progress, reporting
from verseloom.corpora.source import Source
from verseloom.corpora.words import words as words_of
from verseloom.errors import SearchError
from verseloom.model import Model
from verseloom.request import Request

JUDGES = ("combined", "cosine", "burrows")
"""The language models are left out, since counts of runs are also what writes."""
_COPIED_RUN = 5  # Any two English texts share many shorter runs.
_Texts = list[str]
"""A passage, as the texts that it is made of."""


@dataclass(frozen=True)
class Imitation:
    """One author, one way of writing and one judge. Without an order, it is the author's own text."""

    author: str
    order: str | None
    max_copy: int | None
    guide: str | None
    method: str
    passages: int
    attributed: float | None = None
    """The share of the passages that went to the author."""
    likeness: float | None = None
    """The mean probability that the author was given."""
    copied: float | None = None
    """The share of the words that lie in runs of five or more from the works that were imitated."""
    longest: int | None = None
    note: str = ""
    """Why there are fewer passages than were asked for."""


def experiment(
    authors: Authors,
    order: Sequence[int | str] = (2, 3, 4),
    max_copy: Sequence[int] = (5, 12),
    guide: Sequence[str] = ("none", "builtin"),
    form: str = "sentence",
    count: int = 3,
    words: int = 200,
    seed: int = 0,
    progress: Progress = None,
) -> list[Imitation]:
    """Write `count` passages of `words` words for each author and each mix of order, copy limit and guide.

    The writer learns from one half of an author's works and the judges from the other.
    """
    check_least("count", count, 1)
    check_least("number of words", words, FEWEST_WORDS)
    lists = [[each] if isinstance(each, int | str) else each for each in (order, max_copy, guide)]
    ways: list[dict[str, Any]] = [
        dict(zip(("order", "max_copy", "guide"), way, strict=True)) for way in product(*lists)
    ]
    for way in ways:
        Request(seed=seed, **way).task(form, ())  # A mistake should not wait for its turn.
    halves = {name: _halves(authors.sources(name)) for name in authors.names}
    judges = Authors({name: unseen for name, (_, unseen) in halves.items()})

    results: list[Imitation] = []
    with reporting(progress) as report:
        for name, (seen, _) in halves.items():
            model = model_of([seen])
            row = Imitation(name, None, None, None, "", 0)
            results += _judged(row, _own_passages(seen, count, words), model, judges)
            for way in ways:
                report(f"Imitating {name}: order {way['order']}, max-copy {way['max_copy']}, {way['guide']}")
                passages, note = _write(model, form, count, words, way | {"seed": seed})
                written = Imitation(name, str(way["order"]), way["max_copy"], way["guide"], "", 0, note=note)
                results += _judged(written, passages, model, judges)
    if failed := dict.fromkeys(each.author for each in results if each.note):
        notice = "Not every passage could be written for %s. The notes say why."
        logging.getLogger("verseloom").warning(notice, ", ".join(failed))
    return results


def tabulate(results: Sequence[Imitation]) -> Table:
    return Table([field.name for field in fields(Imitation)], [list(vars(each).values()) for each in results])


def summarize(results: Sequence[Imitation]) -> list[Imitation]:
    """For each way of writing and judge, the mean over the authors that could be imitated so."""
    groups: dict[Imitation, list[Imitation]] = {}
    for each in results:
        key = Imitation("all", each.order, each.max_copy, each.guide, each.method, 0)
        groups.setdefault(key, []).extend([each] if each.passages else [])
    return [_mean(key, group) if group else key for key, group in groups.items()]


def _mean(key: Imitation, group: Sequence[Imitation]) -> Imitation:
    return replace(
        key,
        passages=sum(each.passages for each in group),
        attributed=fmean(each.attributed or 0 for each in group),
        likeness=fmean(each.likeness or 0 for each in group),
        copied=fmean(each.copied or 0 for each in group),
        longest=max(each.longest or 0 for each in group),
    )


def _halves(sources: Sequence[Source]) -> tuple[Sequence[Source], Sequence[Source]]:
    """Every other work. An only work is cut at the line, or else the space, that follows its middle."""
    if len(sources) > 1:
        return sources[::2], sources[1::2]
    [source] = sources
    size = len(source.text)
    cut = source.text.find("\n", size // 2, size * 3 // 4)
    cut = cut if cut > 0 else max(source.text.find(" ", size // 2), size // 2)
    first, second = (
        Source(source.name, part, source.unit) for part in (source.text[:cut], source.text[cut:])
    )
    return [first], [second]


def _own_passages(sources: Sequence[Source], count: int, words: int) -> list[_Texts]:
    """Evenly spaced, and away from the ends, where a book has its front matter."""
    spoken = [word for source in sources for word in strip_boilerplate(source.text).split()]
    starts = {max(len(spoken) - words, 0) * number // (count + 1) for number in range(1, count + 1)}
    return [[" ".join(spoken[start : start + words])] for start in sorted(starts)]


def _write(
    model: Model, form: str, count: int, words: int, way: Mapping[str, Any]
) -> tuple[list[_Texts], str]:
    """Passages of whole texts, and why there are too few if there are."""
    passages: list[_Texts] = []
    texts: _Texts = []
    try:
        for poem in model.stream(form, **way):
            texts.append(poem.text)
            if len(words_of("\n".join(texts))) >= words:
                passages, texts = [*passages, texts], []
            if len(passages) == count:
                return passages, ""
    except SearchError as error:
        return passages, " ".join(str(error).split())
    return passages, "The works allow no more texts."


def _judged(row: Imitation, passages: list[_Texts], model: Model, judges: Authors) -> Iterator[Imitation]:
    # Text by text, as the copy limit counts: a run from one text into the next is an accident.
    reports = [originality(model.words, text, _COPIED_RUN) for text in chain(*passages) if words_of(text)]
    for method in JUDGES:
        if not reports:
            yield replace(row, method=method)
            continue
        found = judges.attribute_many(map("\n".join, passages), method)
        yield replace(
            row,
            method=method,
            passages=len(passages),
            attributed=fmean(each.author == row.author for each in found),
            likeness=fmean(each.probabilities[row.author] for each in found),
            copied=fmean([report.copied for report in reports], [report.words for report in reports]),
            longest=max(report.longest for report in reports),
        )
