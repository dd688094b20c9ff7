"""One poem as HTML."""

from collections.abc import Iterable
from html import escape

from rich.cells import cell_len

from verseloom.printing.printed import (
    HANG,
    MONOSPACE,
    MONOSPACE_WIDTH,
    SERIF,
    TYPED_SPACE,
    Printable,
    Printed,
    Stanza,
    credit_lines,
    indent_of,
    is_right_to_left,
    printed,
)

_LEADING = 1.55


def document(title: str, style_sheet: str, parts: Iterable[str], language: str = "") -> str:
    """A whole page that needs no other file."""
    return "\n".join(
        [
            f'<!doctype html>\n<html lang="{escape(language)}">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{escape(title)}</title>",
            f"<style>\n{style_sheet}\n</style>\n</head>\n<body>\n<main>",
            *parts,
            "</main>\n</body>\n</html>\n",
        ]
    )


def html_fragment(poem: Printable, credits: bool = True) -> str:
    """One poem and its credits, to be set in another page, such as a notebook."""
    notes = [f'<p style="opacity:.7"><small>{escape(line)}</small></p>' for line in credit_lines([poem])]
    return "\n".join([article(printed(poem)), *notes * credits])


def article(poem: Printed) -> str:
    """A poem with its title, as one element. Its style is inline, since a notebook drops style sheets."""
    title = f'<h2 style="font:1.3em {SERIF};margin:0 0 1em">{escape(poem.title)}</h2>' * bool(poem.title)
    # A notebook would take the text between two dollar signs for mathematics.
    classes = "tex2jax_ignore mathjax_ignore"
    style = f"font-family:{SERIF};line-height:{_LEADING}" + ";max-width:36em" * (not poem.on_grid)
    return f'<article dir="auto" class="{classes}" style="{style}">{title}{body(poem)}</article>'


def body(poem: Printed) -> str:
    """A poem without its title, as HTML that is also valid XHTML."""
    text = escape(poem.text, quote=False)
    if poem.on_grid:
        # The type shrinks until the widest row fits a narrow window.
        ems = MONOSPACE_WIDTH * max(map(cell_len, poem.text.split("\n")))
        size = f"font-size:.85em;font-size:clamp(8px,(100vw - 2.5rem)/{ems or 1:.1f},.85em)"
        style = f"font-family:{MONOSPACE};{size};line-height:1.25;overflow-x:auto;margin:0"
        return f'<pre style="{style}">{text}</pre>'
    if "\n" not in text:
        return f'<p style="margin:0;white-space:pre-wrap">{text}</p>'
    return "".join(map(_stanza, poem.stanzas()))


def _stanza(stanza: Stanza) -> str:
    lines = "\n".join(map(_line, stanza.lines))
    style = f"margin:{stanza.blanks * _LEADING:g}em 0 0;page-break-inside:avoid"
    return "\n" * (stanza.blanks + bool(stanza.blanks)) + f'<p style="{style}">{lines}</p>'


def _line(line: str) -> str:
    """A line whose rest is indented if it wraps.

    Its leading spaces stay in the text, so that they can be copied. They make half of its indent, and padding
    the rest.
    """
    indent = TYPED_SPACE * indent_of(line)
    side = "right" if is_right_to_left(line) else "left"
    style = f"padding-{side}:{indent + HANG:g}em;text-indent:-{indent / 2 + HANG:g}em"
    return f'<span style="display:block;white-space:pre-wrap;{style}">{escape(line, quote=False)}</span>'
