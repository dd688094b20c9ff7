"""Draws an erasure: the page, with all but the poem blacked out or faded."""

from collections.abc import Sequence
from itertools import groupby

from verseloom.corpora.atomic import replacing
from verseloom.corpora.errors import InputError
from verseloom.corpora.source import Spec
from verseloom.printing.erased_page import FADED, FAINT, INK, MARKER, erased_page
from verseloom.printing.html import document
from verseloom.printing.outputs import checked_kind
from verseloom.printing.passage import Block, Piece, blocks_of, kept_text
from verseloom.printing.printed import one_line
from verseloom.printing.typeset import typeset

KINDS = ("svg", "html", "pdf")
STYLES = ("black", "fade")
_MOST_WORDS_ON_A_PAGE = 1000
_STYLE_SHEET = """\
body { margin: 0; padding: 4vmin; background: #45403a }
svg { display: block; margin: auto; max-width: 100%; height: auto; box-shadow: 0 .4em 2em #0008 }
@media print { body { padding: 0; background: none } svg { box-shadow: none } }"""
Ranges = Sequence[tuple[int, int]]


def draw_erasure(
    page: str,
    kept: Ranges,
    path: Spec,
    style: str = "black",
    *,
    caption: str = "",
    inputs: Sequence[Spec] = (),
) -> None:
    """Write the SVG, HTML or PDF that the suffix of `path` names, but never over one of `inputs`.

    `kept` are the ranges of characters that stay, each as in `page[start:stop]`. `caption` goes at the foot.
    """
    kind = check_erasure_output(path, inputs)
    data = _MAKERS[kind](_blocks(page, kept, style), style, one_line(caption))
    with replacing(path) as file:
        file.write(data)


def erasure_svg(page: str, kept: Ranges, style: str = "black", *, caption: str = "") -> str:
    """The picture that `draw_erasure` writes. It may stand inside a web page."""
    return erased_page(_blocks(page, kept, style), style, one_line(caption))


def check_erasure_output(path: Spec, inputs: Sequence[Spec] = ()) -> str:
    """The kind of file that a path names. A path that cannot be used is refused now, before the search."""
    return checked_kind(path, KINDS, inputs)


def _blocks(page: str, kept: Ranges, style: str) -> list[Block]:
    if style not in STYLES:
        raise InputError(f'The style of an erasure is "black" or "fade", not {style!r}.')
    return blocks_of(page, kept)


def _svg(blocks: list[Block], style: str, caption: str) -> bytes:
    return erased_page(blocks, style, caption).encode()


def _html(blocks: list[Block], style: str, caption: str) -> bytes:
    return document(kept_text(blocks), _STYLE_SHEET, [erased_page(blocks, style, caption)]).encode()


def _pdf(blocks: list[Block], style: str, caption: str) -> bytes:
    content = {
        "title": kept_text(blocks),
        "caption": caption,
        "style": style,
        "colours": {"ink": INK, "faded": FADED, "marker": MARKER, "faint": FAINT},
        "is_verse": any(block.kind == "verse" for block in blocks),
        "may_fit": sum(len(block.words) for block in blocks) <= _MOST_WORDS_ON_A_PAGE,
        "blocks": [
            {
                **block._asdict(),
                "words": None,
                "runs": _runs(block),
                "is_right_to_left": block.is_right_to_left,
            }
            for block in blocks
        ],
    }
    return typeset("printing/erasure.typ", content)


def _runs(block: Block) -> list[Piece]:
    """A block's text, cut where the marker starts or stops. The spaces beside a kept word are kept too."""
    pieces: list[Piece] = []
    for word in block.words:
        if pieces and word.follows_space:
            pieces.append(Piece(" ", pieces[-1].is_kept or word.pieces[0].is_kept))
        pieces += word.pieces
    return [
        Piece("".join(piece.text for piece in run), is_kept)
        for is_kept, run in groupby(pieces, lambda piece: piece.is_kept)
    ]


_MAKERS = {"svg": _svg, "html": _html, "pdf": _pdf}
