"""How wide a text will be in print, for SVG, which breaks no line by itself."""

import unicodedata
from functools import lru_cache

from rich.cells import cell_len

TIMES = "'Times New Roman','Liberation Serif',Tinos,Times,serif"
"""Nearly every system has one of these, and they share their widths."""
_LETTERS_BY_WIDTH = {
    0.19: "'|",
    0.25: " ,.",
    0.278: "/:;\\ijlt",
    0.333: "!()-I[]`fr‘’¡",
    0.389: 'Js"',
    0.444: "?acez“”¿",
    0.556: "FPS+<=>",
    0.611: "ELTZ",
    0.667: "BCRæ",
    0.722: "wœ",
    0.778: "&m%",
    0.889: "MÆŒ",
    0.944: "W@",
    1.0: "—…",
}
_WIDTHS = {letter: width for width, letters in _LETTERS_BY_WIDTH.items() for letter in letters}
_CAPITAL, _SMALL = 0.722, 0.5


def width_of(text: str) -> float:
    """In ems, in Times.

    >>> width_of("mill")
    1.612
    """
    return round(sum(map(_letter_width, text)), 3)


@lru_cache(1 << 14)
def _letter_width(letter: str) -> float:
    bare = unicodedata.normalize("NFD", letter)[0]
    return _WIDTHS.get(bare) or cell_len(letter) * (_CAPITAL if letter.isupper() else _SMALL)
