"""OpenDocument text: a line for each paragraph, with tracked changes accepted."""

from verseloom.corpora.errors import InputError
from verseloom.corpora.readers.archives import Zip
from verseloom.corpora.readers.file import File
from verseloom.corpora.readers.flow import Role, roles_by_tag
from verseloom.corpora.readers.trees import Element, attribute, parse, tag_of, text_of

_TAGS = {
    Role.LEFT_OUT: "note annotation tracked-changes table-of-content alphabetical-index frame custom-shape "
    "forms ruby-text hidden-text number",
    Role.HEADING: "h",
    Role.LINE: "p",
    Role.BREAK: "line-break",
    Role.SPACE: "s tab",
}
_ROLES = roles_by_tag(_TAGS)
_MANIFEST = "META-INF/manifest.xml"
_HEADING_STYLES = ("Heading", "Title", "Subtitle", "Caption")


def read(file: File) -> str:
    if file.data.startswith(b"PK"):
        package = Zip(file)
        if _MANIFEST in package.names and b"encryption-data" in package.read(_MANIFEST):
            raise InputError(f"{file.name} is encrypted. Save a copy without a password.")
        root = parse(file.name, package.read("content.xml"))
    else:
        root = parse(file.name, file.text)
    styled = {attribute(style, "name"): _role_of_style(style) for style in root.iter("{*}style")}

    def role(element: Element) -> Role:
        tag, style = tag_of(element), attribute(element, "style-name") or ""
        if tag == "p" and not "".join(element.itertext()).strip():
            return Role.PARAGRAPH
        if tag == "p" and style.startswith(_HEADING_STYLES):
            return Role.HEADING
        return styled.get(style) or _ROLES.get(tag, Role.INLINE)

    return "".join(text_of(file.name, body, role) for body in root.iterfind("{*}body"))


def _role_of_style(style: Element) -> Role | None:
    if attribute(style.find("{*}text-properties"), "display") == "none":
        return Role.LEFT_OUT
    return Role.HEADING if (attribute(style, "parent-style-name") or "").startswith(_HEADING_STYLES) else None
