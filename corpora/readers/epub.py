"""EPUB books: their chapters in reading order."""

import posixpath
import re
from urllib.parse import unquote

from verseloom.corpora.errors import InputError
from verseloom.corpora.readers import html
from verseloom.corpora.readers.archives import Zip
from verseloom.corpora.readers.decoding import decode
from verseloom.corpora.readers.file import File
from verseloom.corpora.readers.trees import parse
from verseloom.corpora.source import SECTION_MARK

_ENCRYPTION = "META-INF/encryption.xml"
_NOTES = re.compile(r"(?:.*/)?(?:end|foot)-?notes\d*\.\w+", re.I)


def read(file: File) -> str:
    book = Zip(file)
    chapters = _chapters(book)
    # Many free books encrypt only their fonts.
    if _encrypted(book).intersection(chapters):
        raise InputError(f"{file.name} is copy-protected, so its text cannot be read.")
    pages = [decode(file.name, book.read(chapter) or b" ", file.named_encoding)[0] for chapter in chapters]
    return f"\n{SECTION_MARK}".join(map(html.text_of, pages))


def _encrypted(book: Zip) -> set[str]:
    if _ENCRYPTION not in book.names:
        return set()
    locks = parse(book.name, book.read(_ENCRYPTION)).iter("{*}CipherReference")
    return {unquote(lock.attrib["URI"]) for lock in locks}


def _chapters(book: Zip) -> list[str]:
    container = parse(book.name, book.read("META-INF/container.xml"))
    path = next(container.iter("{*}rootfile")).attrib["full-path"]
    package = parse(book.name, book.read(path))
    notes = {each.get("href") for each in package.iter("{*}reference") if each.get("type") == "notes"}
    paths = {
        item.get("id"): posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(address)))
        for item in package.iter("{*}item")
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
        if (address := item.attrib["href"]) not in notes and not _NOTES.fullmatch(address)
    }
    spine = [entry.get("idref") for entry in package.iter("{*}itemref") if entry.get("linear") != "no"]
    return list(dict.fromkeys(paths[each] for each in spine if each in paths))
