"""A draft: its lines, where each word came from, what is kept, and the request that it answers."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from itertools import groupby
from typing import Any, NamedTuple

from verseloom.constraints.forms.library import form_names
from verseloom.constraints.templates import Gap, parse_line
from verseloom.corpora.errors import InputError
from verseloom.corpora.words import WORD, normalize
from verseloom.poem import Span
from verseloom.web.fields import checked_options
from verseloom.web.records import Record, check_stamp, listed, optional, required, stamp

MOST_CHARACTERS = 20_000
_MOST_WEIGHT = 1_000_000


@dataclass(frozen=True)
class Word:
    text: str
    before: str = ""
    """The spaces and marks since the last word, so that the page need not know what a word is."""
    source: str | None = None
    """None for the poet's own."""
    line: int | None = None
    kept: bool = False


@dataclass(frozen=True)
class Line:
    text: str
    words: tuple[Word, ...]
    opens_stanza: bool = False
    kept: bool = False

    @classmethod
    def of(cls, text: str, opens_stanza: bool = False, kept: bool = False) -> "Line":
        """A line in which every word is the poet's own."""
        text = " ".join(normalize(text).split())
        if not text:
            raise InputError("A line cannot be blank.")
        found = list(WORD.finditer(text))
        ends = [0, *(word.end() for word in found)]
        words = [Word(word[0], text[end : word.start()]) for word, end in zip(found, ends, strict=False)]
        return cls(text, tuple(words), opens_stanza, kept)

    @property
    def has_gap(self) -> bool:
        return Gap.WORD in parse_line(self.text)

    def spans(self) -> Iterator[Span]:
        """Its text, cut at the last space before each change of origin."""
        start = cursor = 0
        runs = [list(run) for _, run in groupby(self.words, lambda word: (word.source, word.line))]
        for number, run in enumerate(runs, 1):
            cursor += sum(len(word.before + word.text) for word in run)
            between = runs[number][0].before if number < len(runs) else self.text[cursor:] + " "
            end = cursor + (between.rindex(" ") if " " in between else len(between))
            yield Span(self.text[start:end].strip(), run[0].source, run[0].line)
            start = end


class Share(NamedTuple):
    """A text that a draft draws on."""

    name: str
    weight: float | None = None


@dataclass(frozen=True)
class Draft:
    form: str = "sonnet"
    options: dict[str, Any] = field(default_factory=dict)
    texts: tuple[Share, ...] = ()
    lines: tuple[Line, ...] = ()

    def __post_init__(self) -> None:
        # Any other name might be taken for the path of a TOML file.
        if self.form not in form_names():
            raise InputError(f'"{self.form}" is not a built-in form.')
        if sum(len(line.text) for line in self.lines) > MOST_CHARACTERS:
            raise InputError(f"A draft holds at most {MOST_CHARACTERS:,} characters.")

    @property
    def text(self) -> str:
        return "\n".join("\n" * line.opens_stanza + line.text for line in self.lines).lstrip("\n")

    @property
    def spans(self) -> list[Span]:
        return [span for line in self.lines for span in line.spans()]

    def line(self, number: int) -> Line:
        if not 1 <= number <= len(self.lines):
            raise InputError(f"The draft has no line {number}.")
        return self.lines[number - 1]

    def to_record(self) -> Record:
        texts = [share._asdict() for share in self.texts]
        return stamp("draft") | asdict(self) | {"texts": texts}

    @classmethod
    def from_record(cls, record: Record) -> "Draft":
        check_stamp(record, "draft")
        return cls(
            required(record, "form", str),
            checked_options(optional(record, "options", dict) or {}),
            tuple(map(_share, listed(record, "texts", dict))),
            tuple(map(_line, listed(record, "lines", dict))),
        )


def lines_of(text: str) -> tuple[Line, ...]:
    """A blank line opens a stanza."""
    rows = [row.strip() for row in normalize(text).strip().splitlines()]
    return tuple(Line.of(row, place > 0 and not rows[place - 1]) for place, row in enumerate(rows) if row)


def _share(record: Record) -> Share:
    weight = record.get("weight")
    if weight is not None and not (type(weight) in (int, float) and 0 < weight <= _MOST_WEIGHT):
        raise InputError(f"A weight is a number above 0 and at most {_MOST_WEIGHT:,}.")
    return Share(required(record, "name", str), weight)


def _line(record: Record) -> Line:
    flags = [bool(optional(record, key, bool)) for key in ("opens_stanza", "kept")]
    line, notes = Line.of(required(record, "text", str), *flags), listed(record, "words", dict)
    if not notes:
        return line
    if len(notes) != len(line.words):
        raise InputError(f'"{line.text}" has {len(line.words)} words, but {len(notes)} are listed.')
    words = [
        replace(
            word,
            source=optional(note, "source", str),
            line=optional(note, "line", int),
            kept=bool(optional(note, "kept", bool)),
        )
        for word, note in zip(line.words, notes, strict=True)
    ]
    return replace(line, words=tuple(words))
