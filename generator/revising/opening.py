"""A file as a draft. A corpus wants a file's running text, but a poet wants all that she typed."""

from verseloom.corpora.readers.decoding import decode
from verseloom.corpora.source import SECTION_MARK, Source
from verseloom.corpora.sources import read_bytes, read_file
from verseloom.corpora.words import words


def read_draft(path: str) -> str:
    """`path` may be "-"."""
    return draft_of("stdin" if path == "-" else path, read_file(path))


def draft_of(name: str, data: bytes) -> str:
    """The file as it stands, unless its format has words of its own, as HTML's tags are."""
    source = read_bytes(name, data)
    read = _with_headings(source)
    typed = decode(name, data, None)[0] if source.format in ("text", "markdown") else read
    return typed if source.format == "text" or words(typed) == words(read) else read


def _with_headings(source: Source) -> str:
    rows = source.text.replace(SECTION_MARK, "").split("\n")
    for line, heading in source.headings:
        rows[line - 1] = heading + rows[line - 1]
    return "\n".join(rows)
