"""The sources of a corpus as they were read, kept so that it can be built again with more."""

import zlib
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.errors import InputError
from verseloom.corpora.source import Source

Bytes = NDArray[np.uint8]
"""Unlike a memoryview, this can both point into a mapped file and be sent to another process."""


@dataclass(frozen=True, eq=False)
class Original:
    """A source's text in UTF-8. It is deflated only for saving, which most corpora never need."""

    name: str
    unit: str
    size: int
    """In bytes, when not deflated."""
    data: Bytes
    is_deflated: bool
    format: str = "text"
    encoding: str | None = None
    headings: tuple[tuple[int, str], ...] = ()

    @classmethod
    def of(cls, source: Source, unit: str) -> "Original":
        data = source.text.encode("utf-8", "surrogatepass")
        return cls(
            source.name,
            unit,
            len(data),
            np.frombuffer(data, np.uint8),
            False,
            source.format,
            source.encoding,
            source.headings,
        )

    def deflated(self) -> Bytes:
        return self.data if self.is_deflated else np.frombuffer(zlib.compress(self.data.data, 1), np.uint8)

    def head(self, size: int) -> str:
        """About the first `size` bytes as text, without inflating the rest.

        It is empty if they are damaged.
        """
        if not self.is_deflated:
            return str(self.data[: size + 1].data, "utf-8", "ignore")
        try:
            return zlib.decompressobj().decompress(self.data.data, size + 1).decode("utf-8", "ignore")
        except zlib.error:
            return ""

    def source(self) -> Source:
        try:
            data = inflate(self.data, self.size) if self.is_deflated else self.data.data
            return Source(
                self.name,
                str(data, "utf-8", "surrogatepass"),
                self.unit,
                self.format,
                self.encoding,
                self.headings,
            )
        except ValueError as error:
            raise InputError(f"The saved text of {self.name} is damaged. Build the model again.") from error


def inflate(data: Bytes, size: int) -> bytes:
    """The inflated data. It raises ValueError if that is damaged or is not exactly `size` bytes long."""
    try:
        inflated = zlib.decompressobj().decompress(data.data, size + 1)
    except zlib.error as error:
        raise ValueError(error) from error
    if len(inflated) != size:
        raise ValueError("a part has the wrong size")
    return inflated
