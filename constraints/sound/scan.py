"""Scans a poem: the beats, meter and rhyme of each line."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from verseloom.constraints.sound.ear import Ear, default_ear
from verseloom.constraints.sound.endings import ending_of
from verseloom.constraints.sound.meter import meter_name
from verseloom.constraints.sound.scansion import Line, Scansion, scan_poem
from verseloom.constraints.sound.scheme import rhyme_groups
from verseloom.constraints.sound.weights import ways_to_take
from verseloom.corpora.turns import takes_turns
from verseloom.corpora.words import WORD, fold, normalize, words

_PAUSES = frozenset(",.;:!?—–()")


@dataclass(frozen=True, slots=True)
class ScannedLine:
    text: str
    beats: str
    """As read in its poem: 1 for a syllable on a beat, 0 for one off it."""
    meter: str | None
    """None if the line has nothing that can be said."""
    rhyme: str | None
    """Lines with equal labels rhyme. None if it rhymes with no other."""
    guessed: tuple[str, ...]
    """The words that the ear did not know."""
    syllables: tuple[int, ...]
    """How many of `beats` belong to each word."""
    stanza: int
    """From 1. Blank lines divide stanzas."""


@takes_turns
def scan(text: str, ear: Ear | None = None) -> list[ScannedLine]:
    """Scan each non-blank line of a poem.

    >>> [line.beats for line in scan("Under the hill the badger sleeps")]
    ['10010101']
    """
    ear = ear or default_ear()
    texts, stanzas = _lines_and_stanzas(text)
    line_words = [words(line) for line in texts]
    lines = [_ways(line, ear) for line in texts]
    spoken = [place for place, line in enumerate(lines) if any(way.weights for ways in line for way in ways)]
    scansions = dict(zip(spoken, scan_poem([lines[place] for place in spoken]), strict=True))
    amphibrachic = _is_amphibrachic(list(scansions.values()))
    labels = _labels(rhyme_groups([ending_of(found, ear) for found in line_words], stanzas))
    scanned = []
    for place, found in enumerate(line_words):
        guessed = tuple(dict.fromkeys(word for word in found if not ear.readings(word)))
        beats, meter, syllables = "", None, (0,) * len(found)
        if scansion := scansions.get(place):
            beats, syllables = scansion.beats, scansion.syllables
            meter = meter_name("amphibrachic" if amphibrachic else scansion.foot, scansion.feet)
        scanned.append(
            ScannedLine(texts[place], beats, meter, labels[place], guessed, syllables, stanzas[place])
        )
    return scanned


def _lines_and_stanzas(text: str) -> tuple[list[str], list[int]]:
    lines: list[str] = []
    stanzas: list[int] = []
    stanza = 1
    for line in text.splitlines():
        if normalize(line).strip():
            lines.append(line.strip())
            stanzas.append(stanza)
        elif stanzas:
            stanza = stanzas[-1] + 1
    return lines, stanzas


def _ways(line: str, ear: Ear) -> Line:
    line = normalize(line)
    ways = []
    for found in WORD.finditer(line):
        word = fold(found[0])
        before_pause = line[found.end() : found.end() + 1] in _PAUSES
        ways.append(ways_to_take(word, ear.readings(word, guess=True), before_pause))
    return ways


def _is_amphibrachic(scansions: Sequence[Scansion]) -> bool:
    """Amphibrachs are anapests that begin short and end long, so only a steady habit earns the name."""
    whole = sum(scansion.beats == "010" * scansion.feet for scansion in scansions if scansion.feet > 1)
    return bool(whole) and whole >= 0.8 * len(scansions)


def _labels(groups: Sequence[int]) -> list[str | None]:
    """A to Z in order of first appearance, then A2 to Z2, and so on."""
    sizes = Counter(groups)
    labels = {}
    for number, group in enumerate(group for group, size in sizes.items() if size > 1):
        round_, letter = divmod(number, len(ascii_uppercase))
        labels[group] = ascii_uppercase[letter] + (str(round_ + 1) if round_ else "")
    return [labels.get(group) for group in groups]
