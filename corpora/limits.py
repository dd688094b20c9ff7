"""How much is read. Each limit is far above real use, and is tested before the work is done."""

from collections.abc import Callable
from io import BytesIO
from typing import Protocol

from verseloom.corpora.errors import InputError

MOST_CORPUS_BYTES = 1_000_000_000
"""The most text in a corpus, and so in any one file, in UTF-8. It keeps every position within 32 bits."""
MOST_EXPANSION = 200
"""How many times its own size an archive may unpack to. Prose packs to about a third."""
FREE_EXPANSION_BYTES = 20_000_000
"""An archive may always unpack to this much, however well it packs."""
MOST_NESTING = 100
"""Levels of XML, JSON or Markdown."""
LONGEST_TOKEN = 1000
"""In characters."""
_BLOCK_BYTES = 1 << 20


class TooLarge(InputError):
    """A limit was exceeded. Unlike an unreadable file, such a file stops the reading of its whole folder."""


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


def read_limited(file: Readable, check: Callable[[int], None]) -> bytes:
    """All that a file holds. `check` is given the size so far, and may refuse to go on."""
    data = BytesIO()
    while block := file.read(_BLOCK_BYTES):
        data.write(block)
        check(data.tell())
    return data.getvalue()


def check_size(name: str, size: int) -> None:
    if size > MOST_CORPUS_BYTES:
        raise TooLarge(f"{name} is too large: a corpus holds at most {MOST_CORPUS_BYTES:,} bytes of text.")


def check_nesting(name: str, depth: int) -> None:
    if depth > MOST_NESTING:
        raise too_deep(name)


def too_deep(name: str) -> TooLarge:
    return TooLarge(f"{name} is nested more than {MOST_NESTING} levels deep.")


class Allowance:
    """How much a file may unpack to. Archives inside it share its allowance, so nesting gains nothing."""

    def __init__(self, name: str, packed: int) -> None:
        self._name = name
        self._most = max(MOST_EXPANSION * packed, FREE_EXPANSION_BYTES)
        self._spent = 0

    def check(self, size: int) -> None:
        check_size(self._name, self._spent + size)
        if self._spent + size > self._most:
            raise TooLarge(
                f"{self._name} unpacks to more than {MOST_EXPANSION} times its size. "
                "If you trust it, unpack it first."
            )

    def spend(self, size: int) -> None:
        self.check(size)
        self._spent += size
