"""Reads the plan of a book, and finds its mistakes before any corpus is read."""

import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from verseloom.book.entry import Entry, entry_of
from verseloom.book.pdf import PAPERS
from verseloom.book.settings import OF_AN_ENTRY, OF_THE_BOOK, OF_WRITE, Settings, checked
from verseloom.book.text import Front
from verseloom.corpora.errors import InputError
from verseloom.corpora.source import Spec
from verseloom.corpora.sources import read_text
from verseloom.printing.printed import one_line
from verseloom.request import Request

MOST_TEXTS = 100_000
_LANGUAGE = re.compile(r"[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Z]{2}|-[0-9]{3})?")
_ALWAYS_FILES = ("corpus", "avoid", "known", "vocabulary", "pronounce")
_MAYBE_FILES = ("form", "shape", "guide", "rerank")


@dataclass(frozen=True)
class BookPlan:
    path: Path
    front: Front
    """Its language is empty unless the plan gives one."""
    seed: int | None
    entries: tuple[Entry, ...]

    @property
    def inputs(self) -> list[Spec]:
        """What no output may replace."""
        return [
            self.path,
            *(name for entry in self.entries for name in (*entry.files, *entry.corpus.sources)),
        ]


def read_plan(path: Spec) -> BookPlan:
    if os.fspath(path) == "-":
        raise InputError("A plan is a file, since what has been written is kept beside it.")
    path, text = Path(path), read_text(path)
    with blaming(str(path)):
        try:
            table = tomllib.loads(text)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise InputError(f"This is not valid TOML: {error}.") from None
        tables = table.pop("poems", None)
        settings = checked(table, OF_THE_BOOK)
        if not (tables and isinstance(tables, list) and all(isinstance(each, dict) for each in tables)):
            raise InputError(
                'A plan needs at least one [[poems]], with a line such as form = "sonnet" below.'
            )
        front, seed = _front(settings, path), Request(seed=settings.get("seed")).seed
    shared = {
        key: value for key, value in settings.items() if key in OF_WRITE and key not in ("title", "seed")
    }
    entries = []
    for number, own in enumerate(tables, 1):
        with blaming(place := f"{path}, [[poems]] no. {number}"):
            entries.append(entry_of(place, _beside(path, _merged(shared, checked(own, OF_AN_ENTRY)))))
    if sum(entry.count * entry.paragraphs for entry in entries) > MOST_TEXTS:
        raise InputError(f"{path}: A book has at most {MOST_TEXTS:,} poems and paragraphs.")
    return BookPlan(path, front, seed, tuple(entries))


@contextmanager
def blaming(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _front(settings: Settings, path: Path) -> Front:
    title, subtitle, author, language, font = (
        one_line(settings.get(key, "")) for key in ("title", "subtitle", "author", "language", "font")
    )
    paper = settings.get("paper", "a5").lower()
    if not title:
        raise InputError('A book needs a title. Put a line such as title = "Salt" above the first [[poems]].')
    if language and not _LANGUAGE.fullmatch(language):
        raise InputError(f'The language is a tag such as "en", "fr" or "pt-BR", not "{language}".')
    if paper not in PAPERS:
        raise InputError(f'The paper is one of {", ".join(PAPERS)}, not "{paper}".')
    changed = datetime.fromtimestamp(path.stat().st_mtime, UTC).date()
    return Front(title, subtitle, author, language, paper, font, changed)


def _merged(shared: Settings, own: Settings) -> Settings:
    """An entry's own value wins. The book's weights go with the book's corpus."""
    return {key: value for key, value in shared.items() if key != "weights" or "corpus" not in own} | own


def _beside(plan: Path, settings: Settings) -> Settings:
    """A file's name is taken from the plan's folder, so that the plan works from anywhere."""

    def located(key: str, name: Any) -> Any:
        if not isinstance(name, str) or name.startswith(("nltk:", "gutenberg:")) or name == "-":
            return name
        path = os.path.expanduser(name)
        path = path if plan.parent == Path() else os.path.join(plan.parent, path)
        if key == "form":
            return path if name.lower().endswith(".toml") else name
        return (
            path
            if key in _ALWAYS_FILES or (name not in ("builtin", "none") and os.path.exists(path))
            else name
        )

    found = dict(settings)
    for key in settings.keys() & {*_ALWAYS_FILES, *_MAYBE_FILES}:
        if key in ("corpus", "avoid"):
            names = [settings[key]] if isinstance(settings[key], str) else settings[key]
            found[key] = [located(key, name) for name in names]
        else:
            found[key] = located(key, settings[key])
    return found
