"""EPUB books: their chapters in reading order."""

import posixpath
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

from verseloom.corpora.errors import InputError
from verseloom.corpora.readers import html
from verseloom.corpora.readers.archives import open_zip
from verseloom.corpora.source import SECTION_MARK

_ENCRYPTION = "META-INF/encryption.xml"


def read(name: str, data: bytes, encoding: str | None) -> str:
    book = open_zip(name, data)
    chapters = _chapters(book)
    # Many free books encrypt only their fonts.
    locked = _elements(book, _ENCRYPTION, "CipherReference") if _ENCRYPTION in book.namelist() else []
    if any(unquote(each["URI"]) in chapters for each in locked):
        raise InputError(f"{name} is copy-protected, so its text cannot be read.")
    return f"\n{SECTION_MARK}".join(html.read(name, book.read(chapter), encoding) for chapter in chapters)


def _chapters(book: ZipFile) -> list[str]:
    package = _elements(book, "META-INF/container.xml", "rootfile")[0]["full-path"]
    paths = {
        item["id"]: posixpath.normpath(posixpath.join(posixpath.dirname(package), unquote(item["href"])))
        for item in _elements(book, package, "item")
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    }
    spine = [entry["idref"] for entry in _elements(book, package, "itemref") if entry.get("linear") != "no"]
    return list(dict.fromkeys(paths[each] for each in spine if each in paths))


def _elements(book: ZipFile, path: str, tag: str) -> list[dict[str, str]]:
    """The attributes of each element of this name, in any namespace."""
    root = etree.fromstring(book.read(path), etree.XMLParser(resolve_entities=False))
    return [dict(element.items()) for element in root.iter(f"{{*}}{tag}")]
