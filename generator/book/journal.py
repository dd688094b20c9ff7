"""What has been written for a plan, kept beside it so that a later run can go on.

It is a file of JSON lines that is only ever added to, so a run that is killed can tear its last line at most.
"""

import hashlib
import json
import logging
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from verseloom.book.text import Text
from verseloom.corpora.corpus import Corpus
from verseloom.corpora.errors import InputError, reason
from verseloom.poem import Span

SUFFIX = ".written.jsonl"
_VERSION = 1
_STAMP = "verseloom_book"
_FLAGS = ("is_prose", "on_grid", "is_cento")
Digests = Mapping[str, str]
"""For the name of each source, a digest of its text."""


def digests_of(corpus: Corpus) -> Digests:
    return {
        original.name: hashlib.sha256(original.source().text.encode("utf-8", "replace")).hexdigest()[:16]
        for original in corpus.originals
    }


class Journal:
    def __init__(self, plan: Path, restart: bool) -> None:
        self.path = plan.with_suffix(SUFFIX)
        self.seed: int | None = None
        """That of the last run."""
        self._records: dict[str, Any] = {}
        self._opens_anew, self._is_writable = restart, True
        self._read()
        if restart:
            self.seed, self._records = None, {}

    def text(self, key: str, names: Mapping[str, str]) -> Text | None:
        """None unless every source that it drew on is still among `names`, which are listed by digest."""
        with suppress(KeyError, TypeError, ValueError):
            record = self._records[key]
            spans = tuple(
                [Span(text, digest and names[digest], line) for text, digest, line in record["spans"]]
            )
            title, text = record["title"] and str(record["title"]), str(record["text"])
            return Text(title, text, spans, record["is_prose"], record["on_grid"], record["is_cento"])
        return None

    def is_second_try(self, key: str) -> bool:
        """Did the first try at this text clash with another?"""
        return bool(self._records[key].get("is_second_try"))

    def add(self, seed: int, texts: Mapping[str, Text], digests: Digests, is_second_try: bool) -> None:
        """Keep some texts by their keys, all or none."""
        records = {
            key: {
                "title": text.title,
                "is_second_try": is_second_try,
                "text": text.text,
                **{flag: getattr(text, flag) for flag in _FLAGS},
                "spans": [
                    [span.text, span.source and digests[span.source], span.line] for span in text.spans
                ],
            }
            for key, text in texts.items()
        }
        line = {_STAMP: _VERSION, "seed": seed, "restart": self._opens_anew, "texts": records}
        # --avoid reads this key, as it does in what `write --json` prints.
        line["text"] = "\n\n".join(map(str, texts.values()))
        self._opens_anew = False
        self._records.update(records)
        try:
            if self._is_writable:
                with self.path.open("ab") as file:
                    # The line feed comes first, to close a torn line.
                    file.write(b"\n" + json.dumps(line, ensure_ascii=False).encode("utf-8", "replace"))
        except OSError as error:
            self._is_writable = False
            logging.getLogger(__name__).warning(
                "Cannot write %s: %s. If this run is stopped, it cannot go on.", self.path, reason(error)
            )

    def _read(self) -> None:
        try:
            data = self.path.read_bytes()
        except FileNotFoundError:
            return
        except OSError as error:
            raise InputError(f"Cannot read {self.path}: {reason(error)}.") from None
        opening = f'{{"{_STAMP}"'.encode()
        if not opening.startswith(data.removeprefix(b"\xef\xbb\xbf").lstrip()[: len(opening)]):
            raise InputError(
                f"{self.path} is not Verseloom's, and its name is needed. Rename it or the plan."
            )
        for line in data.splitlines():
            try:
                record = json.loads(line)
                version, seed, texts = int(record[_STAMP]), int(record["seed"]), dict(record["texts"])
            except (ValueError, KeyError, TypeError):
                continue
            if version > _VERSION:
                raise InputError(f"{self.path} was written by a later Verseloom. Upgrade, or move it away.")
            if record.get("restart"):
                self._records.clear()
            self.seed = seed
            self._records.update(texts)
