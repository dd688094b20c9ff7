"""Headings, notes and the like, which are set aside: `find` sees them, but no text is written from them."""

from typing import NamedTuple

PARTS = ("line", "start", "end")


class Aside(NamedTuple):
    line: int
    """From 1, as in the file."""
    text: str
    reason: str
    """What it was taken for, such as "heading", "speaker" or "number"."""
    part: str = "line"
    """Whether it is its whole line, or stands at the start or the end of running text."""

    def place(self) -> int:
        """The number of the first line of running text that can come after it."""
        return self.line + (self.part == "end")


class Reading(NamedTuple):
    """How one source was read."""

    unit: str
    """Either "sentence" or "line"."""
    set_aside: tuple[Aside, ...]
    """In the order of the page."""
