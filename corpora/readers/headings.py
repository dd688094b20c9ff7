"""Readers mark each heading in their text, because its line number is known only once the text is whole."""

import re

_OPEN, _CLOSE = "\ufdd2\ufdd3"  # Unicode keeps these for a program's own use.
_MARKED = re.compile(f"{_OPEN}([^{_OPEN}{_CLOSE}\n]*){_CLOSE}")


def mark_heading(heading: str) -> str:
    return f"{_OPEN}{' '.join(heading.split())}{_CLOSE}" if heading.strip() else ""


def take_headings(text: str) -> tuple[str, tuple[tuple[int, str], ...]]:
    """The text without its marked headings, and the line and text of each of those.

    >>> take_headings("one\\n" + mark_heading("The Owl") + "two")
    ('one\\ntwo', ((2, 'The Owl'),))
    """
    parts = _MARKED.split(text)
    headings, line = [], 1
    for before, heading in zip(parts[::2], parts[1::2], strict=False):
        line += before.count("\n")
        headings.append((line, heading))
    return "".join(parts[::2]), tuple(headings)
