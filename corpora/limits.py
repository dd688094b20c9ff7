"""How much is read. Each limit is far above real use, and is tested before the work is done."""

from collections.abc import Callable
from io import BytesIO
from typing import Protocol

from verseloom.corpora.errors import InputError

MOST_CORPUS_BYTES = 1_000_000_000
"""Of text in UTF-8, and so of any one file. It keeps every position within 32 bits."""
MOST_EXPANSION = 200
"""How many times its own size an archive may unpack to. Prose packs to about a third."""
FREE_EXPANSION_BYTES = 20_000_000
"""An archive may always unpack to this much, however well it packs."""
LONGEST_TOKEN = 1000
"""In characters."""
_BLOCK_BYTES = 1 << 20


class TooLarge(InputError):
    """A limit was passed. A folder does not pass over such a file, as it would over a stray one."""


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


def check_expansion(name: str, packed: int, unpacked: int) -> None:
    check_size(name, unpacked)
    if unpacked > max(MOST_EXPANSION * packed, FREE_EXPANSION_BYTES):
        raise TooLarge(
            f"{name} unpacks to more than {MOST_EXPANSION} times its size. If you trust it, unpack it first."
        )
