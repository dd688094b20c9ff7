"""Tables of the words' sounds, which spare a search from looking up every word in the dictionary."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np

from verseloom.constraints.forms.measures import Hearing
from verseloom.constraints.sound.ear import Ear, default_ear
from verseloom.constraints.sound.rhyme import rhyme_sounds
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.suffixes import Ints


def scanning_alike(index: IndexedCorpus, hearing: Hearing) -> Ints:
    """Per token id: the id of the first token that fits every meter just as this one does."""
    alike = index.derive(_scanning_alike, hearing.ear)
    if not (guessed := index.listed(hearing.guessed)).any():
        return alike
    # A word that is guessed at stands for itself alone.
    return np.where(guessed | guessed[alike], np.arange(len(alike), dtype=np.int32), alike)


def _scanning_alike(index: IndexedCorpus, ear: Ear) -> Ints:
    def make() -> Ints:
        firsts: dict[object, int] = {}
        ids = [
            firsts.setdefault(tuple([way[1:] for way in ear.readings(token.word)]), token.id)
            if token.word
            else token.id
            for token in index.corpus.vocabulary
        ]
        return np.array(ids, np.int32)

    return index.tables.get("scanning alike", make) if ear is default_ear() else make()


class Rhyming(Mapping[str, list[str]]):
    """The corpus's words by the sound on which they make a perfect rhyme, as the default ear hears them."""

    NAME = "rhyming words"

    def __init__(self, index: IndexedCorpus) -> None:
        def make() -> np.ndarray[tuple[int], np.dtype[np.uint8]]:
            by_sound = defaultdict(list)
            for word in list(index.words.ids)[1:]:
                for sound in {sound for way in default_ear().readings(word) for sound in rhyme_sounds(way)}:
                    by_sound[sound].append(word)
            rows = ["\t".join([sound, *words]) for sound, words in sorted(by_sound.items())]
            return np.frombuffer("\n".join(rows).encode(), np.uint8)

        rows = index.tables.get(self.NAME, make).tobytes().decode().split("\n")
        self._rows = dict(row.partition("\t")[::2] for row in rows if row)

    def __getitem__(self, sound: str) -> list[str]:
        return self._rows[sound].split("\t")

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)
