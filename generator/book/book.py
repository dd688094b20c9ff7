"""A book that has been written, and the files that it can become."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, field

from verseloom.book import plain
from verseloom.book.epub import epub
from verseloom.book.journal import SUFFIX
from verseloom.book.markup import web_page
from verseloom.book.pages import pages_of
from verseloom.book.pdf import pdf
from verseloom.book.text import Front, Text
from verseloom.corpora.atomic import replacing
from verseloom.corpora.errors import InputError
from verseloom.corpora.source import Spec
from verseloom.printing.outputs import checked_kind
from verseloom.printing.typeset import check_font

_MAKERS = {"pdf": pdf, "epub": epub, "html": web_page, "md": plain.markdown, "txt": plain.text}
KINDS = (*_MAKERS, "json", "jsonl")


@dataclass(frozen=True)
class Book:
    front: Front
    poems: list[Text] = field(repr=False)
    """Chapters of prose too."""
    seed: int
    inputs: Sequence[Spec] = field(default=(), repr=False, compare=False)
    """What it was written from, which `save` never replaces."""

    @property
    def title(self) -> str:
        return self.front.title

    def save(self, path: Spec) -> None:
        """Write the kind of file that the suffix of `path` names, whole or not at all."""
        kind = check_book_output(path, self.front, self.inputs)
        if kind in _MAKERS:
            data = _MAKERS[kind](pages_of(self.front, self.poems, self.seed))
        else:
            data = "".join(f"{record_of(poem, self.seed)}\n" for poem in self.poems).encode(
                "utf-8", "replace"
            )
        with replacing(path) as file:
            file.write(data)


def check_book_output(path: Spec, front: Front, inputs: Sequence[Spec]) -> str:
    """The kind of file that a path names. Raises now what would otherwise come after the writing."""
    if os.fspath(path).endswith(SUFFIX):
        raise InputError(
            f"A {SUFFIX} file is where a plan's texts are kept. Choose another name than {path}."
        )
    kind = checked_kind(path, KINDS, inputs)
    if kind == "pdf" and front.font:
        check_font(front.font)
    return kind


def record_of(poem: Text, seed: int) -> str:
    """One line of JSON, with the keys that `write` gives."""
    record = {"title": poem.title, "text": poem.text, "lines": poem.lines, "seed": seed}
    rest = {"section": poem.section, "spans": [span._asdict() for span in poem.spans]}
    return json.dumps(record | rest, ensure_ascii=False)
