"""The marks that are kept, what each does, and how it is spaced."""

from typing import Final

import regex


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
    """A sign, such as & or €."""
    EMOJI: Final = 8
    """Unlike a sign, it is not read aloud."""
    INVERTED: Final = 9
    """The ¿ or ¡ that opens a question or a cry."""


STOPS = frozenset(".!?…。！？؟।")
"""The marks that can end a sentence."""
DASH, ELLIPSIS, OPEN_QUOTE, CLOSE_QUOTE = "—…“”"
CLOSERS = {OPEN_QUOTE: CLOSE_QUOTE, "(": ")", "[": "]"}
INVERTED = {"¿": "?", "¡": "!"}
GLUE = "\0"
"""Added to a piece on each side on which it takes no space, as after the "3." of "3.5"."""

KINDS: dict[str, int] = {
    **dict.fromkeys(sorted(STOPS), Kind.STOP),
    **dict.fromkeys(",;:—-，、；：،؛", Kind.PAUSE),
    **dict.fromkeys(CLOSERS, Kind.OPEN),
    **dict.fromkeys(CLOSERS.values(), Kind.CLOSE),
    **dict.fromkeys("\"'’«»「」", Kind.QUOTE),
    **dict.fromkeys("&/%°+=$£€¥", Kind.SYMBOL),
    **dict.fromkeys(INVERTED, Kind.INVERTED),
}
"""The kind of each common mark. `kind_of_mark` knows all other signs too."""
SIGN = regex.compile(
    r"\p{Regional_Indicator}{2}|[[\p{S}\p{P}\p{Extended_Pictographic}]--\p{L}]"
    r"(?:[\p{M}\p{Emoji_Modifier}\U000e0020-\U000e007f]|\u200d\p{So}){0,30}",
    regex.V1,
)
"""One sign or emoji, which may be several characters."""
EMOJI = regex.compile(r"[[\p{Extended_Pictographic}\p{Regional_Indicator}]--[©®™]]|^[:;].", regex.V1)

SPELLINGS = {
    **dict.fromkeys("―‒⸺", DASH),
    # Languages disagree on which way these face, so only their place in the text counts.
    **dict.fromkeys("“”„‟＂″", '"'),
    **dict.fromkeys("『《〈", "「"),
    **dict.fromkeys("』》〉", "」"),
    **{"‚": "'", "‹": "«", "›": "»", "（": "(", "）": ")", "【": "[", "】": "]"},
    **{"．": "。", "｡": "。", "⋯": ELLIPSIS},
}
"""Other ways to type a mark."""

JOINS_LEFT = frozenset(".!?…。！？؟।,;:—，、；：،؛”)]/%°")
JOINS_RIGHT = frozenset("。！？—，、；：“([/$£€¥¿¡")


def kind_of_mark(text: str) -> int:
    """The kind of anything that is no word. A hyphen that has not been made a dash is a sign.

    >>> [kind_of_mark(mark) for mark in "?;-"] == [Kind.STOP, Kind.PAUSE, Kind.SYMBOL]
    True
    """
    if text != "-" and text in KINDS:
        return KINDS[text]
    return Kind.EMOJI if EMOJI.match(text.strip(GLUE)) else Kind.SYMBOL
