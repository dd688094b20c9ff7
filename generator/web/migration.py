"""Reads a draft of any format that was ever saved."""

from dataclasses import replace

from verseloom.corpora.errors import InputError
from verseloom.manuscript import Range, word_ranges
from verseloom.web.draft import Citation, Draft, Mark, Share
from verseloom.web.records import Record, check_stamp, listed, optional, required
from verseloom.web.shelf import Shelf


def read_draft(record: Record, shelf: Shelf) -> Draft:
    return _from_lines(record, shelf) if check_stamp(record, "draft") == 1 else Draft.from_record(record)


def _from_lines(record: Record, shelf: Shelf) -> Draft:
    """Format 1 held a list of lines with a note on each word, and knew a text by its name."""
    text, marks = "", list[Mark]()
    for line in listed(record, "lines", dict):
        breaks = "\n" * (1 + bool(optional(line, "opens_stanza", bool))) if text else ""
        text += breaks + required(line, "text", str)
        marks += [Mark(True)] * len(breaks) + _marks(line, shelf)
    shares = [
        Share(shelf.once_named(name := required(each, "name", str)), name, each.get("weight"))
        for each in listed(record, "texts", dict)
    ]
    settings = Draft(required(record, "form", str), optional(record, "options", dict) or {}, tuple(shares))
    return replace(settings, text=text, marks=tuple(marks))


def _marks(line: Record, shelf: Shelf) -> list[Mark]:
    text, notes = required(line, "text", str), listed(line, "words", dict)
    marks = [Mark(not optional(line, "kept", bool))] * len(text)
    found = word_ranges(text)
    if notes and len(notes) != len(found):
        # What counts as a word has changed since, so each note's own spelling places it.
        found, place = [], 0
        for note in notes:
            if (start := text.find(word := required(note, "text", str), place)) < 0:
                raise InputError(f'"{text}" lacks the word "{word}" that is listed for it.')
            found.append(Range(start, place := start + len(word)))
    for number, ((start, stop), note) in enumerate(zip(found, notes, strict=False)):
        name = optional(note, "source", str)
        source = Citation(name, optional(note, "line", int), shelf.once_cited(name)) if name else None
        mark = Mark(marks[start].is_free and not optional(note, "kept", bool), source)
        # What stands between two words with one mark has it too.
        start = found[number - 1].stop if number and marks[found[number - 1].start] == mark else start
        marks[start:stop] = [mark] * (stop - start)
    return marks
