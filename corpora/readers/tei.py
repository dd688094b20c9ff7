"""TEI editions of poems, plays and novels."""

from verseloom.corpora.readers.file import File
from verseloom.corpora.readers.flow import Role, roles_by_tag
from verseloom.corpora.readers.trees import Element, parse, tag_of, text_of

_TAGS = {
    Role.LEFT_OUT: "teiHeader standOff facsimile titlePage castList note stage fw del figDesc desc bibl",
    Role.HEADING: "head trailer byline",
    Role.SPEAKER: "speaker",
    Role.SECTION: "text sp",
    Role.PARAGRAPH: "p ab lg div list table epigraph opener closer",
    Role.LINE: "l lb item row dateline salute signed",
    Role.SPACE: "cell space gap",
}
_ROLES = roles_by_tag(_TAGS)
_ADDED_DIVISIONS = ("titlepage", "contents", "toc", "notes", "endnotes", "index", "colophon")


def read(file: File) -> str:
    root = parse(file.name, file.text)
    for point in root.iter("{*}lb", "{*}pb"):
        if point.get("break") == "no":
            _close_up(point)
    if not file.choice:
        return text_of(file.name, root, _role)
    speeches = ((0, _speaker(each), text_of(file.name, each, _role)) for each in root.iter("{*}sp"))
    return file.choice.speeches_of(file.name, speeches)


def _role(element: Element) -> Role:
    tag, parent = tag_of(element), element.getparent()
    around = "" if parent is None else tag_of(parent)
    if parent is not None and around in ("choice", "app"):
        # Of an editor's alternatives, the correction or the base text is read, or else the first.
        chosen = next(parent.iterchildren("{*}corr", "{*}lem"), parent[0])
        return Role.INLINE if element is chosen else Role.LEFT_OUT
    if tag == "div" and element.get("type", "").lower() in _ADDED_DIVISIONS:
        return Role.LEFT_OUT
    if (
        tag == "ref"
        and element.get("target", "").startswith("#")
        and (element.text or "").strip("[]").isdigit()
    ):
        return Role.LEFT_OUT
    if tag == "lb" and (around == "l" or element.get("break") == "no"):
        return Role.INLINE if element.get("break") == "no" else Role.SPACE
    return _ROLES.get(tag, Role.INLINE)


def _close_up(point: Element) -> None:
    """Join the halves of a word that the printer broke at this point."""
    point.tail = (point.tail or "").lstrip()
    if (before := point.getprevious()) is not None:
        before.tail = (before.tail or "").rstrip().removesuffix("-")
    elif (parent := point.getparent()) is not None:
        parent.text = (parent.text or "").rstrip().removesuffix("-")


def _speaker(speech: Element) -> str:
    label = speech.find("{*}speaker")
    return (speech.get("who", "") if label is None else "".join(label.itertext())).strip("#.: \n\t")
