"""The bytes of a saved file: a preamble, a JSON header, and named arrays that can be mapped.

docs/saved-models.md describes the layout. Every released version must go on opening.
"""

import json
import mmap
import os
import struct
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.errors import InputError, reason
from verseloom.corpora.limits import MOST_CORPUS_BYTES
from verseloom.corpora.originals import Bytes, inflate
from verseloom.corpora.source import MODEL_MAGIC, Spec

VERSION = 3
MODEL, AUTHORS = "model", "file of authors"
"""The kinds of file. A header that names none is a model's."""
_USES = {MODEL: "-c", AUTHORS: "--known"}
# Magic, version, checksum of all that follows it, size of the file, and the header's size packed and not.
_PREAMBLE = struct.Struct("<12sIIQQQ")
_CHECKED_FROM = 20
_ALIGNMENT = 64


def is_model(path: Spec) -> bool:
    """Does this file begin as a saved model does? It may still be damaged."""
    if not os.path.isfile(path):  # Looking into a pipe would use it up.
        return False
    try:
        with open(path, "rb") as file:
            return file.read(len(MODEL_MAGIC)) == MODEL_MAGIC
    except OSError:
        return False


def write(
    file: BinaryIO,
    header: Mapping[str, Any],
    sections: Mapping[str, Sequence[NDArray[Any]]],
    extras: Mapping[str, NDArray[Any]] = {},
) -> None:
    """Each section is the bytes of its arrays, end to end. `extras` follow, beyond the checked size."""
    sizes = [[name, sum(array.nbytes for array in arrays)] for name, arrays in sections.items()]
    sizes += [[name, array.nbytes] for name, array in extras.items()]
    plain = json.dumps({**header, "sections": sizes}, separators=(",", ":")).encode()
    packed = zlib.compress(plain)
    body = list(_aligned([[np.frombuffer(packed, np.uint8)], *sections.values()], _PREAMBLE.size))
    lengths = (_PREAMBLE.size + sum(part.nbytes for part in body), len(packed), len(plain))
    checksum = zlib.crc32(_PREAMBLE.pack(MODEL_MAGIC, VERSION, 0, *lengths)[_CHECKED_FROM:])
    for part in body:
        checksum = zlib.crc32(part, checksum)
    file.write(_PREAMBLE.pack(MODEL_MAGIC, VERSION, checksum, *lengths))
    file.writelines(body)
    file.writelines(_aligned([[array] for array in extras.values()], lengths[0]))


def _aligned(sections: Sequence[Sequence[NDArray[Any]]], offset: int) -> Iterator[memoryview]:
    for arrays in sections:
        yield from (np.ascontiguousarray(array).data for array in arrays)
        offset += sum(array.nbytes for array in arrays)
        yield memoryview(bytes(-offset % _ALIGNMENT))
        offset += -offset % _ALIGNMENT


@contextmanager
def reading(path: Spec) -> Iterator[None]:
    """Whatever goes wrong while a file's parts are put together is reported as damage to the file."""
    try:
        yield
    except InputError:
        raise
    # The checksum catches accidents. These come of a file that some other program wrote.
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise InputError(f"{path} is damaged. Copy or build it again.") from error


def require(sound: bool) -> None:
    """Raise what `reading` reports as damage, unless the condition holds."""
    if not sound:
        raise ValueError("its parts do not fit together")


def kind_of(path: Spec) -> str | None:
    """MODEL or AUTHORS, or None if the file is too damaged or too new to tell."""
    try:
        with reading(path):
            return str(_read(path)[0].get("kind", MODEL))
    except InputError:
        return None


def read(path: Spec, kind: str = MODEL) -> tuple[dict[str, Any], dict[str, Bytes]]:
    """The header, with its "version", and sections. Damage is a ValueError, any other fault an InputError."""
    header, sections = _read(path)
    if (found := header.get("kind", MODEL)) != kind:
        raise InputError(f"{path} is a {found}, not a {kind}. Give it with {_USES[found]}.")
    return header, sections


def _read(path: Spec) -> tuple[dict[str, Any], dict[str, Bytes]]:
    try:
        with open(path, "rb") as file:
            preamble = file.read(_PREAMBLE.size)
            version, checksum, size, packed, plain = _check_preamble(
                path, preamble, os.fstat(file.fileno()).st_size
            )
            data = np.frombuffer(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), np.uint8)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {reason(error)}.") from error
    if zlib.crc32(data[_CHECKED_FROM:size].data) != checksum:
        raise ValueError("its checksum does not match")

    offset = _PREAMBLE.size + packed
    header = json.loads(inflate(data[_PREAMBLE.size : offset], min(plain, MOST_CORPUS_BYTES)))
    sections = {}
    for name, size in header["sections"]:
        offset += -offset % _ALIGNMENT
        sections[name] = data[offset : offset + size]
        offset += size
    return header | {"version": version}, sections


def _check_preamble(path: Spec, preamble: bytes, actual_size: int) -> tuple[int, ...]:
    if not preamble.startswith(MODEL_MAGIC):
        raise InputError(f"{path} is not a Verseloom model. `verseloom build` makes one from text.")
    _, version, checksum, size, packed, plain = _PREAMBLE.unpack(preamble.ljust(_PREAMBLE.size, b"\0"))
    if version > VERSION:
        raise InputError(
            f"{path} was saved by a newer Verseloom, in format {version}; this one reads up to "
            f"format {VERSION}. Upgrade Verseloom to open it."
        )
    if actual_size < max(size, _PREAMBLE.size):
        raise InputError(f"{path} is truncated: it ends after {actual_size:,} bytes. Copy or build it again.")
    if version < 1:
        raise ValueError("it has no version")
    return version, checksum, size, packed, plain
