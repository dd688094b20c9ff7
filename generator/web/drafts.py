"""The drafts on the disk, with their earlier versions and those that were removed."""

import shutil
import threading
import time
from collections.abc import Callable
from os.path import commonprefix
from pathlib import Path

from verseloom.corpora.errors import InputError
from verseloom.web.draft import Draft
from verseloom.web.records import Record, required
from verseloom.web.store import Folder, Receipt

_WORTH_KEEPING = 10
"""A small deletion makes a version only if so many characters are in no version yet."""
_A_WORD = 4
"""A deletion of so many characters makes a version if any character is in none yet."""
_A_SITTING = 600
"""Seconds. A draft that has rested so long is kept as a version when the work goes on."""


class Drafts:
    def __init__(self, home: Path, read: Callable[[Record], Draft]) -> None:
        self._home, self._read = home, read
        self.present, self.removed = Folder(home / "drafts", read), Folder(home / "removed", read)
        self._lock = threading.Lock()
        self._latest: dict[str, tuple[int, Receipt]] = {}

    def save(self, draft: Draft, over: Receipt | None, writer: str, serial: int) -> Receipt:
        """Replace the file `over` if it is as this writer last saw it. Otherwise save to a new file.

        A writer is one draft in one page, and numbers its saves. So a save may be sent twice, or come late.
        """
        with self._lock:
            latest, over = self._latest.get(writer, (-1, over))
            if over and serial <= latest:
                return over
            if over and (stored := self.present.get(over)):
                self._keep_version(over.id, *stored, draft)
            receipt = self.present.save(draft.to_record(), over)
            self._latest[writer] = serial, receipt
            return receipt

    def versions(self, id_: str) -> list[tuple[float, Draft]]:
        """A draft's earlier versions, each with the time at which it was saved, the latest first."""
        if not self.present.holds(id_):
            return []
        found = self._versions(id_).load()[0].values()
        return sorted(found, key=lambda version: -version[0])

    def remove(self, id_: str) -> None:
        with self._lock:
            self.present.move(id_, self.removed)

    def restore(self, id_: str) -> None:
        with self._lock:
            self.removed.move(id_, self.present)

    def erase(self, id_: str) -> None:
        """Delete a removed draft and its versions for good."""
        with self._lock:
            if not self.removed.holds(id_):
                raise InputError("That draft is not among the removed ones.")
            shutil.rmtree(self._home / "versions" / id_, ignore_errors=True)
            self.removed.remove(id_)

    def _versions(self, id_: str) -> Folder[tuple[float, Draft]]:
        return Folder(
            self._home / "versions" / id_, lambda record: (required(record, "saved", int), self._read(record))
        )

    def _keep_version(self, id_: str, old: Draft, saved: float, new: Draft) -> None:
        """Keep the old draft as a version if the new one loses text, or comes after a long rest."""
        lost, has_rested = _lost(old.text, new.text), time.time() - saved > _A_SITTING
        if not old.text.strip() or not (lost or has_rested):
            return
        versions = self._versions(id_)
        last = versions.latest()
        unkept = _lost(old.text, last[1].text if last else "")
        is_replaced = lost >= _A_WORD or _lost(new.text, old.text) > 1
        if unkept >= (1 if has_rested or is_replaced else _WORTH_KEEPING):
            versions.save(old.to_record() | {"saved": int(saved * 1000)})


def _lost(old: str, new: str) -> int:
    """How many characters of the old text the new one lacks, taken as one stretch.

    >>> _lost("the cold moon", "the moon"), _lost("the moon", "the cold moon")
    (5, 0)
    """
    start = len(commonprefix([old, new]))  # noqa: RUF071 - these are no paths
    return len(old) - start - len(commonprefix([old[start:][::-1], new[start:][::-1]]))  # noqa: RUF071
