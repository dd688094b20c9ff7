"""A file as a draft. A corpus wants a file's running text, but a poet wants all that she typed."""

from verseloom.corpora.readers.decoding import decode
from verseloom.corpora.source import SECTION_MARK, Source
from verseloom.corpora.sources import read_bytes, read_file


def read_draft(path: str) -> str:
    """`path` may be "-"."""
    return draft_of("stdin" if path == "-" else path, read_file(path))


def draft_of(name: str, data: bytes) -> str:
    """Plain text and Markdown as they stand. Of any other format, the running text and the headings."""
    source = read_bytes(name, data)
    return decode(name, data, None)[0] if source.format in ("text", "markdown") else _with_headings(source)


def _with_headings(source: Source) -> str:
    rows = source.text.replace(SECTION_MARK, "").split("\n")
    for line, heading in source.headings:
        rows[line - 1] = heading + rows[line - 1]
    return "\n".join(rows)
