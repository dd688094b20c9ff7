"""PDF files that hold text, with their stanzas."""

import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import pairwise
from typing import Any

from verseloom.corpora.errors import InputError, NeedsExtra
from verseloom.corpora.readers.file import File
from verseloom.corpora.readers.headings import mark_heading

_LIGATURE = re.compile("[\ufb00-\ufb06]")
_LEAST_REPEATS = 3
_STANZA_GAP = 1.3
"""In line heights. Typesetters part stanzas by half a line or more."""


@dataclass
class _Line:
    text: str = ""
    height: float = 0
    """Of its baseline, above the foot of the page."""
    head: str = ""
    """The running head that stood beside it, marked as a heading."""


def read(file: File) -> str:
    pages = list(filter(None, _pages(file)))
    if not pages:
        raise InputError(
            f"{file.name} holds no text. If it is a scan, run it through text recognition first."
        )
    steps = sorted(step for page in pages for a, b in pairwise(page) if (step := a.height - b.height) > 1)
    gap = _STANZA_GAP * steps[len(steps) // 4] if steps else float("inf")
    for edge in (0, -1):
        _set_running_heads_aside(pages, edge, gap)
    text = "\n".join(_with_gaps(pages, gap))
    return _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)


def _pages(file: File) -> Iterator[list[_Line]]:
    try:
        import pypdf
    except ImportError as error:
        raise NeedsExtra.to(f"read {file.name}", "pdf") from error

    # It reports each oddity that it mends, which tells a poet nothing.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        for page in pypdf.PdfReader(BytesIO(file.data)).pages:
            lines = _lines(page)
            file.allowance.spend(sum(len(line.text) for line in lines))
            yield lines
    except pypdf.errors.FileNotDecryptedError as error:
        raise InputError(f"{file.name} is encrypted. Save a copy without a password.") from error
    except pypdf.errors.DependencyError as error:
        raise NeedsExtra.to(f"decrypt {file.name}", "pdf") from error


def _lines(page: Any) -> list[_Line]:
    """The lines that pypdf extracts from a page, each at the height of its first drawn piece."""
    pieces: list[_Line] = []

    def drawn(text: str, frame: list[float], place: list[float], *font: object) -> None:
        height = place[4] * frame[1] + place[5] * frame[3] + frame[5]
        pieces.extend(_Line(part.strip(), height) for part in text.split("\n") if part.strip())

    lines, unplaced, height = [], iter(pieces), 0.0
    for text in filter(str.strip, page.extract_text(visitor_text=drawn).split("\n")):
        left = len("".join(text.split()))
        heights = []
        while left > 0 and (piece := next(unplaced, None)):
            heights.append(piece.height)
            left -= len("".join(piece.text.split()))
        height = heights[0] if heights else height
        lines.append(_Line(text.rstrip(), height))
    return lines


def _set_running_heads_aside(pages: list[list[_Line]], edge: int, gap: float) -> None:
    """Make a heading of each page's first (`edge` 0) or last (-1) line if other pages have it there too.

    Numbers are ignored in comparing. A refrain may fall there as well, but it has no number and does not
    stand apart.
    """
    pages = [page for page in pages if len(page) > 1]
    keys = [re.sub(r"[\d\s]+", "", page[edge].text) for page in pages]
    counts = Counter(keys)
    for page, key in zip(pages, keys, strict=True):
        line, neighbour = page[edge], page[-2 if edge else 1]
        is_apart = abs(line.height - neighbour.height) > gap
        if counts[key] >= _LEAST_REPEATS and (is_apart or re.search(r"\d", line.text)):
            del page[edge]
            neighbour.head += mark_heading(line.text)


def _with_gaps(pages: list[list[_Line]], gap: float) -> Iterator[str]:
    """Yield the lines, with a blank one after each stanza.

    One ends at a gap, and on a page that ends early.
    """
    foot = min(page[-1].height for page in pages)
    for page in pages:
        for above, line in pairwise([page[0], *page]):
            if above.height - line.height > gap:
                yield ""
            yield line.head + line.text
        if page[-1].height - foot > gap / 2:
            yield ""
