"""Turns files of other kinds into plain text. A reader's library is imported only when it is needed."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import PurePath

from verseloom.corpora.errors import InputError, printable
from verseloom.corpora.readers import formats
from verseloom.corpora.readers.file import File
from verseloom.corpora.readers.headings import take_headings
from verseloom.corpora.source import MODEL_MAGIC, Source
from verseloom.corpora.words import with_line_feeds

_OPENING_LENGTH = 10_000
_TWEETS = re.compile(r"tweets?(?:-part\d+)?\.js")


def extract(file: File, *, whole_tables: bool = False) -> Source:
    """A file as a source, whose text is never blank. With `whole_tables`, a table needs no column named."""
    name, suffix = file.name, suffix_of(file.name)
    if module := formats.COMPRESSIONS.get(PurePath(name.lower()).suffix):
        from verseloom.corpora.readers.archives import decompressed

        with parsing(name, f"{module} file"):
            file = decompressed(file, module)
    if file.data.startswith(MODEL_MAGIC):
        raise InputError(f"{name} is a saved model, but text is needed here.")
    if not file.data:
        raise InputError(f"{name} is empty.")
    if suffix in formats.UNREAD:
        raise InputError(f"Cannot read {name}: {suffix} is not a supported format. {formats.UNREAD[suffix]}")

    as_it_stands = whole_tables and suffix in formats.TABLES and not file.choice
    format = formats.TEXT if as_it_stands else _format_of(file, suffix)
    if file.choice and not format.has_rows:
        raise InputError(f"{name} has no columns or speakers to choose from, so nothing may follow a #.")
    module, function = format.reader.split(".")
    read = getattr(import_module(f"{__name__}.{module}"), function)
    with parsing(name, format.called):
        text, headings = take_headings(with_line_feeds(read(file)))
    if not text or text.isspace():
        if file.choice.column:
            raise InputError(f"The column {file.choice.column!r} of {name} is empty.")
        raise InputError(f"{name} is empty." if format is formats.TEXT else f"{name} holds no running text.")
    return Source(name, text, format=format.name, encoding=file.encoding, headings=headings)


def is_stray(path: PurePath, *, with_tables: bool = False) -> bool:
    """By its name, is this a file that a folder holds for some other purpose than its text?"""
    suffix = suffix_of(path.name)
    if (
        path.name.endswith("~")
        or path.name.startswith("~$")
        or (suffix in formats.TABLES and not with_tables)
    ):
        return True
    return suffix in formats.STRAY and not _TWEETS.fullmatch(path.name)


def suffix_of(name: str) -> str:
    """The suffix that gives a file's format, looking past that of any compression.

    >>> suffix_of("poems.CSV.gz")
    '.csv'
    """
    path = PurePath(name.lower())
    return PurePath(path.stem).suffix if path.suffix in formats.COMPRESSIONS else path.suffix


@contextmanager
def parsing(name: str, kind: str) -> Iterator[None]:
    """Turn a parser's errors into an InputError. Parsers raise errors of every type for a damaged file."""
    try:
        yield
    except (InputError, MemoryError, ImportError):
        raise
    except Exception as error:
        detail = printable(str(error))[:100].rstrip(".") or type(error).__name__
        raise InputError(f"{name} is damaged, or is no {kind}: {detail}.") from error


def _format_of(file: File, suffix: str) -> formats.Format:
    if known := formats.BY_SUFFIX.get(suffix):
        return formats.JSON if known is formats.CSV and file.text.startswith('{"') else known
    if file.data.startswith(b"%PDF-"):
        return formats.PDF
    opening = file.text[:_OPENING_LENGTH].lstrip()
    for format in formats.FORMATS:
        if format.opening and re.match(format.opening, opening):
            return format
    for markup, pattern in formats.UNREAD_OPENINGS.items():
        if re.match(pattern, opening) or suffix == f".{markup.lower()}":
            raise InputError(
                f"Cannot read {file.name}: no reader knows this kind of {markup}, and its markup would be "
                "learnt as words. Convert it to Markdown or plain text."
            )
    return formats.CSV if file.choice else formats.TEXT
