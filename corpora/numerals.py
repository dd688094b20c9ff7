"""The value of a numeral."""

FIRST_YEAR = 1000
"""Numbers that count upwards from here or later are taken for years, and not for those of lines or items."""
HAN_DIGITS = "〇一二三四五六七八九十百"
_HAN = dict(zip(HAN_DIGITS, (*range(11), 100), strict=True))
_ROMAN = dict(zip("IVXLCDM", (1, 5, 10, 50, 100, 500, 1000), strict=True))


def value_of(numeral: str) -> int:
    """The number that Arabic, Roman or Han digits stand for.

    >>> value_of("14"), value_of("xiv"), value_of("十四")
    (14, 14, 14)
    """
    if numeral.isdecimal():
        return int(numeral)
    if numeral[0] in _HAN:
        total = digit = 0
        for value in map(_HAN.__getitem__, numeral):
            total, digit = (total + (digit or 1) * value, 0) if value >= 10 else (total, value)
        return total + digit
    values = [_ROMAN[letter] for letter in numeral.upper()]
    pairs = zip(values, [*values[1:], 0], strict=True)
    return sum(-value if value < following else value for value, following in pairs)
