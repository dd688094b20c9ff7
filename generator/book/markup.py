"""The parts of a book as XHTML, which the web page and the EPUB share."""

from collections.abc import Callable, Iterator
from html import escape
from importlib import resources

from verseloom.book.pages import CONTENTS, SOURCES, UNTITLED, Page, Pages, Section
from verseloom.book.text import Front
from verseloom.printing import html
from verseloom.printing.printed import SERIF, is_right_to_left

SOURCES_ANCHOR = "sources"
_ON_SCREEN = """\
:root { color-scheme: light dark; --paper: #fbf8f1; --ink: #26221c }
@media screen and (prefers-color-scheme: dark) { :root { --paper: #1c1a17; --ink: #ebe5d8 } }
body { margin: 0; background: var(--paper); color: var(--ink); font-size: clamp(1rem, 4vw, 1.2rem) }
main { max-width: 32em; margin: 0 auto; padding: 0 1.25rem 20vh }
main > * { margin-top: 6em }
@media print { main > * + * { break-before: page; margin-top: 0 } }"""


def web_page(pages: Pages) -> bytes:
    body = [title_page(pages.front), f"<nav>{contents(pages, '#{}'.format)}</nav>"]
    body += [markup for _, _, markup in parts(pages)]
    sheet = f"{style_sheet()}body {{ font-family: {SERIF} }}\n{_ON_SCREEN}"
    return html.document(pages.front.title, sheet, body, pages.front.language).encode()


def style_sheet() -> str:
    return resources.files("verseloom.book").joinpath("book.css").read_text("utf-8")


def title_page(front: Front) -> str:
    lines = [("subtitle", front.subtitle), ("author", front.author)]
    below = "".join(f'<p class="{kind}">{escape(line)}</p>' for kind, line in lines if line)
    return (
        f'<header class="title-page"{_direction(front.title)}><h1>{escape(front.title)}</h1>{below}</header>'
    )


def contents(pages: Pages, address: Callable[[str], str]) -> str:
    def item(anchor: str, name: str, inner: str = "") -> str:
        kind = ' class="section"' * bool(inner)
        return f'<li{kind}><a href="{address(anchor)}">{escape(name)}</a>{inner}</li>\n'

    items = []
    for section in pages.sections:
        own = "".join(item(page.anchor, page.poem.name) for page in section.pages)
        items.append(item(section.anchor, section.name, f"<ol>\n{own}</ol>") if section.name else own)
    return f"<h2>{CONTENTS}</h2>\n<ol>\n{''.join(items)}{item(SOURCES_ANCHOR, SOURCES)}</ol>"


def parts(pages: Pages) -> Iterator[tuple[str, str, str]]:
    """The anchor, name and markup of all that follows the contents."""
    for section in pages.sections:
        if section.name:
            yield section.anchor, section.name, _section(section)
        yield from (
            (page.anchor, page.poem.name, _poem(page, 3 if section.name else 2)) for page in section.pages
        )
    notes = "\n".join(f"<p>{escape(note)}</p>" for note in pages.sources)
    yield (
        SOURCES_ANCHOR,
        SOURCES,
        f'<section id="{SOURCES_ANCHOR}" class="sources"><h2>{SOURCES}</h2>\n{notes}</section>',
    )


def _section(section: Section) -> str:
    return f'<h2 id="{section.anchor}" class="section"{_direction(section.name)}>{escape(section.name)}</h2>'


def _poem(page: Page, level: int) -> str:
    heading = f"<h{level}>{escape(page.poem.title or UNTITLED)}</h{level}>"
    paragraphs = "\n".join(f"<p>{escape(each, quote=False)}</p>" for each in page.paragraphs)
    kind, body = ("prose", paragraphs) if page.is_prose else ("verse", html.body(page.poem))
    return (
        f'<article id="{page.anchor}" class="{kind}"{_direction(page.poem.text)}>{heading}\n{body}</article>'
    )


def _direction(text: str) -> str:
    return ' dir="rtl"' * is_right_to_left(text)
