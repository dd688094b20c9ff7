"""The `gutenberg:` and `nltk:` sources, each downloaded once into the user's cache."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from importlib import import_module
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from platformdirs import user_cache_path

from verseloom.corpora.download import Host
from verseloom.corpora.errors import InputError, printable
from verseloom.corpora.limits import Allowance, TooLarge
from verseloom.corpora.progress import Report
from verseloom.corpora.readers import parsing
from verseloom.corpora.source import Source

# Project Gutenberg's own site is for people only. Programs are to use a mirror, and pause between books.
GUTENBERG = Host("VERSELOOM_GUTENBERG_MIRROR", "https://gutenberg.pglaf.org", interval=2)
NLTK = Host("VERSELOOM_NLTK_MIRROR", "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages")
_BOOK_START = re.compile(rb"\*\*\* ?START OF|\*END\*? ?THE SMALL PRINT", re.I)
_BOOK_END = re.compile(rb"END OF (?:THE |THIS )?PROJECT GUTENBERG", re.I)
_FILES_IN_ERROR = 20


def cache_folder() -> Path:
    return Path(os.environ.get("VERSELOOM_CACHE") or user_cache_path("verseloom", appauthor=False))


def gutenberg_book(spec: str, report: Report) -> Path:
    """The cached text of "gutenberg:1041"."""
    found = re.fullmatch(r"gutenberg:0*([1-9][0-9]{0,8})", spec)
    if not found:
        raise InputError(f"{spec} names no book. Give its number, as in gutenberg:1041.")
    path = cache_folder() / "gutenberg" / f"{found[1]}.txt"
    with suppress(OSError):
        if _is_whole_book(path.read_bytes()):
            return path
    GUTENBERG.download(spec, f"cache/epub/{found[1]}/pg{found[1]}.txt", path, _is_whole_book, report)
    return path


def nltk_sources(spec: str, report: Report) -> Iterator[Source]:
    """The files of "nltk:gutenberg", or the one of "nltk:gutenberg/milton-paradise.txt"."""
    name, _, wanted = spec.removeprefix("nltk:").partition("/")
    with parsing(spec, "NLTK corpus"):
        reader = _nltk_reader(spec, name, report)
        known = reader.fileids()
        chosen = [each for each in known if not wanted or wanted in (each, each.removesuffix(".txt"))]
        if not chosen:
            listed = ", ".join(known[:_FILES_IN_ERROR]) + (", ..." if len(known) > _FILES_IN_ERROR else ".")
            raise InputError(printable(f"nltk:{name} has no file {wanted!r}. It has: {listed}"))
        for each in chosen:
            yield Source(printable(f"nltk:{name}/{each}"), _nltk_text(spec, reader, each), format="nltk")


def _nltk_reader(spec: str, name: str, report: Report) -> Any:
    """NLTK's reader for a corpus. It is downloaded only if none of NLTK's own data folders has it."""
    import nltk

    # The attribute `nltk.corpus` is an empty stand-in until it is used.
    corpora = import_module("nltk.corpus")
    reader: Any = vars(corpora).get(name)
    if not isinstance(reader, corpora.LazyCorpusLoader | corpora.CorpusReader):
        raise InputError(f"NLTK has no corpus called {name!r}. Try nltk:gutenberg or nltk:inaugural.")
    folder = cache_folder() / "nltk_data"
    if str(folder) not in nltk.data.path:
        nltk.data.path.append(str(folder))
    try:
        reader.ensure_loaded()
    except LookupError:
        archive = f"corpora/{name}.zip"
        NLTK.download(spec, f"packages/{archive}", folder / archive, partial(_is_whole_zip, spec), report)
        reader.ensure_loaded()
    return reader


def _nltk_text(spec: str, reader: Any, file: str) -> str:
    from nltk.corpus.reader import PlaintextCorpusReader
    from nltk.tokenize import TreebankWordDetokenizer

    if isinstance(reader, PlaintextCorpusReader):
        return str(reader.raw(file))
    if not hasattr(reader, "paras"):
        raise InputError(f"{spec} is not running text. Try nltk:gutenberg or nltk:brown.")
    # The raw text of a tagged corpus has a tag on every word.
    join = TreebankWordDetokenizer().detokenize
    return "\n\n".join(" ".join(map(join, paragraph)) for paragraph in reader.paras(file))


def _is_whole_book(data: bytes) -> bool:
    start = _BOOK_START.search(data)
    is_page = data.lstrip()[:9].lower().startswith((b"<!doctype", b"<html"))
    return not is_page and bool(start and _BOOK_END.search(data, start.end()))


def _is_whole_zip(spec: str, data: bytes) -> bool:
    try:
        with parsing(spec, "zip file"):
            archive = ZipFile(BytesIO(data))
            Allowance(spec, len(data)).spend(sum(member.file_size for member in archive.infolist()))
            return bool(archive.namelist()) and archive.testzip() is None
    except TooLarge:
        raise
    except InputError:
        return False
