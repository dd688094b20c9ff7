"""Rich Text Format: a line for each paragraph."""

import re

from striprtf.striprtf import font_table_group, rtf_to_text

from verseloom.corpora.errors import InputError
from verseloom.corpora.readers.file import File

_SOFT_BREAK = "\u2028"
# Left alone, striprtf ends a line as it does a paragraph, and prints bars between cells and links' addresses.
_REWRITTEN = {"line": _SOFT_BREAK, "cell": "\\tab ", "nestcell": "\\tab ", "fldinst": "\\fldtype "}
_CONTROL_WORD = re.compile(rf"\\\\|\\({'|'.join(_REWRITTEN)})(?![a-z0-9]) ?")
_HIDDEN_GROUP = re.compile(
    r"(?<!\\)\{(?=(?:\\[a-z]+-?\d* ?|\n){0,30}?\\(?:v|deleted)\b)(?![^{}]*\\(?:v0|deleted0))"
)
_FONT = re.compile(r"\\f(\d{1,9})\b[^;{}]{0,200}?\\fcharset(\d{1,3})")


def read(file: File) -> str:
    rtf = file.text.lstrip()
    if not rtf.startswith("{\\rtf"):
        raise InputError(f"{file.name} is no RTF file. If it is plain text, rename it to .txt.")
    rtf = _CONTROL_WORD.sub(lambda word: _REWRITTEN.get(word[1], word[0]), _with_bare_fonts(rtf))
    text = rtf_to_text(_HIDDEN_GROUP.sub(r"{\\*", rtf))  # type: ignore[no-untyped-call]
    # An emoji is written as its two halves in UTF-16.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    paragraphs = [each.removesuffix(_SOFT_BREAK) for each in text.split("\n")]
    lines = "\n".join(f"\n{each}\n" if _SOFT_BREAK in each else each for each in paragraphs)
    return re.sub("\n{3,}", "\n\n", lines.replace(_SOFT_BREAK, "\n")).strip("\n")


def _with_bare_fonts(rtf: str) -> str:
    """The RTF with nothing of each font but its character set.

    striprtf needs no more, and is very slow on a long or damaged table of fonts.
    """
    table = font_table_group(rtf)  # type: ignore[no-untyped-call]
    fonts = "".join(f"{{\\f{font}\\fcharset{charset} x;}}\n" for font, charset in _FONT.findall(table))
    opening = table[: table.find("\\fonttbl")]
    return rtf.replace(table, f"{opening}\\fonttbl{fonts}}}", 1) if table else rtf
