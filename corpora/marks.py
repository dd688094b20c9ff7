"""The marks that are kept, what each does, and how it is spaced."""

from typing import Final


class Kind:
    """What a piece does. Plain numbers, because they fill arrays."""

    NONE: Final = 0
    WORD: Final = 1
    STOP: Final = 2
    PAUSE: Final = 3
    OPEN: Final = 4
    CLOSE: Final = 5
    QUOTE: Final = 6
    """A quote or apostrophe whose role is not yet known."""
    SYMBOL: Final = 7


STOPS = frozenset(".!?…。！？؟।")
"""The marks that can end a sentence."""
DASH, ELLIPSIS, OPEN_QUOTE, CLOSE_QUOTE = "—…“”"
CLOSERS = {OPEN_QUOTE: CLOSE_QUOTE, "(": ")", "[": "]", "<": ">"}
GLUE = "\0"
"""Ends a piece that takes no space after it, such as the "3." of "3.5"."""

KINDS: dict[str, int] = {
    **dict.fromkeys(sorted(STOPS), Kind.STOP),
    **dict.fromkeys(",;:—-，、；：،؛", Kind.PAUSE),
    **dict.fromkeys(CLOSERS, Kind.OPEN),
    **dict.fromkeys(CLOSERS.values(), Kind.CLOSE),
    **dict.fromkeys("\"'«»「」", Kind.QUOTE),
    **dict.fromkeys("&/%°+=$£€¥¿¡", Kind.SYMBOL),
}

SPELLINGS = {
    **dict.fromkeys("–―‒−⸺", DASH),
    # Languages disagree on which way these face, so only their place in the text counts.
    **dict.fromkeys("“”„‟＂″", '"'),
    **dict.fromkeys("『《〈", "「"),
    **dict.fromkeys("』》〉", "」"),
    **{"‚": "'", "‹": "«", "›": "»", "（": "(", "）": ")", "{": "(", "}": ")", "【": "[", "】": "]"},
    **{"．": "。", "｡": "。", "⋯": ELLIPSIS},
}
"""Other ways to type a mark."""

JOINS_LEFT = frozenset(".!?…。！？؟।,;:—，、；：،؛”)]>/%°")
JOINS_RIGHT = frozenset("。！？—，、；：“([</$£€¥¿¡")
