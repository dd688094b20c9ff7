"""Word documents: a line for each paragraph, with tracked changes accepted."""

from io import BytesIO

from docx import Document

from verseloom.corpora.readers.archives import open_zip
from verseloom.corpora.source import SECTION_MARK

# Word stores the names of its own styles in English, whatever language it shows them in.
_HEADING_STYLES = ("heading", "title", "subtitle", "toc", "caption")
# A paragraph's own `text` would miss tracked insertions and content controls.
_PARAGRAPHS = ".//w:p[not(ancestor::w:p)]"
_RUNS = ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent)]"


def read(name: str, data: bytes, encoding: str | None) -> str:
    open_zip(name, data)
    document = Document(BytesIO(data))
    headings = {
        style.style_id for style in document.styles if (style.name or "").lower().startswith(_HEADING_STYLES)
    }
    return "\n".join(
        SECTION_MARK if paragraph.style in headings else "".join(run.text for run in paragraph.xpath(_RUNS))
        for paragraph in document.element.body.xpath(_PARAGRAPHS)
    )
