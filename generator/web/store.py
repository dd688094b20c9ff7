"""Folders of JSON files, in which nothing is replaced that its writer has not read."""

import hashlib
import json
import os
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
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


def make_folder(path: Path) -> Path:
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot make the folder {path}: {reason(error)}. Set {HOME_VARIABLE} to another."
        ) from error
    return path


class Receipt(NamedTuple):
    """Which file, and which state of it."""

    id: str
    digest: str


class Folder(Generic[Content]):
    def __init__(self, path: Path, read: Callable[[Record], Content]) -> None:
        self._path, self._read = make_folder(path), read
        self._lock = threading.Lock()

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
        """Replace the file `over` if it still matches its receipt. Otherwise save to a new file."""
        data = json.dumps(record).encode()
        with self._lock:
            file = self._unchanged(over) or self._path / f"{secrets.token_hex(8)}.json"
            with replacing(file) as out:
                out.write(data)
        return _receipt(file.stem, data)

    def get(self, receipt: Receipt) -> tuple[Content, float] | None:
        """A file's content and the time at which it was saved, or None unless it matches its receipt."""
        with self._lock:
            file = self._unchanged(receipt)
            return (self._read(parse(file.read_bytes())), file.stat().st_mtime) if file else None

    def latest(self) -> Content | None:
        """The content of the file that was saved last, or None if there is none or it cannot be read."""
        with self._lock, suppress(InputError, OSError, ValueError):
            return self._read(
                parse(max(self._files().values(), key=lambda file: file.stat().st_mtime_ns).read_bytes())
            )
        return None

    def holds(self, id_: str) -> bool:
        return id_ in self._files()

    def move(self, id_: str, other: "Folder[Content]") -> None:
        with self._lock, _removing(id_):
            if (file := self._files().get(id_)) and not other.holds(id_):
                file.rename(other._path / file.name)

    def remove(self, id_: str) -> None:
        with self._lock, _removing(id_):
            if file := self._files().get(id_):
                file.unlink()

    def _files(self) -> dict[str, Path]:
        """The files by id. An id from a request is looked up here, and never made into a path."""
        return {file.stem: file for file in self._path.glob("*.json")}

    def _unchanged(self, receipt: Receipt | None) -> Path | None:
        file = self._files().get(receipt.id) if receipt else None
        try:
            return file if file and _receipt(file.stem, file.read_bytes()) == receipt else None
        except OSError:
            return None


@contextmanager
def _removing(id_: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot remove {error.filename or id_}: {reason(error)}.") from error


def _receipt(name: str, data: bytes) -> Receipt:
    return Receipt(name, hashlib.sha256(data).hexdigest())
