"""PDF, through Typst. Users' text reaches a template as JSON strings, so it is never read as markup."""

import json
import re
from difflib import get_close_matches
from importlib import resources
from importlib.util import find_spec
from typing import Final

from verseloom.corpora.errors import InputError, NeedsExtra

_STANDARD: Final = "a-2b"
"""PDF/A embeds every font, and refuses a character that no font has, which would else be an empty box."""
_MOST_NAMED = 8
_UNDRAWN = re.compile(r"""the text `?["'](.+?)["']`? could not be displayed""")


def check_typst() -> None:
    if not find_spec("typst"):
        raise NeedsExtra.to("write a PDF", "print")


def check_font(name: str) -> None:
    """Refuse a font that this computer lacks, since Typst would silently use another."""
    check_typst()
    import typst

    families = {family.lower(): family for family in typst.Fonts().families()}
    if name.lower() not in families:
        close = get_close_matches(name.lower(), families, 1)
        hint = f' Did you mean "{families[close[0]]}"?' if close else ""
        raise InputError(f'This computer has no font called "{name}".{hint}')


def typeset(template: str, content: object) -> bytes:
    """The PDF that a template of this package makes of some content."""
    check_typst()
    import typst

    source = resources.files("verseloom").joinpath(template).read_bytes()
    try:
        return typst.compile(source, sys_inputs={"content": json.dumps(content)}, pdf_standards=[_STANDARD])
    except typst.TypstError as error:
        raise InputError(_complaint(error.diagnostic)) from None


def _complaint(diagnostic: str) -> str:
    if not (undrawn := list(dict.fromkeys(_UNDRAWN.findall(diagnostic)))):
        return f"Cannot make the PDF. {diagnostic}"
    more = f" and {len(undrawn) - _MOST_NAMED:,} more" * (len(undrawn) > _MOST_NAMED)
    return (
        f"Cannot make the PDF: no font on this computer has {', '.join(undrawn[:_MOST_NAMED])}{more}. "
        "Install one that does, such as a Noto font, or choose another kind of file."
    )
