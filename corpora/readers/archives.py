"""Unpacking, within limits."""

from functools import partial
from gzip import GzipFile
from io import BytesIO
from zipfile import ZipFile

from verseloom.corpora.limits import check_expansion, read_limited


def gunzip(name: str, data: bytes) -> bytes:
    return read_limited(GzipFile(fileobj=BytesIO(data)), partial(check_expansion, name, len(data)))


def open_zip(name: str, data: bytes) -> ZipFile:
    """A member is never read past its declared size, so those sizes can be trusted."""
    archive = ZipFile(BytesIO(data))
    check_expansion(name, len(data), sum(member.file_size for member in archive.infolist()))
    return archive
