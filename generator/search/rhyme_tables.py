"""A corpus's rhyme book, which draws on a saved model's tables where it can."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

import numpy as np

from verseloom.constraints.forms.measures import Hearing
from verseloom.constraints.forms.rhymebook import Family, LineEnd, RhymeBook, ToCome
from verseloom.constraints.sound.ear import default_ear
from verseloom.corpora.arrays import Floats
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.pauses import Pauses
from verseloom.index.sounds import Rhyming

_FEW = 100
"""Up to so many words, working out their sounds is quicker than reading the table."""


class CorpusRhymeBook(RhymeBook):
    def __init__(self, index: IndexedCorpus, kind: str) -> None:
        super().__init__(index.derive(Pauses).closers, kind)
        self._index = index
        self._words = list(index.words.ids)
        self._every_word = frozenset(self._words[1:])

    def _opening(self, end: LineEnd, to_come: ToCome, same_word: bool) -> dict[str, float]:
        work_out = partial(super()._opening, end, to_come, same_word)
        plain = (None, Hearing(default_ear()))
        if not all(each.words == self._every_word and each.ear in plain for each in (end, *dict(to_come))):
            return work_out()

        def make() -> Floats:
            found = work_out()
            return np.array([found.get(word, 0.0) for word in self._words])

        ends = sorted(_name(*each) for each in [(end, 0), *to_come])
        support = self._index.tables.get(f"openers {self._kind} {same_word} {ends}", make)
        return {self._words[id_]: places for id_, places in enumerate(support.tolist()) if places}

    def _closers_by_sound(self, end: LineEnd) -> Mapping[str, Family]:
        hear = super()._closers_by_sound
        is_tabled = self._kind == "perfect" and end.ear and end.ear.ear is default_ear()
        if not (is_tabled and end.ear and len(end.words) > _FEW and self._index.tables.has(Rhyming.NAME)):
            return hear(end)
        unlisted = (end.words - self._every_word) | (end.words & end.ear.guessed)
        rhyming = self._index.derive(Rhyming)

        def family(sound: str) -> Family:
            words = end.words.intersection(rhyming.get(sound, ())) | unlisted
            return hear(end._replace(words=words)).get(sound, [])

        return _OnDemand({*rhyming, *hear(end._replace(words=unlisted))}, family)


def _name(end: LineEnd, lines: int) -> str:
    """A line's end as part of a saved table's name."""
    measure = end.measure
    strictness = measure.meter and measure.meter.strictness
    return f"{lines} of {measure}, {strictness} {measure.syllabic} {measure.stops} {end.ear is None}"


class _OnDemand(Mapping[str, Family]):
    """Rhyme families by sound, each worked out when first asked for. One may prove to be empty."""

    def __init__(self, sounds: set[str], family: Callable[[str], Family]) -> None:
        self._sounds, self._family = sounds, family
        self._known: dict[str, Family] = {}

    def __getitem__(self, sound: str) -> Family:
        if sound not in self._sounds:
            raise KeyError(sound)
        if sound not in self._known:
            self._known[sound] = self._family(sound)
        return self._known[sound]

    def __contains__(self, sound: object) -> bool:
        return sound in self._sounds

    def __iter__(self) -> Iterator[str]:
        return iter(self._sounds)

    def __len__(self) -> int:
        return len(self._sounds)
