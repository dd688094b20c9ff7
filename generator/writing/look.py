"""How the corpus looks on the page: its capitals, and the lines, stanzas and indents of its verse."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, islice, pairwise, takewhile
from math import ceil

import numpy as np
import regex

from verseloom.constraints.forms.form import Form
from verseloom.constraints.forms.measures import Measure
from verseloom.constraints.forms.parse import MAX_LINE_LENGTH
from verseloom.corpora.arrays import Longs
from verseloom.corpora.corpus import Corpus
from verseloom.corpora.marks import STOPS
from verseloom.index.indexed import IndexedCorpus
from verseloom.task import Task

_BYTES_READ, _SOURCES_READ = 400_000, 100
_ENOUGH = 8
"""Fewer lines or sentences than this show no habit."""
_USUAL = 0.8
_MOST_SAMPLED = 400
"""More lines or sentences than this would say no more about capitals."""
_INDENTED = 0.2
"""A poet who indents does so in more than this share of stanzas."""
_INDENT_PATTERNS, _DEEPEST_INDENT = 32, 40
_USUAL_LENGTHS = np.array([7, 9, 6, 8, 4, 7, 8, 5, 9, 6, 3])
"""The line lengths, in words, for free verse from a corpus of prose."""
_SENTENCE_OPENING = regex.compile(r"(?:[.!?]\s|\n\n|^)\s{0,40}+[\p{Pi}\"'(¿¡]?([\p{Lu}\p{Ll}])")
_FIRST_LETTER = regex.compile(r"[\p{Lu}\p{Ll}]")


def with_case(task: Task, index: IndexedCorpus) -> Task:
    """The task with the corpus's way with capitals.

    Prose shows none for lines. Each line then gets a capital, unless it is free verse.
    """
    is_free = any(line.measure.is_free for line in task.form.lines)
    case = index.derive(_case) or ("sentence" if is_free else "line")
    return task if case == task.form.case else replace(task, form=replace(task.form, case=case))


def with_layout(task: Task, index: IndexedCorpus) -> Task:
    """Free verse gets the corpus's lengths as a preference, and its stanzas and indents."""
    form = task.form
    if not any(line.measure.is_free for line in form.lines):
        return task
    own = index.derive(_line_lengths)
    lengths = own if len(own) else _USUAL_LENGTHS
    measure = Measure(words=_bounds(task, lengths), is_free=True)
    lines = [replace(line, measure=measure) if line.measure.is_free else line for line in form.lines]
    form = replace(form, lines=tuple(lines))
    if len(own):
        form = _with_indents(_with_stanzas(form, index.corpus), index)
    return replace(task, form=form, line_lengths=lengths)


def _bounds(task: Task, lengths: Longs) -> tuple[int, int]:
    """The fewest and most words for a line: those of nearly all the corpus's, widened under any rule."""
    least, most = np.percentile(lengths, [2, 98], method="nearest").tolist()
    if not task.constraints and not any(line.rhyme for line in task.form.lines):
        return least, most
    needed = max([each.word_range()[0] for each in task.constraints], default=0) / len(task.form.lines)
    given = sum(len(phrase) for each in task.constraints for phrase in each.supplies())
    return 1, min(max(most, ceil(2 * needed), Measure().words[1]) + given, MAX_LINE_LENGTH)


def _line_starts(corpus: Corpus) -> Longs:
    return np.flatnonzero(corpus.line_starts)


def _line_lengths(index: IndexedCorpus) -> Longs:
    """Each line's number of words, in the corpus's order. Empty unless most of the corpus is verse."""
    places = index.words.places[_line_starts(index.corpus)]
    lengths = np.diff(places, append=len(index.words.stream)).astype(np.int64)
    lengths = lengths[(lengths > 0) & (lengths <= MAX_LINE_LENGTH)]
    return lengths if len(lengths) >= _ENOUGH and 2 * lengths.sum() > len(index.words.stream) else lengths[:0]


def _stanza_openers(corpus: Corpus) -> Longs:
    """The number of each stanza's first line, and last the number of lines."""
    is_opener = corpus.stanza_starts[_line_starts(corpus)]
    is_opener[0] = True
    return np.flatnonzero(np.append(is_opener, True))


def _with_stanzas(form: Form, corpus: Corpus) -> Form:
    """Stanzas of the corpus's commonest length, unless a scheme has set them. No last line stands alone."""
    if any(line.opens_stanza for line in form.lines[1:]) or any(line.rhyme for line in form.lines):
        return form
    sizes, count = np.diff(_stanza_openers(corpus)), len(form.lines)
    if len(sizes) < 2:
        return form
    counts, median = np.bincount(sizes), np.sort(sizes)[len(sizes) // 2]
    size = int(counts.argmax() if 3 * counts.max() > len(sizes) else median)
    lines = [
        replace(line, opens_stanza=number % size == 0 and (number + 1 < count or size == 1 or not number))
        for number, line in enumerate(form.lines)
    ]
    return replace(form, lines=tuple(lines))


def _with_indents(form: Form, index: IndexedCorpus) -> Form:
    """The form with some patterns of indents to choose from, each from a stanza of the corpus."""
    places = list(accumulate(form.lines[1:], lambda n, line: 0 if line.opens_stanza else n + 1, initial=0))
    stanzas = index.derive(_indents)
    if sum(len(set(each)) > 1 for each in stanzas) <= _INDENTED * len(stanzas):
        return form
    stanzas = (
        [each for each in stanzas if len(each) == max(places) + 1]
        or [each for each in stanzas if len(each) > max(places)]
        or stanzas
    )
    chosen = stanzas[:: len(stanzas) // _INDENT_PATTERNS + 1]
    patterns = [[stanza[place % len(stanza)] for place in places] for stanza in chosen]
    indents = tuple(tuple(depth - min(pattern) for depth in pattern) for pattern in patterns)
    return replace(form, indents=indents)


def _indents(index: IndexedCorpus) -> list[list[int]]:
    """For each stanza that is read, how far each of its lines stands from the margin."""
    corpus, found = index.corpus, list[list[int]]()
    for _, lines in index.derive(_pages):
        openers = [
            number for number, (start, _) in enumerate(lines) if not number or corpus.stanza_starts[start]
        ]
        depths = [min(len(row) - len(row.lstrip()), _DEEPEST_INDENT) for _, row in lines]
        found += [depths[first:last] for first, last in pairwise([*openers, len(lines)])]
    return found


def _case(index: IndexedCorpus) -> str | None:
    """The corpus's case: "line", "sentence" or "spelt". None if it has too little verse to tell."""
    corpus, pages = index.corpus, index.derive(_pages)
    lines = [line for _, lines in pages for line in lines]
    lines, each = lines[:: len(lines) // _MOST_SAMPLED + 1], _MOST_SAMPLED // max(len(pages), 1) + 1
    # Only a line that carries a sentence on can show whether lines take capitals.
    inner = [row for start, row in lines if not _follows_stop(corpus, start)]
    in_lines = _share_of_capitals([found[0] for row in inner if (found := _FIRST_LETTER.search(row))])
    in_sentences = _share_of_capitals(
        [found[1] for text, _ in pages for found in islice(_SENTENCE_OPENING.finditer(text), each)]
    )
    if in_lines is not None and in_lines > _USUAL:
        return "line"
    if next((share for share in (in_sentences, in_lines) if share is not None), 1) < 1 - _USUAL:
        return "spelt"
    return None if in_lines is None else "sentence"


def _follows_stop(corpus: Corpus, position: int) -> bool:
    """Is a stop among the marks just before it?"""
    before = (corpus.vocabulary[id_] for id_ in corpus.tokens[position - 1 :: -1])
    return any(mark.text in STOPS for mark in takewhile(lambda token: not token.word, before))


def _share_of_capitals(letters: list[str]) -> float | None:
    """The share of the letters that are capitals, or None if they are too few to show a habit.

    >>> _share_of_capitals(list("AAAAAAbb")), _share_of_capitals(list("Ab"))
    (0.75, None)
    """
    return sum(map(str.isupper, letters)) / len(letters) if len(letters) >= _ENOUGH else None


def _pages(index: IndexedCorpus) -> list[tuple[str, list[tuple[int, str]]]]:
    """The beginnings of some sources: the text, and each line of verse in it after its position."""
    return list(_read_pages(index.corpus))


def _read_pages(corpus: Corpus) -> Iterator[tuple[str, list[tuple[int, str]]]]:
    numbers = range(0, len(corpus.originals), len(corpus.originals) // _SOURCES_READ + 1)
    total = sum(corpus.originals[number].size for number in numbers)
    bounds = np.append(corpus.source_starts, len(corpus.tokens))
    for number in numbers:
        original, (first, last) = corpus.originals[number], bounds[number : number + 2].tolist()
        text = original.head(_BYTES_READ * original.size // max(total, 1))
        rows = text.expandtabs(4).split("\n")
        last = first + int(corpus.line_numbers[first : last - 1].searchsorted(len(rows)))
        starts = first + np.flatnonzero(corpus.line_starts[first:last])
        places = zip(starts.tolist(), corpus.line_numbers[starts].tolist(), strict=True)
        yield text, [(start, rows[line - 1]) for start, line in places if line <= len(rows)]
