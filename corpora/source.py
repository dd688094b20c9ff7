"""A source: one named text."""

from dataclasses import dataclass, field
from os import PathLike

Spec = str | PathLike[str]
"""Where sources come from, as a user writes it: a path, "-", "FILE#column", "nltk:..." or "gutenberg:..."."""

SECTION_MARK = "\u2029"
"""Unicode's paragraph separator. No sentence runs into a line that begins with it."""
MODEL_MAGIC = b"\x89Verseloom\r\n"
"""How a saved model begins."""


@dataclass(frozen=True)
class Source:
    """A text, and the name by which spans refer to it."""

    name: str
    text: str
    unit: str = "auto"
    """What this source is read as, unless a unit is chosen for the whole corpus."""
    format: str = field(default="text", compare=False)
    """The format that it was read as, such as "markdown" or "csv"."""
    encoding: str | None = field(default=None, compare=False)
    """What its bytes were decoded as. None for a string, and for a format that settles this itself."""
    headings: tuple[tuple[int, str], ...] = field(default=(), compare=False)
    """The line and text of each heading that its format marks. They are not in `text`, and are set aside."""
