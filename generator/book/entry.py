"""One [[poems]] of a plan: so many texts that answer one request."""

import hashlib
import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from verseloom.art.layout import options_for_shape
from verseloom.art.shape import Shape
from verseloom.book.settings import OF_THE_CORPUS, OF_THE_STYLE, Settings
from verseloom.constraints import Avoid
from verseloom.corpora.errors import InputError
from verseloom.printing.printed import one_line
from verseloom.request import Request

_MOST_WORDS_BY_BEAM = 2000
"""More prose than this is sifted, unless a beam is asked for. The beam would take over half a minute."""
_FILES = ("form", "shape", "vocabulary", "pronounce", "avoid")
_NOT_OF_THE_TEXT = ("count", "paragraphs", "section", "title", "timeout", "corpus")
"""These may be edited and a text that was written still answers its entry."""


class CorpusChoice(NamedTuple):
    sources: tuple[str, ...]
    """Empty for the bundled sample."""
    weights: tuple[float, ...] | None
    tokens: str | None
    unit: str
    encoding: str | None


@dataclass(frozen=True, eq=False)
class Entry:
    place: str
    """Where it stands in the plan, for messages."""
    form: str
    count: int
    paragraphs: int
    """How many texts are joined to make each of `count`."""
    title: str | bool
    section: str | None
    seed: int | None
    corpus: CorpusChoice
    rules: tuple[Shape, ...]
    """Its shape, if it has one."""
    style: Settings
    options: Settings
    """Those of a `Request`."""
    is_prose: bool
    is_long_prose: bool
    files: tuple[str, ...]
    """Those that its options name."""
    digest: str
    """Equal for two entries if a text of one would do for the other, corpus aside."""


def entry_of(place: str, settings: Settings) -> Entry:
    options = dict(settings)
    count, paragraphs = (_at_least_one(options, key) for key in ("count", "paragraphs"))
    if (form := options.pop("form", "paragraph" if "paragraphs" in settings else None)) is None:
        raise InputError('It needs a form, such as form = "sonnet". `verseloom forms` lists them.')
    title, section = options.pop("title", True), one_line(options.pop("section", ""))
    seed = Request(seed=options.pop("seed", None)).seed
    corpus = _corpus({key: options.pop(key) for key in OF_THE_CORPUS if key in options})
    style = {key: options.pop(key) for key in OF_THE_STYLE if key in options}
    if style and not (style.keys() >= {"known", "like"} and corpus.sources):
        raise InputError("To write in a style, give known, like and a corpus.")
    outline, size = options.pop("shape", None), options.pop("size", None)
    if size is not None and outline is None:
        raise InputError("A size is the width of a shape.")
    if "word_at" in options:
        options["word_at"] = _positions(options["word_at"])
    options["avoid"] = [Avoid(*map(Path, options["avoid"]))] if options.get("avoid") else []

    if style:  # The true scorer needs the authors to be read, which the desk does.
        options["scorer"] = len
    shape = None if outline is None else Shape(outline, size)
    options = options_for_shape(form, options) if shape else options
    request = Request(**options)
    task = request.task(form, rules := (shape,) if shape else ())
    is_prose = not task.form.lines
    if "paragraphs" in settings and (shape or not is_prose):
        raise InputError(f"Only prose comes in paragraphs. For more of the form {form}, give a count.")
    is_chosen = request.beam or request.rerank or request.has_pretrained_guide or style or shape
    is_long = is_prose and not is_chosen and count * paragraphs * task.usual_words > _MOST_WORDS_BY_BEAM
    files = _files(settings)
    return Entry(
        place,
        form,
        count,
        paragraphs,
        one_line(title) or False if isinstance(title, str) else title,
        section or None,
        seed,
        corpus,
        rules,
        style,
        options,
        is_prose,
        is_long,
        tuple(files),
        _digest(settings | {"form": form}, files),
    )


def digest_of(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:16]


def _at_least_one(options: Settings, key: str) -> int:
    if (number := int(options.pop(key, 1))) < 1:
        raise InputError(f'"{key}" takes a whole number from 1 up, not {number}.')
    return number


def _corpus(settings: Settings) -> CorpusChoice:
    if settings.get("corpus") == []:
        raise InputError(
            "The corpus is an empty list. Name a file or a folder, or leave it out for the sample."
        )
    if "weights" in settings and "corpus" not in settings:
        raise InputError("Weights need a corpus with a source for each weight.")
    return CorpusChoice(
        tuple(settings.get("corpus", ())),
        tuple(settings["weights"]) if "weights" in settings else None,
        settings.get("tokens"),
        settings.get("unit", "auto"),
        settings.get("encoding"),
    )


def _positions(table: dict[str, str]) -> dict[int, str]:
    if not all(map(str.isdecimal, table)):
        raise InputError(f'word_at takes a table such as {{ 4 = "moon" }}, not {table!r}.')
    return {int(position): word for position, word in table.items()}


def _files(settings: Settings) -> list[str]:
    names = [settings.get(key) for key in _FILES if key != "avoid"] + settings.get("avoid", [])
    return [name for name in names if isinstance(name, str) and os.path.isfile(name)]


def _digest(settings: Settings, files: list[str]) -> str:
    """A file counts by its contents, since its name depends on where the command is run."""

    def known_by(value: object) -> object:
        if isinstance(value, list):
            return list(map(known_by, value))
        if isinstance(value, str) and value in files:
            return hashlib.sha256(Path(value).read_bytes()).hexdigest()
        return os.path.basename(os.path.normpath(value)) if isinstance(value, str) else value

    return digest_of(
        {
            key: known_by(value) if key in (*_FILES, "known", "guide", "rerank") else value
            for key, value in settings.items()
            if key not in _NOT_OF_THE_TEXT
        }
    )
