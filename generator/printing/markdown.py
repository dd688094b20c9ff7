"""One poem as Markdown, with every mark escaped."""

import re
from collections.abc import Iterable, Iterator

from verseloom.printing.printed import Printed, indent_of

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~$]|^[#+=:-]|#$")
_LIST_NUMBER = re.compile(r"^\d+(?=[.)])")


def escaped(line: str) -> str:
    """The line with a backslash before anything that Markdown would obey.

    >>> print(escaped("1. a *star*"))
    1\\. a \\*star\\*
    """
    return _LIST_NUMBER.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", line.strip()))


def heading(text: str, level: int) -> str:
    return f"{'#' * level} {escaped(text)}"


def stanza(lines: Iterable[str]) -> str:
    """The lines as one paragraph.

    Indents are entities, since Markdown drops plain spaces from a line's start.
    """
    return "  \n".join("&ensp;" * indent_of(line) + escaped(line) for line in lines)


def poem_blocks(poem: Printed) -> Iterator[str]:
    """Yield the blocks of a poem, without its title. The caller puts blank lines between them."""
    if poem.on_grid:
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", poem.text))])
        yield f"{fence}text\n{poem.text}\n{fence}"
    else:
        yield from (stanza(each.lines) for each in poem.stanzas())
