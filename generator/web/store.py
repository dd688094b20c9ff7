"""Folders of JSON files, in which nothing is replaced that its writer has not read."""

import hashlib
import json
import os
import secrets
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from platformdirs import user_data_path

from verseloom.corpora.atomic import replacing
from verseloom.corpora.errors import InputError, reason
from verseloom.web.records import Record, parse

HOME_VARIABLE = "VERSELOOM_WORKBENCH"
Content = TypeVar("Content")


def default_home() -> Path:
    return Path(os.environ.get(HOME_VARIABLE) or user_data_path("verseloom", appauthor=False) / "workbench")


class Receipt(NamedTuple):
    """Which file, and which state of it."""

    id: str
    digest: str


class Folder(Generic[Content]):
    def __init__(self, path: Path, read: Callable[[Record], Content]) -> None:
        self._path, self._read = path, read
        self._lock = threading.Lock()
        try:
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(
                f"Cannot make the folder {path}: {reason(error)}. Set {HOME_VARIABLE} to another."
            ) from error

    def load(self) -> tuple[dict[Receipt, Content], list[str]]:
        """What can be read, the oldest first, and a warning for each file that cannot."""
        found, warnings = [], []
        with self._lock:
            for name, file in self._files().items():
                try:
                    data = file.read_bytes()
                    found.append((file.stat().st_mtime_ns, _receipt(name, data), self._read(parse(data))))
                except (InputError, OSError) as error:
                    warnings.append(f"{file} cannot be read, and is left as it is. {error}")
        return {receipt: content for _, receipt, content in sorted(found)}, warnings

    def save(self, record: Record, over: Receipt | None = None) -> Receipt:
        """Into a new file, unless the one named is still just as its receipt says."""
        data = json.dumps(record).encode()
        with self._lock:
            file = self._unchanged(over) or self._path / f"{secrets.token_hex(8)}.json"
            with replacing(file) as out:
                out.write(data)
        return _receipt(file.stem, data)

    def remove(self, receipt: Receipt) -> None:
        with self._lock:
            if receipt.id not in self._files():
                return
            if not (file := self._unchanged(receipt)):
                raise InputError("It has changed since this page read it, so it was not removed. Reload.")
            try:
                file.unlink()
            except OSError as error:
                raise InputError(f"Cannot remove {file}: {reason(error)}.") from error

    def _files(self) -> dict[str, Path]:
        """An id from a request is looked up among these, and never made into a path."""
        return {file.stem: file for file in self._path.glob("*.json")}

    def _unchanged(self, receipt: Receipt | None) -> Path | None:
        file = self._files().get(receipt.id) if receipt else None
        try:
            return file if file and _receipt(file.stem, file.read_bytes()) == receipt else None
        except OSError:
            return None


def _receipt(name: str, data: bytes) -> Receipt:
    return Receipt(name, hashlib.sha256(data).hexdigest())
