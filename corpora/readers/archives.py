"""Unpacking, within a file's allowance."""

from dataclasses import replace
from importlib import import_module
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from verseloom.corpora.errors import InputError, printable
from verseloom.corpora.limits import read_limited
from verseloom.corpora.readers.file import File


def decompressed(file: File, module: str) -> File:
    """The file with its data unpacked by `module`, the standard library's for this kind of compression."""
    with import_module(module).open(BytesIO(file.data)) as stream:
        data = read_limited(stream, file.allowance.check)
    file.allowance.spend(len(data))
    return replace(file, data=data)


class Zip:
    def __init__(self, file: File) -> None:
        self.name = file.name
        self._archive = ZipFile(BytesIO(file.data))
        self._allowance = file.allowance
        self._allowance.check(sum(member.file_size for member in self._archive.infolist()))
        self.names = sorted({member.filename for member in self._archive.infolist() if not member.is_dir()})

    def read(self, name: str) -> bytes:
        """A member's bytes. No more than its declared size is read, so that size can be trusted."""
        member = self._archive.getinfo(name)
        # Other methods unpack a whole block at once, however large it turns out to be.
        if member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise InputError(
                f"{printable(name)} in {self.name} is encrypted, or packed in a rare way. Unpack it first."
            )
        self._allowance.spend(member.file_size)
        with self._archive.open(member) as stream:
            return stream.read(member.file_size)
