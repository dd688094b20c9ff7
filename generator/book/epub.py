"""A book as EPUB 3: a zip of XHTML files, with a list of them."""

import uuid
from html import escape
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from verseloom.book import markup
from verseloom.book.pages import CONTENTS, Pages
from verseloom.book.text import Front

_XML = '<?xml version="1.0" encoding="utf-8"?>\n'
_CONTAINER = f"""{_XML}<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="book/package.opf" media-type="application/oebps-package+xml"/></rootfiles>
</container>
"""
_NAVIGATION = "contents"


def epub(pages: Pages) -> bytes:
    navigation = f'<nav epub:type="toc">{markup.contents(pages, "{}.xhtml".format)}</nav>'
    parts = [
        ("title", pages.front.title, markup.title_page(pages.front)),
        (_NAVIGATION, CONTENTS, navigation),
        *markup.parts(pages),
    ]
    documents = {anchor: _document(name, body, pages.front.language) for anchor, name, body in parts}
    files = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": _CONTAINER,
        "book/package.opf": _package(pages.front, documents),
        "book/book.css": markup.style_sheet(),
        **{f"book/{anchor}.xhtml": document for anchor, document in documents.items()},
    }
    with ZipFile(data := BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(ZipInfo(name), text, ZIP_STORED if name == "mimetype" else ZIP_DEFLATED)
    return data.getvalue()


def _document(title: str, body: str, language: str) -> str:
    return f"""{_XML}<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops" \
lang="{language}" xml:lang="{language}">
<head><title>{escape(title)}</title><link rel="stylesheet" type="text/css" href="book.css"/></head>
<body>
{body}
</body>
</html>
"""


def _package(front: Front, documents: dict[str, str]) -> str:
    identifier = uuid.uuid5(uuid.NAMESPACE_OID, "".join(documents.values()))
    creator = f"<dc:creator>{escape(front.author)}</dc:creator>\n" * bool(front.author)
    items = "".join(
        f'<item id="{anchor}" href="{anchor}.xhtml" media-type="application/xhtml+xml"'
        + ' properties="nav"' * (anchor == _NAVIGATION)
        + "/>\n"
        for anchor in documents
    )
    spine = "".join(f'<itemref idref="{anchor}"/>\n' for anchor in documents)
    return f"""{_XML}<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:identifier id="id">{identifier.urn}</dc:identifier>
<dc:title>{escape(front.title)}</dc:title>
{creator}<dc:language>{front.language}</dc:language>
<meta property="dcterms:modified">{front.date.isoformat()}T00:00:00Z</meta>
</metadata>
<manifest>
<item id="style" href="book.css" media-type="text/css"/>
{items}</manifest>
<spine>
{spine}</spine>
</package>
"""
