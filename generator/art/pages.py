"""Poems on a page: plain text, Markdown, HTML or SVG."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

from verseloom.art.svg import svg
from verseloom.corpora.errors import InputError
from verseloom.corpora.source import Spec
from verseloom.poem import divider
from verseloom.printing import markdown
from verseloom.printing.html import article, document
from verseloom.printing.outputs import checked_kind
from verseloom.printing.printed import Printable, Printed, credit_lines, printed
from verseloom.storage.outputs import write_text

_STYLE = """\
:root { color-scheme: light dark; --paper: #fbf8f1; --ink: #26221c; --faint: #6f675a }
@media (prefers-color-scheme: dark) { :root { --paper: #1c1a17; --ink: #ebe5d8; --faint: #a39a89 } }
body { margin: 0; background: var(--paper); color: var(--ink) }
main { width: fit-content; max-width: min(46rem, 100% - 2.5rem); margin: 12vh auto }
main { font-size: clamp(1rem, 4vw, 1.25rem) }
article + article { margin-top: 3em }
footer { margin-top: 4em; max-width: 30rem; color: var(--faint); font: italic 0.85rem/1.5 Georgia, serif }
footer p { margin: 0; overflow-wrap: anywhere }
@media print { main { margin: 0 auto } article { break-inside: avoid } }"""


def page(poems: Iterable[Printable], kind: str, credits: bool = True) -> str:
    """A whole document of one of the `KINDS`. It needs no other file, and every poem's text stays text."""
    if kind not in _MAKERS:
        raise InputError(f"A page is one of {', '.join(KINDS)}, not {kind!r}.")
    poems = list(poems)
    return _MAKERS[kind](list(map(printed, poems)), credit_lines(poems) if credits else [])


def save_page(
    poems: Iterable[Printable], path: Spec, credits: bool = True, inputs: Sequence[Spec] = ()
) -> None:
    """Write the page that the suffix of `path` names, whole or not at all, and never over one of `inputs`."""
    kind = check_output(path, inputs)
    write_text(path, page(poems, kind, credits), inputs)


def check_output(path: Spec, inputs: Sequence[Spec], other_kinds: Sequence[str] = ()) -> str:
    """The kind of file that a path names. A path that cannot be used is refused now, before the search."""
    return checked_kind(path, [*KINDS, *other_kinds], inputs)


def _text(poems: Sequence[Printed], credits: Sequence[str]) -> str:
    texts = [f"{poem.title}\n\n{poem.text}" if poem.title else poem.text for poem in poems]
    parts = [(divider(text) if number else "") + text + "\n" for number, text in enumerate(texts)]
    return "".join(parts) + ("\n" + "\n".join(credits) + "\n" if credits else "")


def _markdown(poems: Sequence[Printed], credits: Sequence[str]) -> str:
    def blocks() -> Iterator[str]:
        for number, poem in enumerate(poems):
            if poem.title:
                yield markdown.heading(poem.title, 2)
            elif number and "\n" in poem.text:
                yield "* * *"
            yield from markdown.poem_blocks(poem)
        if credits:
            yield from ("---", markdown.stanza(credits))

    return "\n\n".join(blocks()) + "\n"


def _html(poems: Sequence[Printed], credits: Sequence[str]) -> str:
    footer = "".join(f"<p>{escape(line)}</p>" for line in credits)
    body = [*map(article, poems), *[f"<footer>{footer}</footer>"] * bool(credits)]
    return document(poems[0].name if poems else "Verseloom", _STYLE, body)


_MAKERS = {"txt": _text, "md": _markdown, "html": _html, "svg": svg}
KINDS = tuple(_MAKERS)
