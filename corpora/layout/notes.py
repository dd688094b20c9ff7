"""Setting aside what stands in brackets as an editor's or a singer's note. Every line keeps its number."""

import re

from verseloom.corpora.asides import Aside

_FIRST_SONGS = 20_000  # In characters. A file of lyrics has named a chorus by then.
_SECTIONS = r"(?i:verse|(?:pre-|post-)?chorus|bridge|intro|outro|hook|refrain)"
_NOTE = re.compile(
    rf"""\[(?:
        _?(?:Illustration|Footnote|Sidenote|Transcriber|Picture|Enter|Exit|Exeunt|Aside|{_SECTIONS})\b
            [^\[\]]{{0,2000}}\]
        | (?:Pg\ |Page\ )?\d{{1,4}}\]
        | (?:[A-Z*]|(?<![^\W\d_].)[a-z](?:\ [a-z])?\ ?)\](?![^\W\d_])  # "[T]he" and "owl[s]" are words.
    )""",
    re.X,
)
_BRACKETED_LINE = re.compile(r"\[[^\[\]\n]{1,100}\](?= *$)", re.M)
_LYRICS_LABEL = re.compile(rf"\n\(?{_SECTIONS}(?: \d+)?(?: \(?[x×] ?\d\)?)?:?\)?:? *(?=\n)")
# Chinese editions put variant readings in brackets after a line's last stop.
_VARIANT_READING = re.compile(r"[(（](?<=[。！？，].)[^()（）\n]{1,200}[)）]$", re.M)


def set_notes_aside(text: str) -> tuple[str, list[Aside]]:
    """The text without its notes, and the notes.

    >>> set_notes_aside("The owl[12] sleeps")
    ('The owl sleeps', [Aside(line=1, text='[12]', reason='note', part='end')])
    """
    kept: list[str] = []
    notes: list[Aside] = []
    place, line = 0, 1
    for start, stop in sorted(_find_notes(text)):
        if start >= place:
            line += text.count("\n", place, start)
            note, ends_line = text[start:stop], not text[stop : stop + 80].partition("\n")[0].strip()
            part = "end" if not _begins_line(text, start) else "line" if ends_line else "start"
            notes.append(Aside(line, " ".join(note.split()), "note", part))
            kept += (text[place:start], "\n" * note.count("\n"))
            place, line = stop, line + note.count("\n")
    return "".join([*kept, text[place:]]), notes


def _find_notes(text: str) -> list[tuple[int, int]]:
    """The start and stop of each note. They may overlap."""
    spans: list[tuple[int, int]] = []
    if "[" in text:
        spans += (found.span() for found in _NOTE.finditer(text))
        lines = [
            found.span() for found in _BRACKETED_LINE.finditer(text) if _begins_line(text, found.start())
        ]
        # One such line may be the poet's own, unless it is a title, as in NLTK's books.
        spans += lines if len(lines) > 1 else [span for span in lines if span[0] == 0 and span[1] < len(text)]
    if "。" in text:
        spans += _repeated([found.span() for found in _VARIANT_READING.finditer(text)])
    if "chorus" in text[:_FIRST_SONGS].lower():
        labels = _LYRICS_LABEL.finditer(f"\n{text}\n")
        spans += _repeated([(found.start(), found.end() - 1) for found in labels])
    return spans


def _repeated(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The spans if there are several, and otherwise none, since one alone may be the writer's own."""
    return spans if len(spans) > 1 else []


def _begins_line(text: str, place: int) -> bool:
    return not text[max(place - 80, 0) : place].rpartition("\n")[2].strip()
