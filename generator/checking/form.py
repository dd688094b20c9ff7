"""Checks lines against a form, with the same ear that writes and scans."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from verseloom.constraints.forms.form import Form, Line
from verseloom.constraints.forms.measures import Measure
from verseloom.constraints.forms.refrain_word import shared_ending, with_refrain_word
from verseloom.constraints.sound.ear import Ear
from verseloom.constraints.sound.endings import Closeness, closeness, ending_of
from verseloom.constraints.sound.reading import FREE, LIGHT, Reading
from verseloom.constraints.sound.rhyme import carries_rhyme, join, rhymes
from verseloom.corpora.words import words

Words = Sequence[str]


class Fault(NamedTuple):
    line: int | None
    """From 1, blank lines not counted. None for a fault of the whole text."""
    message: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}" if self.line else f"the text {self.message}"


def form_faults(form: Form, texts: Sequence[str], ear: Ear, is_loose: bool) -> Iterator[Fault]:
    if len(texts) != len(form.lines):
        yield Fault(None, f"has {len(texts)} lines, but the form {form.name} has {len(form.lines)}")
        return
    lines = [words(text) for text in texts]
    yield from kept_faults(form, dict(enumerate(lines)), ear, is_loose)
    yield from _repetition_faults(form, lines)


def kept_faults(form: Form, lines: Mapping[int, Words], ear: Ear, is_loose: bool = False) -> Iterator[Fault]:
    """The faults of meter and rhyme among some of a poem's lines, numbered from 0."""
    if form.has_refrain_word and (rhymed := [n for n in sorted(lines) if lines[n] and form.lines[n].rhyme]):
        tail = shared_ending([lines[number] for number in rhymed])
        form, lines = with_refrain_word(form, tail, ear), dict(lines)
        for number in rhymed:
            if tuple(lines[number][-len(tail) :]) != tail:
                yield Fault(number + 1, f'does not end on the refrain word "{" ".join(tail)}"')
                del lines[number]
            elif len(lines[number]) == len(tail):
                yield Fault(number + 1, "has no rhyme before its refrain word")
        lines = {n: line[: len(line) - len(form.lines[n].tail)] for n, line in lines.items()}
    groups = defaultdict(list)
    for number, spec in enumerate(form.lines):
        if lines.get(number) and (complaint := _measure_fault(spec, lines[number], ear)):
            yield Fault(number + 1, complaint)
        if lines.get(number) and spec.rhyme and form.copies[number] not in lines:
            groups[spec.rhyme].append(number)
    for group in groups.values():
        yield from (
            _loose_rhyme_faults(group, lines, ear) if is_loose else _rhyme_faults(form, group, lines, ear)
        )


def _measure_fault(spec: Line, line: Words, ear: Ear) -> str | None:
    measure = spec.measure
    if not measure.meter:
        fits = measure.is_free or measure.words[0] <= len(line) <= measure.words[1]
        return (
            None if fits else f"has {len(line)} words{' before its refrain' * bool(spec.tail)}, not {measure}"
        )
    readings = [ear.readings(word, guess=True) for word in line]
    if not all(readings):
        return f'the sound of "{line[readings.index(())]}" is unknown'
    if measure.fits(readings):
        return None
    readings += filter(None, [ear.readings(word, guess=True) for word in spec.tail])
    count = f"{sum(ways[0].syllables for ways in readings)} syllables"
    return f"has {count}, not {measure}" if measure.syllabic else f"is not {measure} ({count})"


def _repetition_faults(form: Form, lines: Sequence[Words]) -> Iterator[Fault]:
    end_words: dict[str, str] = {}
    refrains: dict[int, int] = {}
    for number, (line, spec) in enumerate(zip(lines, form.lines, strict=True)):
        if spec.refrain is not None and lines[first := refrains.setdefault(spec.refrain, number)] != line:
            yield Fault(number + 1, f"does not repeat line {first + 1}")
        if spec.end_word and spec.end_word not in end_words and line[-1] in end_words.values():
            yield Fault(number + 1, f'ends on "{line[-1]}" again, where a new word is due')
        if spec.end_word and (word := end_words.setdefault(spec.end_word, line[-1])) != line[-1]:
            yield Fault(number + 1, f'ends on "{line[-1]}", not "{word}"')
    for number, (line, spec) in enumerate(zip(lines, form.lines, strict=True)):
        if spec.inner_word and end_words[spec.inner_word] not in line[:-1]:
            yield Fault(number + 1, f'lacks the word "{end_words[spec.inner_word]}"')


def _rhyme_faults(form: Form, group: Sequence[int], lines: Mapping[int, Words], ear: Ear) -> Iterator[Fault]:
    """The faults of one rhyme. One reading of each last word must serve the meter and all its rhymes."""
    choices: list[tuple[tuple[str, Reading], ...]] = [()]
    for number in group:
        word, spec = lines[number][-1], form.lines[number]
        further = [
            (*chosen, (word, reading))
            for chosen in choices
            for reading in _last_readings(spec.measure, lines[number], ear)
            if all(
                rhymes(reading, way, form.rhyme) or (spec.end_word and word == other) for other, way in chosen
            )
        ]
        if further:
            choices = further[:64]
        elif others := " and ".join(f'"{other}"' for other, _ in choices[0]):
            yield Fault(number + 1, f'"{word}" is no {form.rhyme} rhyme for {others}')
        else:
            yield Fault(number + 1, f'"{word}" cannot carry a rhyme')


def _last_readings(measure: Measure, line: Words, ear: Ear) -> list[Reading]:
    """The ways to say a line's end. If the line scans, only those with which it does."""
    *earlier, last = [ear.readings(word, guess=True) for word in line]
    fitting = [way for way in last if measure.meter and measure.fits([*earlier, (way,)])] or list(last)
    weak = [way for way in fitting if way.shape in (FREE, LIGHT)]
    joined = [join(first, way) for way in weak for ways in earlier[-1:] for first in ways]
    return fitting * carries_rhyme(line[-1]) + joined


def _loose_rhyme_faults(group: Sequence[int], lines: Mapping[int, Words], ear: Ear) -> Iterator[Fault]:
    """The faults of one rhyme, where a slant, eye or weak rhyme with any other line will do."""
    endings = {number: ending_of(lines[number], ear) for number in group}
    answered = {
        number
        for pair in combinations(group, 2)
        if closeness(endings[pair[0]], endings[pair[1]]) >= Closeness.NEAR
        for number in pair
    }
    for number in group[1:] if len(group) <= 2 else group:
        if number not in answered:
            other = next(other for other in group if other != number)
            yield Fault(number + 1, f'"{lines[number][-1]}" does not rhyme with "{lines[other][-1]}"')
