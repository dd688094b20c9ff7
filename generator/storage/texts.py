"""The texts of a saved file, which are kept whole so that a later release can read them again."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, starmap
from typing import Any

from verseloom.corpora.asides import PARTS, Aside
from verseloom.corpora.corpus import UNITS
from verseloom.corpora.errors import printable
from verseloom.corpora.limits import MOST_CORPUS_BYTES
from verseloom.corpora.originals import Bytes, Original
from verseloom.storage.container import require


def pack_texts(originals: Sequence[Original]) -> tuple[dict[str, Any], list[Bytes]]:
    """The header's entries for the texts, and the bytes of the section "texts"."""
    texts = [original.deflated() for original in originals]
    sizes = [
        [each.name, each.unit, each.size, len(text)] for each, text in zip(originals, texts, strict=True)
    ]
    formats = [[each.format, each.encoding, each.headings] for each in originals]
    return {"originals": sizes, "formats": formats}, texts


def unpack_texts(header: dict[str, Any], sections: dict[str, Bytes]) -> tuple[Original, ...]:
    entries = header["originals"]
    require(all(unit in UNITS and 0 <= size <= MOST_CORPUS_BYTES for _, unit, size, _ in entries))
    ends = accumulate(packed for *_, packed in entries)
    originals = tuple(
        Original(printable(name), unit, int(size), sections["texts"][end - packed : end], True)
        for (name, unit, size, packed), end in zip(entries, ends, strict=True)
    )
    if header["version"] == 1:
        return originals
    return tuple(starmap(_with_format, zip(originals, header["formats"], strict=True)))


def _with_format(original: Original, entry: list[Any]) -> Original:
    format, encoding, headings = entry
    require(all(is_aside(Aside(line, text, "heading")) for line, text in headings))
    encoding = None if encoding is None else printable(encoding)
    return replace(
        original, format=printable(format), encoding=encoding, headings=tuple(map(tuple, headings))
    )


def is_aside(aside: Aside) -> bool:
    is_typed = list(map(type, aside)) == [int, str, str, str]
    return is_typed and 0 < aside.line < 2**31 - 1 and aside.reason.isalpha() and aside.part in PARTS
