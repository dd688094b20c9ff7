"""Word documents, Strict ones too: a line for each paragraph, with tracked changes accepted."""

import posixpath
import re
from itertools import pairwise
from statistics import median_low

from lxml import etree

from verseloom.corpora.errors import InputError
from verseloom.corpora.readers.archives import Zip
from verseloom.corpora.readers.file import File
from verseloom.corpora.readers.flow import Flow, Role
from verseloom.corpora.readers.trees import Element, attribute, parse, tag_of, walk
from verseloom.corpora.words import word_list

# Word stores the names of its own styles in English, whatever language it shows them in.
_HEADING_STYLES = ("heading", "title", "subtitle", "toc", "caption")
_LEFT_OUT = word_list("del moveFrom txbxContent drawing Choice rt oMath")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
_TRUE = ("1", "true", "on")
_MOST_INHERITANCE = 10
_OLD_CONTAINER = b"\xd0\xcf\x11\xe0"


def read(file: File) -> str:
    if file.data.startswith(_OLD_CONTAINER):
        raise InputError(f"{file.name} is encrypted, or an old .doc file. Save it as .docx with no password.")
    package = Zip(file)
    main = _related(package, "", "officeDocument")[0]
    styles = _Styles([parse(file.name, package.read(part)) for part in _related(package, main, "styles")])
    document = parse(file.name, package.read(main))
    set_off = _set_off(list(document.iter("{*}p")), styles)
    headings = set(filter(styles.is_heading, document.iter("{*}p")))
    hidden = styles.hidden_runs(document)
    etree.strip_elements(document, "{*}pPr", "{*}rPr")  # Most of a document, and no longer needed.
    flow = Flow()
    for opens, element in walk(file.name, document):
        if not opens:
            flow.end()
            continue
        if element in set_off:
            flow.part()
        tag = tag_of(element)
        if element in hidden:
            flow.start(Role.LEFT_OUT)
        else:
            flow.start(Role.HEADING if element in headings else _role(tag, element))
        flow.add(element.text if tag == "t" else _CHARACTERS.get(tag), verbatim=True)
    return flow.text()


def _related(package: Zip, part: str, kind: str) -> list[str]:
    """The paths of the parts of one kind to which a part links. The part "" is the package itself."""
    folder, name = posixpath.split(part)
    links = posixpath.join(folder, "_rels", f"{name}.rels")
    if part and links not in package.names:
        return []
    return [
        posixpath.normpath(posixpath.join("/", folder, link.get("Target", "")))[1:]
        for link in parse(package.name, package.read(links))
        if link.get("Type", "").endswith(f"/{kind}")
    ]


class _Styles:
    def __init__(self, parts: list[Element]) -> None:
        self._by_id = {attribute(each, "styleId"): each for part in parts for each in part.iter("{*}style")}
        usual = (each for each in self._by_id.values() if attribute(each, "default") in _TRUE)
        self._usual = {attribute(each, "type"): each for each in usual}
        self._defaults = [each for part in parts for each in part.iter("{*}pPrDefault")][:1]
        self._inherited: dict[tuple[Element | None, str, str], str | None] = {}

    def is_heading(self, paragraph: Element) -> bool:
        name = self._from_style(self._style(paragraph), "{*}name", "val") or ""
        return name.lower().startswith(_HEADING_STYLES)

    def hidden_runs(self, document: Element) -> set[Element]:
        suspects = (
            run for each in document.iter("{*}vanish", "{*}rStyle") for run in each.iterancestors("{*}r")
        )
        return {run for run in suspects if self.setting(run, "{*}rPr/{*}vanish", "val", bare="1") in _TRUE}

    def setting(self, element: Element, path: str, name: str, bare: str | None = None) -> str | None:
        """An attribute of the element's own setting, or else of its style's.

        A setting with no value means `bare`.
        """
        own = element.find(path)
        value = None if own is None else attribute(own, name) or bare
        return value or self._from_style(self._style(element), path, name, bare)

    def _style(self, element: Element) -> Element | None:
        tag = tag_of(element)
        usual = self._usual.get("paragraph") if tag == "p" else None
        return self._by_id.get(attribute(element.find(f"{{*}}{tag}Pr/{{*}}{tag}Style"), "val") or "", usual)

    def _from_style(self, style: Element | None, path: str, name: str, bare: str | None = None) -> str | None:
        """The same from a style, from those on which it is based, or else from the document's defaults."""
        key = style, path, name
        if key not in self._inherited:
            ancestors: list[Element] = []
            while style is not None and len(ancestors) < _MOST_INHERITANCE:
                ancestors.append(style)
                style = self._by_id.get(attribute(style.find("{*}basedOn"), "val") or "")
            settings = [each.find(path) for each in ancestors + self._defaults]
            values = (attribute(each, name) or bare for each in settings if each is not None)
            self._inherited[key] = next(filter(None, values), None)
        return self._inherited[key]


def _role(tag: str, element: Element) -> Role:
    if tag in _LEFT_OUT:
        return Role.LEFT_OUT
    if tag in ("br", "cr"):
        return Role.LINE if attribute(element, "type") in ("page", "column") else Role.BREAK
    if tag != "p":
        return Role.INLINE
    return Role.PARAGRAPH if next(element.iter("{*}t", "{*}delText"), None) is None else Role.LINE


def _set_off(paragraphs: list[Element], styles: _Styles) -> set[Element]:
    """The paragraphs that have more space above them than most do."""

    def space(paragraph: Element, side: str) -> float:
        number = re.match(r"\d+(?:\.\d+)?", styles.setting(paragraph, "{*}pPr/{*}spacing", side) or "")
        return float(number[0]) if number else 0

    gaps = {
        below: max(space(above, "after"), space(below, "before")) for above, below in pairwise(paragraphs)
    }
    usual = median_low(gaps.values() or [0])
    return {paragraph for paragraph, gap in gaps.items() if gap > usual}
