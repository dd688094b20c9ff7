"""PDF files that hold text, without their running heads."""

import logging
import re
import unicodedata
from collections import Counter
from io import BytesIO

from verseloom.corpora.errors import InputError, NeedsExtra
from verseloom.corpora.limits import check_expansion

_LIGATURE = re.compile("[\ufb00-\ufb06]")
_LEAST_REPEATS = 3


def read(name: str, data: bytes, encoding: str | None) -> str:
    try:
        import pypdf
    except ImportError as error:
        raise NeedsExtra.to(f"read {name}", "pdf") from error

    # It reports each oddity that it mends, which tells a poet nothing.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    pages, size = [], 0
    try:
        for page in pypdf.PdfReader(BytesIO(data)).pages:
            text = page.extract_text().strip()
            size += len(text)
            check_expansion(name, len(data), size)
            pages.append(text.split("\n"))
    except (pypdf.errors.FileNotDecryptedError, pypdf.errors.DependencyError) as error:
        raise InputError(f"{name} is encrypted. Save a copy without a password.") from error
    if not size:
        raise InputError(f"{name} holds no text. If it is a scan, run it through text recognition first.")
    for edge in (0, -1):
        _drop_repeats(pages, edge)
    text = "\n".join(line for lines in pages for line in lines)
    return _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)


def _drop_repeats(pages: list[list[str]], edge: int) -> None:
    """Drop the first (0) or last (-1) line of a page if, numbers aside, other pages have it there too."""
    pages = [lines for lines in pages if len(lines) > 1]
    keys = [re.sub(r"[\d\s]+", "", lines[edge]) for lines in pages]
    counts = Counter(keys)
    for lines, key in zip(pages, keys, strict=True):
        if counts[key] >= _LEAST_REPEATS:
            del lines[edge]
