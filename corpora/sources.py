"""Reading sources from files, folders, archives, standard input and downloads."""

import logging
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from importlib import resources
from pathlib import Path, PurePath, PurePosixPath

from verseloom.corpora.errors import InputError, NeedsExtra, printable, reason
from verseloom.corpora.limits import Allowance, TooLarge, check_size, read_limited
from verseloom.corpora.progress import Report, silent
from verseloom.corpora.readers import extract, is_stray, parsing
from verseloom.corpora.readers.decoding import UnknownEncoding
from verseloom.corpora.readers.file import File
from verseloom.corpora.readers.rows import Choice
from verseloom.corpora.source import MODEL_MAGIC, SECTION_MARK, Source, Spec

__all__ = [
    "Source",
    "Spec",
    "files_of",
    "iter_sources",
    "read_bytes",
    "read_file",
    "read_sources",
    "read_text",
    "sample",
]

_NAMES_IN_WARNING = 5


def sample() -> Source:
    """The bundled, model-written sample of verse."""
    return Source("sample", resources.files("verseloom.corpora").joinpath("sample.txt").read_text("utf-8"))


def read_sources(paths: Spec | Iterable[Spec], encoding: str | None = None) -> list[Source]:
    """The sources of one spec or of several, as a list. `iter_sources` says what a spec may be."""
    specs = [paths] if isinstance(paths, str | os.PathLike) else paths
    return [source for spec in specs for source in iter_sources(spec, encoding)]


def iter_sources(spec: Spec, encoding: str | None = None, report: Report = silent) -> Iterator[Source]:
    """The sources of a file, a folder, "-", "FILE#column", "nltk:..." or "gutenberg:...", one at a time."""
    name = os.fspath(spec)
    path, column = _split_column(name)
    if path != "-" and os.path.isdir(path):
        sources = _read_folder(Path(path), encoding, column)
    elif name.startswith("gutenberg:"):
        from verseloom.corpora.remote import gutenberg_book

        sources = _read(_file(name, read_file(gutenberg_book(name, report)), encoding, None))
    elif name.startswith("nltk:"):
        from verseloom.corpora.remote import nltk_sources

        sources = nltk_sources(name, report)
    else:
        sources = _read(_file(_label(path), read_file(path), encoding, column))
    for source in sources:
        yield source if column is None else replace(source, name=f"{source.name}#{printable(column)}")


def read_bytes(name: str, data: bytes, encoding: str | None = None, column: str | None = None) -> Source:
    """A file that is already in memory, such as an upload. `column` is what would follow its "#"."""
    return _read_as_one(_file(name, data, encoding, column))


def read_text(path: Spec, encoding: str | None = None) -> str:
    """The text of one file, or of standard input for "-". Every line end becomes a line feed.

    A table is read as it stands unless a column is named.
    """
    name, column = _split_column(os.fspath(path))
    source = _read_as_one(_file(_label(name), read_file(name), encoding, column), whole_tables=True)
    return source.text.replace(SECTION_MARK, "")


def files_of(spec: Spec) -> list[Path]:
    """The local files that reading a spec may take text from."""
    name, column = _split_column(os.fspath(spec))
    if not os.path.isdir(name):
        return [Path(name)]
    paths = (Path(name, inner) for inner in _files_below(Path(name)) if not _is_hidden(inner))
    return [path for path in paths if not is_stray(path, with_tables=bool(column)) and not _is_model(path)]


def _file(name: str, data: bytes, encoding: str | None, column: str | None) -> File:
    name = printable(name)
    check_size(name, len(data))
    return File(name, data, encoding, Choice.parse(column), Allowance(name, len(data)))


def _read(file: File, *, whole_tables: bool = False) -> Iterator[Source]:
    if file.name.lower().endswith(".zip"):
        yield from _read_zip(file)
    else:
        yield extract(file, whole_tables=whole_tables)


def _read_as_one(file: File, *, whole_tables: bool = False) -> Source:
    """A file as one source. The members of a zip file become its sections."""
    first, *others = _read(file, whole_tables=whole_tables)
    if not others:
        return replace(first, name=file.name)
    texts, headings, above = [], [], 0
    for source in first, *others:
        texts.append(source.text)
        headings += [(above + line, heading) for line, heading in source.headings]
        above += source.text.count("\n") + 2
    return Source(file.name, f"\n\n{SECTION_MARK}".join(texts), format="zip", headings=tuple(headings))


def _label(path: str) -> str:
    return "stdin" if path == "-" else printable(path)


def _split_column(name: str) -> tuple[str, str | None]:
    """The path, and what follows its "#" or else None. Either may itself hold a "#", so the disk decides."""
    if not os.path.exists(name):
        for place in reversed(range(len(name))):
            if name[place] == "#" and (name[:place] == "-" or os.path.exists(name[:place])):
                return name[:place], name[place + 1 :]
    return name, None


def read_file(path: Spec) -> bytes:
    """The bytes of a file, or of standard input for "-"."""
    name = _label(os.fspath(path))
    check = partial(check_size, name)
    try:
        if path == "-":
            return read_limited(sys.stdin.buffer, check)
        check(os.path.getsize(path))
        with open(path, "rb") as file:
            return read_limited(file, check)
    except OSError as error:
        raise InputError(f"Cannot read {name}: {reason(error)}.") from error


def _is_model(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(len(MODEL_MAGIC)) == MODEL_MAGIC
    except OSError:
        return False


def _is_hidden(inner: PurePath) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in inner.parts)


def _files_below(folder: Path) -> list[Path]:
    return [path.relative_to(folder) for path in sorted(folder.rglob("*")) if os.path.isfile(path)]


def _read_folder(folder: Path, encoding: str | None, column: str | None) -> Iterator[Source]:
    def open_file(inner: PurePath) -> File:
        path = folder / inner
        return _file(str(path), MODEL_MAGIC if _is_model(path) else read_file(path), encoding, column)

    return _read_each("folder", str(folder), _files_below(folder), open_file, bool(column))


def _read_zip(file: File) -> Iterator[Source]:
    from verseloom.corpora.readers.archives import Zip

    with parsing(file.name, "zip file"):
        archive = Zip(file)
    members: dict[PurePath, str] = {PurePosixPath(name.replace("\\", "/")): name for name in archive.names}

    def open_file(inner: PurePath) -> File:
        name = printable(f"{file.name}/{inner}")
        with parsing(name, "part of a zip file"):
            return replace(file, name=name, data=archive.read(members[inner]))

    return _read_each("archive", file.name, sorted(members), open_file, bool(file.choice))


def _read_each(
    kind: str, name: str, paths: Iterable[PurePath], open_file: Callable[[PurePath], File], with_tables: bool
) -> Iterator[Source]:
    """The readable files of a folder or an archive. The others get one warning."""
    found, advice, first_fault = False, "", ""
    passed_over: list[str] = []
    for inner in paths:
        if _is_hidden(inner):
            continue
        try:
            source = None if is_stray(inner, with_tables=with_tables) else extract(open_file(inner))
        except (UnknownEncoding, TooLarge):
            raise
        except InputError as error:
            source, first_fault = None, first_fault or f" {error}"
            advice = f" {error}" if isinstance(error, NeedsExtra) else advice
        if source is None:
            passed_over.append(printable(str(inner)))
        else:
            found = True
            yield source
    listed = ", ".join(passed_over[:_NAMES_IN_WARNING])
    if len(passed_over) > _NAMES_IN_WARNING:
        listed += f" and {len(passed_over) - _NAMES_IN_WARNING} more"
    if not found:
        if not all(is_stray(PurePath(each), with_tables=True) for each in passed_over):
            advice = advice or first_fault or f" To read tables, name a column, as in {name}#text."
        raise InputError(f"The {kind} {name} holds no readable text{listed and ': '}{listed}.{advice}")
    if passed_over:
        notice = f"Passed over in {name}, as not readable text: {listed}{advice and '.'}{advice}"
        logging.getLogger("verseloom").warning("%s", notice)
