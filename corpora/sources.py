"""Sources: named texts, read from files, folders or standard input."""

import logging
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import resources
from os import PathLike, fspath
from pathlib import Path

from verseloom.corpora.errors import InputError
from verseloom.corpora.progress import Report, silent

Spec = str | PathLike[str]
MODEL_MAGIC = b"\x89Verseloom\r\n"

# Left to choose among all it knows, chardet misreads cp1252.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1251", "gb18030", "shift_jis")
# These decode as text, but what they hold is markup or data.
_STRAY_SUFFIXES = frozenset(
    {".bak", ".css", ".csv", ".htm", ".html", ".ini", ".js", ".json", ".jsonl", ".log", ".pdf", ".py"}
    | {".rtf", ".svg", ".swp", ".tmp", ".toml", ".tsv", ".xml", ".yaml", ".yml"}
)
_NAMES_IN_WARNING = 5


@dataclass(frozen=True)
class Source:
    """A text, and the name by which spans refer to it."""

    name: str
    text: str
    unit: str = "auto"
    """What this source is read as, unless a unit is chosen for the whole corpus."""


def sample() -> Source:
    """The bundled, model-written sample of verse."""
    return Source("sample", resources.files("verseloom.corpora").joinpath("sample.txt").read_text("utf-8"))


def read_sources(paths: Iterable[str | PathLike[str]], encoding: str | None = None) -> list[Source]:
    """Read files, folders (recursively, in sorted order) and "-", which is standard input."""
    sources: list[Source] = []
    for path in paths:
        name = fspath(path)
        if name not in ("", "-") and Path(name).is_dir():
            sources += _read_folder(Path(name), encoding)
        else:
            sources.append(Source(_label(name), read_text(name, encoding)))
    return sources


def iter_sources(spec: Spec, encoding: str | None = None, report: Report = silent) -> Iterator[Source]:
    yield from read_sources([spec], encoding)


def files_of(spec: Spec) -> list[Path]:
    return sorted(Path(spec).rglob("*")) if Path(spec).is_dir() else [Path(spec)]


def read_text(path: str | PathLike[str], encoding: str | None = None) -> str:
    """The text of one file, or of standard input for "-". Every line end becomes a line feed."""
    name = _label(fspath(path))
    try:
        data = sys.stdin.buffer.read() if fspath(path) == "-" else Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {name}: {(error.strerror or str(error)).lower()}.") from error
    text = _decode(data, name, encoding).removeprefix("\ufeff")
    if not text or text.isspace():
        raise InputError(f"{name} is empty.")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _label(path: str) -> str:
    return "stdin" if path == "-" else path


def _decode(data: bytes, name: str, encoding: str | None) -> str:
    if encoding is None:
        import chardet  # The bundled sample and a saved model never need it.

        encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError(f"{name} is a binary file, not text. Save it as plain text.")
    try:
        return data.decode(encoding)
    except LookupError as error:
        raise _UnknownEncoding(f"There is no text encoding called {encoding!r}.") from error
    except UnicodeError as error:
        raise InputError(f"{name} is not {encoding} text. Name its encoding, or save it as UTF-8.") from error


class _UnknownEncoding(InputError):
    """The fault lies with the option, so a folder must not blame its files."""


def _read_folder(folder: Path, encoding: str | None) -> list[Source]:
    sources: list[Source] = []
    passed_over: list[str] = []
    for path in sorted(folder.rglob("*")):
        inner = path.relative_to(folder)
        if not path.is_file() or any(part.startswith((".", "__MACOSX")) for part in inner.parts):
            continue
        if path.suffix.lower() in _STRAY_SUFFIXES or path.name.endswith("~"):
            passed_over.append(str(inner))
            continue
        try:
            sources.append(Source(str(path), read_text(path, encoding)))
        except _UnknownEncoding:
            raise
        except InputError:
            passed_over.append(str(inner))
    listed = ", ".join(passed_over[:_NAMES_IN_WARNING])
    if len(passed_over) > _NAMES_IN_WARNING:
        listed += f" and {len(passed_over) - _NAMES_IN_WARNING} more"
    if not sources:
        raise InputError(f"The folder {folder} holds no readable text" + (f": {listed}." if listed else "."))
    if passed_over:
        logging.getLogger("verseloom").warning("Passed over in %s, as not readable text: %s", folder, listed)
    return sources
