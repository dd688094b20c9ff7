"""One indexed corpus from any mixture of files, downloads and saved models."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from verseloom.corpora.corpus import Corpus
from verseloom.corpora.errors import InputError
from verseloom.corpora.progress import Progress, Report, reporting
from verseloom.corpora.sources import Source, Spec, iter_sources
from verseloom.index.indexed import IndexedCorpus
from verseloom.storage.container import is_model
from verseloom.storage.models import Settings, load


@dataclass(frozen=True)
class Gathered:
    """An index of several groups of sources. A group is what one file, folder or other spec supplied."""

    index: IndexedCorpus
    group_sources: tuple[int, ...]
    """The number of each group's first source. Unlike a position, it holds when a model is built again."""
    group_settings: tuple[Settings, ...]
    """What each group was saved with; empty unless it is a saved model."""

    @property
    def settings(self) -> Settings:
        """The settings of the first group that was saved with any."""
        return next(filter(None, self.group_settings), {})


def gather(
    specs: Sequence[Spec], unit: str = "auto", encoding: str | None = None, progress: Progress = None
) -> Gathered:
    """A saved model alone is opened as it is. Among others, or with another unit, its text is read again."""
    saved = {number: load(spec) for number, spec in enumerate(specs) if spec != "-" and is_model(spec)}
    settings = tuple(saved[number].settings if number in saved else {} for number in range(len(specs)))
    if len(specs) == len(saved) == 1:
        index = saved[0].indexed
        if all(unit in ("auto", original.unit) for original in index.corpus.originals):
            return Gathered(index, (0,), settings)

    with reporting(progress) as report:
        groups = [
            _sources_of(saved.pop(number).indexed)
            if number in saved
            else iter_sources(spec, encoding, report)
            for number, spec in enumerate(specs)
        ]
        firsts: list[int] = []
        index = _build(_noting_firsts(groups, firsts), unit, report)
    return Gathered(index, tuple(firsts), settings)


def add(
    index: IndexedCorpus, sources: Iterable[Source], unit: str = "auto", progress: Progress = None
) -> IndexedCorpus:
    """A new index, the same as one built from the old sources and these. `unit` is for these alone."""
    added = (source if unit == "auto" else replace(source, unit=unit) for source in sources)
    with reporting(progress) as report:
        return _build(chain(_sources_of(index), added), "auto", report)


def _sources_of(index: IndexedCorpus) -> Iterator[Source]:
    if not index.corpus.originals:
        raise InputError("This model does not hold the text that it was built from, so it cannot grow.")
    return (original.source() for original in index.corpus.originals)


def _noting_firsts(groups: Iterable[Iterable[Source]], firsts: list[int]) -> Iterator[Source]:
    """The sources of all groups. As each group begins, its first source's number is added to `firsts`."""
    number = 0
    for group in groups:
        firsts.append(number)
        for source in group:
            number += 1
            yield source


def _build(sources: Iterable[Source], unit: str, report: Report) -> IndexedCorpus:
    corpus = Corpus.from_sources(sources, unit, report)
    report(f"Indexing {len(corpus.tokens):,} tokens")
    return IndexedCorpus(corpus)
