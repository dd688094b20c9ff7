"""How a corpus sets its marks: « ainsi ! », „so“ or “so!”. A mark is one token however it is printed."""

import re
from collections import Counter
from collections.abc import Sequence

from verseloom.corpora.marks import CLOSE_QUOTE, DASH, OPEN_QUOTE

Habits = Counter[tuple[str, str]]
"""How often each mark was seen printed in each way. A key is the mark and the way."""

_SAMPLE = 100_000  # Characters.
_PAD = "[ \xa0\u202f]"
_STOP_OR_PAUSE = re.compile(rf"([!?;:,])(?![^\s»])(?:(?<=\S({_PAD}).)|(?<=\S.))")
_DASH = re.compile(rf"(—|–|-(?:-|(?<= -) ))(?:(?<=\S({_PAD})[—–])(?= \S))?")
_OPENER = re.compile(rf"[\"'“‘„«»「『](?:(?<=[「『])|(?<!\S.)(?:(?<=«){_PAD})?(?=[\w¿¡]))")
_CLOSERS = {"«": "»", "»": "«", "„": "“", "「": "」", "『": "』"}


def habits_of(lines: Sequence[str], size: int) -> Habits:
    """How a text of `size` characters prints its marks, estimated from a sample of its lines."""
    step = size // _SAMPLE + 1
    text = "\n".join(lines[::step])[: 2 * _SAMPLE]
    seen = [(mark, pad + mark) for mark, pad in _STOP_OR_PAUSE.findall(text)]
    seen += [(DASH, f"{pad}{dash} " if pad else DASH) for dash, pad in _DASH.findall(text)]
    seen += [(OPEN_QUOTE, found if found[0] in _CLOSERS else OPEN_QUOTE) for found in _OPENER.findall(text)]
    habits = Counter(seen)
    habits["„", "”"], habits["„", "“"] = text.count("”"), text.count("“")
    return Counter({way: count * step for way, count in habits.items()})


def printed_forms(habits: Habits) -> dict[str, str]:
    """The commonest way to print each mark, for those that are not printed as they are spelt.

    >>> printed_forms(habits_of(["Il dit « non ! »"], 16))
    {'!': ' !', '“': '« ', '”': ' »'}
    """
    usual = {mark: way for (mark, way), _ in sorted(habits.items(), key=lambda habit: habit[::-1])}
    low_closer = usual.pop("„", "“")
    if usual.get(",", ",") != ",":  # No language spaces a comma so: a tokenizer has spaced every mark.
        return {}
    if (opener := usual.get(OPEN_QUOTE, OPEN_QUOTE)) != OPEN_QUOTE:
        usual[CLOSE_QUOTE] = low_closer if opener == "„" else opener[1:] + _CLOSERS[opener[0]]
    return {mark: way for mark, way in usual.items() if way != mark}
