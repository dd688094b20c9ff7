"""Sets the page of an erasure in SVG: justified lines on a leaf of a book, with a marker run over them.

The reader's font is unknown, so each word is given its place and its width. The marker then fits in any font.
"""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby, pairwise
from math import inf, sqrt
from random import Random
from typing import NamedTuple

from verseloom.printing.passage import Block, Piece, Word, kept_text
from verseloom.printing.printed import HANG, TYPED_SPACE
from verseloom.printing.widths import TIMES, width_of

PAPER, INK, FADED, MARKER, FAINT = "#f8f3e6", "#1d1a16", "#cbc2ae", "#14120f", "#7a7162"
_EM = 20
"""In pixels. Every other length here is in ems."""
_LEADING, _SIDE, _TOP, _FOOT = 1.42, 4.0, 4.2, 5.4
_NARROWEST, _WIDEST, _TALLNESS = 21.0, 32.0, 1.55
_SPACE, _TIGHTEST, _LOOSEST = 0.27, 0.2, 1.2
_INDENT = 1.3
_STROKE, _ABOVE_BASELINE, _OVERRUN, _CLEARANCE = 1.2, 0.86, 0.22, 0.17
_CAPTION_SIZE = 0.65


class _Placed(NamedTuple):
    piece: Piece
    left: float
    right: float


def erased_page(blocks: Sequence[Block], style: str, caption: str) -> str:
    measure = _measure(blocks)
    rows: list[list[_Placed]] = []
    for block in blocks:
        rows += [[]] if block.follows_gap else []
        rows += _rows(block, measure)
    width, height = measure + 2 * _SIDE, _TOP + _LEADING * len(rows) + _FOOT
    texts, strokes, hand = [], [], Random(0)
    for number, row in enumerate(rows):
        baseline = _TOP + _LEADING * number + 1
        texts += [_text(placed, baseline, style) for placed in row]
        if style == "black":
            strokes += [_stroke(left, right, baseline, hand) for left, right in _erased_stretches(row)]
    if caption:
        size = min(_CAPTION_SIZE, measure / (width_of(caption) or 1))
        texts.append(
            f'<text x="{_px(width / 2)}" y="{_px(height - _FOOT / 2)}" font-size="{_px(size)}" '
            f'font-style="italic" text-anchor="middle" fill="{FAINT}">{escape(caption)}</text>'
        )
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{_px(width)}" height="{_px(height)}" '
            f'viewBox="0 0 {_px(width)} {_px(height)}" role="img">',
            f"<title>{escape(kept_text(blocks))}</title>",
            '<linearGradient id="verseloom-gutter"><stop stop-color="#5b4a2a" stop-opacity=".3"/>'
            '<stop offset=".025" stop-color="#5b4a2a" stop-opacity=".1"/>'
            '<stop offset=".1" stop-color="#5b4a2a" stop-opacity="0"/></linearGradient>',
            f'<rect width="100%" height="100%" fill="{PAPER}"/>',
            '<rect width="100%" height="100%" fill="url(#verseloom-gutter)"/>',
            f'<g font-family="{TIMES}" font-size="{_EM}" fill="{INK}" text-rendering="geometricPrecision">',
            *texts,
            f'</g>\n<g fill="{MARKER}">',
            *strokes,
            "</g>\n</svg>\n",
        ]
    )


def _measure(blocks: Sequence[Block]) -> float:
    """The width of the text: that of the longest line in verse, and in prose what suits a book's page."""
    lengths = [TYPED_SPACE * block.indent + _edges(block.words)[-1] for block in blocks]
    is_verse = any(block.kind == "verse" for block in blocks)
    wanted = max(lengths) if is_verse else sqrt(sum(lengths) * _LEADING / _TALLNESS)
    return min(max(wanted, _NARROWEST), _WIDEST)


def _edges(words: Sequence[Word]) -> list[float]:
    """0, and then where each word would end if all were set on one line."""
    edges = [0.0]
    for word in words:
        edges.append(edges[-1] + _SPACE * word.follows_space + _width(word))
    return edges


def _width(word: Word) -> float:
    return sum(width_of(piece.text) for piece in word.pieces)


def _rows(block: Block, measure: float) -> Iterator[list[_Placed]]:
    """Yield each row of a block, with its pieces in their places.

    Prose is justified and headings are centred.
    """
    first = TYPED_SPACE * block.indent + _INDENT * (block.kind == "prose" and not block.follows_gap)
    later = first + HANG if block.kind == "verse" else 0
    is_mirrored = block.is_right_to_left
    for start, stop in pairwise(_breaks(block, measure - first, measure - later)):
        words, left = block.words[start:stop], later if start else first
        spaces = sum(word.follows_space for word in words[1:])
        ink, space = sum(map(_width, words)), _SPACE
        room = measure - left - ink
        if spaces and (room < spaces * _SPACE or (block.kind == "prose" and stop < len(block.words))):
            space = min(room / spaces, _LOOSEST)
        if block.kind == "heading":
            left = max(room - spaces * space, 0) / 2
        # A word that is longer than a line is squeezed into one.
        scale, row = min((measure - left) / (ink or 1), 1), list[_Placed]()
        for word in words:
            left += space * (word.follows_space and bool(row))
            for piece in word.pieces:
                row.append(_Placed(piece, left, left := left + scale * width_of(piece.text)))
        if is_mirrored:
            row = [_Placed(piece, measure - right, measure - left) for piece, left, right in row[::-1]]
        yield row


def _breaks(block: Block, first: float, later: float) -> list[int]:
    """The index of the word that opens each row, and then the number of words.

    The breaks make the spaces as even as can be over the whole block, by dynamic programming.
    """
    words, edges = block.words, _edges(block.words)
    give = _SPACE - _TIGHTEST if block.kind == "prose" else 0
    best = [(0.0, 0)]
    for stop in range(1, len(words) + 1):
        best.append((inf, 0))
        spaces = 0
        for start in range(stop - 1, -1, -1):
            length = edges[stop] - edges[start] - _SPACE * words[start].follows_space
            room = (later if start else first) - length
            if room < -give * spaces and start < stop - 1:
                break
            cost = 0 if stop == len(words) and room > 0 else (room / (spaces or 1)) ** 2
            best[stop] = min(best[stop], (best[start][0] + cost, start))
            spaces += words[start].follows_space
    breaks = [len(words)]
    while breaks[-1]:
        breaks.append(best[breaks[-1]][1])
    return breaks[::-1]


def _erased_stretches(row: Sequence[_Placed]) -> Iterator[tuple[float, float]]:
    """Yield the left and right end of each stroke.

    It runs past a row's ends, and stops short of a kept word.
    """
    runs = [list(run) for _, run in groupby(row, lambda placed: placed.piece.is_kept)]
    for number, run in enumerate(runs):
        if not run[0].piece.is_kept:
            left, right = run[0].left - _OVERRUN, run[-1].right + _OVERRUN
            if number:
                left = min(runs[number - 1][-1].right + _CLEARANCE, run[0].left + 0.03)
            if number + 1 < len(runs):
                right = max(runs[number + 1][0].left - _CLEARANCE, run[-1].right - 0.03)
            yield left, right


def _text(placed: _Placed, baseline: float, style: str) -> str:
    paint = ' class="kept"' if placed.piece.is_kept else f' fill="{FADED}"' * (style == "fade")
    return (
        f'<text x="{_px(_SIDE + placed.left)}" y="{_px(baseline)}" '
        f'textLength="{_px(placed.right - placed.left)}" lengthAdjust="spacingAndGlyphs"{paint}>'
        f"{escape(placed.piece.text, quote=False)}</text>"
    )


def _stroke(left: float, right: float, baseline: float, hand: Random) -> str:
    """One stroke of the marker, a little uneven and faintly transparent, as if made by hand."""
    top = baseline - _ABOVE_BASELINE + hand.uniform(-0.03, 0.03)
    centre = f"{_px(_SIDE + (left + right) / 2)} {_px(baseline)}"
    return (
        f'<rect x="{_px(_SIDE + left)}" y="{_px(top)}" width="{_px(right - left)}" '
        f'height="{_px(_STROKE + hand.uniform(-0.04, 0.04))}" rx="{_px(hand.uniform(0.1, 0.2))}" '
        f'transform="rotate({hand.uniform(-0.17, 0.17):.2f} {centre})" '
        f'fill-opacity="{hand.uniform(0.9, 0.95):.2f}"/>'
    )


def _px(ems: float) -> str:
    return f"{ems * _EM:.1f}"
