"""Numerals as words."""

import re

_UNITS = """
    zero one two three four five six seven eight nine ten
    eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen
"""
_SMALL = _UNITS.split()
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = ((10**9, "billion"), (10**6, "million"), (1000, "thousand"), (100, "hundred"))
_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}
_NUMERAL = re.compile(r"([0-9]+)(st|nd|rd|th|'?s)?")


def numeral_words(word: str) -> list[str]:
    """How a numeral is read out; empty if the word is not one.

    >>> numeral_words("1984"), numeral_words("21st")
    (['nineteen', 'eighty', 'four'], ['twenty', 'first'])
    """
    found = _NUMERAL.fullmatch(word)
    if not found:
        return []
    digits, ending = found.groups()
    if len(digits) > 12 or (digits.startswith("0") and len(digits) > 1):
        words = [_SMALL[int(digit)] for digit in digits]
    elif _reads_as_year(int(digits)) and ending in (None, "s", "'s"):
        words = _year(int(digits))
    else:
        words = _cardinal(int(digits))
    if ending in ("s", "'s"):
        words[-1] += "'s"
    elif ending:
        words[-1] = _ORDINALS.get(words[-1]) or re.sub("y$", "ie", words[-1]) + "th"
    return words


def _reads_as_year(number: int) -> bool:
    return 1010 <= number < 2000 or 2010 <= number < 2100


def _year(number: int) -> list[str]:
    century, rest = divmod(number, 100)
    return _cardinal(century) + (["hundred"] if not rest else ["oh"] * (rest < 10) + _cardinal(rest))


def _cardinal(number: int) -> list[str]:
    if number < 20:
        return [_SMALL[number]]
    for size, name in _SCALES:
        if number >= size:
            count, rest = divmod(number, size)
            return [*_cardinal(count), name, *(_cardinal(rest) if rest else [])]
    tens, units = divmod(number, 10)
    return [_TENS[tens - 2], *([_SMALL[units]] if units else [])]
