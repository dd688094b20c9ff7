"""XML, parsed without fetching anything or expanding any entity, and walked within the limit on nesting."""

from collections.abc import Callable, Iterator
from html.entities import html5

from lxml import etree

from verseloom.corpora.errors import InputError
from verseloom.corpora.limits import check_nesting, too_deep
from verseloom.corpora.readers.flow import Flow, Role

Element = etree._Element


def parse(name: str, xml: bytes | str) -> Element:
    """The root of an XML document.

    HTML's entities, such as &mdash;, are understood, and all others refused.
    """
    parser = etree.XMLParser(
        encoding="utf-8" if isinstance(xml, str) else None,
        resolve_entities=False,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(xml.lstrip().encode() if isinstance(xml, str) else xml, parser)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in str(error):
            raise too_deep(name) from error
        raise
    declared = root.getroottree().docinfo.internalDTD
    used = [each.name for each in root.iter(etree.Entity) if isinstance(each, etree._Entity)]
    for entity in used + [each.name for each in (declared.entities() if declared else ())]:
        if f"{entity};" not in html5:
            raise InputError(
                f"{name} has the XML entity {entity!r}, and entities are never expanded. "
                "If you trust the file, run it through xmllint --noent --dropdtd."
            )
    return root


def tag_of(element: Element) -> str:
    """An element's tag without its namespace, which differs between versions of a format."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def attribute(element: Element | None, name: str) -> str | None:
    """The value of an element's attribute in any namespace, or None."""
    items = element.items() if element is not None else []
    return next((value for key, value in items if key.rpartition("}")[2] == name), None)


def walk(name: str, root: Element) -> Iterator[tuple[bool, Element]]:
    """Each element as it opens (True) and as it closes."""
    depth = 0
    for event, element in etree.iterwalk(root, ("start", "end")):
        depth += 1 if event == "start" else -1
        check_nesting(name, depth)
        yield event == "start", element


def text_of(name: str, root: Element, role_of: Callable[[Element], Role]) -> str:
    """The text of a tree in which text stands directly in and between the elements, as in TEI."""
    flow = Flow()
    for opens, element in walk(name, root):
        if opens:
            flow.start(role_of(element))
            flow.add(html5[f"{element.name};"] if isinstance(element, etree._Entity) else element.text)
        else:
            flow.end()
            flow.add(None if element is root else element.tail)
    return flow.text()
