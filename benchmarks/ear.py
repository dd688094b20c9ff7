"""Measure the ear against annotated verse.

    python benchmarks/ear.py DATA [--tuning]

DATA holds rhyme.jsonl, scansion/, texts/shakespeare_sonnets.txt and novels/. Every set is cut in two.
The ear was tuned on one half, which --tuning reports. docs/sound.md gives the figures for the other.
"""

import argparse
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from verseloom.constraints.sound.dictionary import lookup
from verseloom.constraints.sound.ear import default_ear
from verseloom.constraints.sound.guess import guess
from verseloom.constraints.sound.meter import STRICTNESS, Meter
from verseloom.constraints.sound.phones import stress_of
from verseloom.constraints.sound.reading import Reading
from verseloom.constraints.sound.rhyme import rhyme_sounds
from verseloom.constraints.sound.scan import scan
from verseloom.constraints.sound.stems import derive
from verseloom.corpora.sources import read_text
from verseloom.corpora.words import words

T = TypeVar("T")

HELD_OUT_POETS = {"chesterton", "daniel", "fletcher", "jonson", "milton", "spenser", "wordsworth"}
RHYME_REACH = 4
PROSE_POEMS = 200
FEATURES: dict[str, Callable[[str], object]] = {
    "syllables": lambda entry: len(stress_of(entry)),
    "stress": lambda entry: stress_of(entry).replace("2", "0"),
    "rhyme": lambda entry: rhyme_sounds(Reading(tuple(entry.split()), "")),
}


def half(items: Sequence[T], tuning: bool) -> Sequence[T]:
    """The first, third, fifth and so on are for tuning."""
    return items[0 if tuning else 1 :: 2]


def records(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def report_rhyme(data: Path, tuning: bool) -> None:
    counts: dict[str, list[int]] = {}
    for stanza in records(data / "rhyme.jsonl"):
        if (stanza["author"] in HELD_OUT_POETS) == tuning:
            continue
        labels = [line.rhyme for line in scan("\n".join(stanza["lines"]))]
        tally = counts.setdefault(stanza["author"], [0, 0, 0])
        for later, label in enumerate(labels):
            for line in range(max(later - RHYME_REACH, 0), later):
                heard = label is not None and label == labels[line]
                marked = stanza["scheme"][line] == stanza["scheme"][later]
                for place, counted in enumerate((heard and marked, heard, marked)):
                    tally[place] += counted
    counts["all"] = [sum(column) for column in zip(*counts.values(), strict=True)]
    for poet, (right, heard_pairs, marked_pairs) in counts.items():
        print(
            f"rhyme, {poet:12} precision {right / heard_pairs:.3f}  recall {right / marked_pairs:.3f}"
            f"  F1 {2 * right / (heard_pairs + marked_pairs):.3f}  ({marked_pairs} pairs)"
        )


def report_scansion(data: Path, tuning: bool) -> None:
    for name in ("litlab", "haider"):
        pairs = [
            pair
            for poem in half(records(data / f"scansion/{name}.jsonl"), tuning)
            for pair in zip(
                poem["lines"], scan("\n".join(line["text"] for line in poem["lines"])), strict=True
            )
        ]
        exact = sum(line.beats == marked["beats"] for marked, line in pairs)
        print(f"scansion, {name}: {exact / len(pairs):.1%} of {len(pairs)} lines exact")
        if name == "litlab":  # The other set names its meters by a scheme of its own.
            named = sum(line.meter == marked["meter"] for marked, line in pairs)
            print(f"meter, {name}: {named / len(pairs):.1%} named rightly")


def prose_lines(text: str) -> Iterator[str]:
    """Prose cut to ten or eleven syllables, so that only its stress can give it away."""
    line: list[str] = []
    syllables = 0
    for word in words(text):
        line.append(word)
        syllables += sum(reading.syllables for reading in default_ear().readings(word, guess=True)[:1])
        if syllables >= 10:
            if syllables <= 11:
                yield " ".join(line)
            line, syllables = [], 0


def report_pentameter(data: Path, tuning: bool) -> None:
    text = read_text(data / "texts/shakespeare_sonnets.txt")
    sonnets = [sonnet.splitlines() for sonnet in re.split(r"\n\s*\n", text.strip())]
    novel = half(sorted(data.glob("novels/hardy/*")), tuning)[0]
    cut = list(prose_lines(read_text(novel)[:400_000]))
    prose = [cut[start : start + 14] for start in range(0, len(cut) - 13, 14)][:PROSE_POEMS]
    for strictness in STRICTNESS:
        meter = Meter.parse("iambic pentameter", strictness)
        for name, poems in (("sonnets", half(sonnets, tuning)), ("all sonnets", sonnets), ("prose", prose)):
            fits = [
                [
                    meter.fits([default_ear().readings(word, guess=True) for word in words(line)])
                    for line in poem
                ]
                for poem in poems
            ]
            lines = sum(map(sum, fits)) / sum(map(len, fits))
            print(
                f"{strictness}, {name:11} {lines:6.1%} of lines, {sum(map(all, fits))} of {len(poems)} whole"
            )


def report_guesses(data: Path, tuning: bool) -> None:
    """Hide each of a novel's rarest dictionary words in turn, and guess it."""
    counts = Counter(words(read_text(half(sorted(data.glob("novels/hardy/*")), tuning)[0])))
    rare = [word for word, count in counts.items() if count == 1 and word.isalpha() and lookup(word)]
    tally: Counter[str] = Counter()
    for word in rare:

        def others(other: str, hidden: str = word) -> list[str]:
            return [] if other == hidden else lookup(other)

        guessed = (derive(word, others) or guess(word, others))[0]
        for name, feature in FEATURES.items():
            tally[name] += feature(guessed) in map(feature, lookup(word))
    print(
        f"guesses at {len(rare)} words:",
        *(f"{name} {right / len(rare):.1%}" for name, right in tally.items()),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--tuning", action="store_true", help="report on the half used for tuning")
    options = parser.parse_args()
    for report in (report_rhyme, report_scansion, report_pentameter, report_guesses):
        report(options.data, options.tuning)


if __name__ == "__main__":
    main()
