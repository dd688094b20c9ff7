"""Numbers, signs and initials, as the words that a reader says for them."""

import re
import unicodedata
from functools import cache
from typing import TYPE_CHECKING

from verseloom.corpora.numerals import value_of

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

LETTER_A = "a."
"""The dictionary's key for the letter, as against the article."""
_CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro", "¥": "yen", "₹": "rupee"}
_UNITS = {"¢": "cent", "°": "degree"}
_SIGNS = {"&": "and", "%": "percent", "+": "plus", "=": "equals", "×": "times", "@": "at", "#": "hashtag"}
_IN_LINKS = {".": "dot", "/": "slash"}
_SCALES = {"k": "thousand", "m": "million", "bn": "billion"}
_LONGEST_NUMBER = 15
"""In digits. A longer one is read digit by digit."""
_MONEY = f"[{''.join(_CURRENCIES)}]"
_PART = re.compile(
    r"(?P<hour>[0-9]{1,2}):(?P<minute>[0-5][0-9])(?![0-9])"
    r"|(?<![0-9/])(?P<above>[1-9])[/⁄](?P<below>[2-9]|10|16)(?![0-9/])"
    r"|(?P<prefix>\A[-−#])?"
    rf"(?P<before>{_MONEY})?(?P<whole>[0-9]{{1,3}}(?:,[0-9]{{3}})+(?![0-9])|[0-9]+|(?<!\w)(?=\.[0-9]))"
    r"(?:\.(?P<decimals>[0-9]+))?"
    rf"(?:(?P<ending>st|nd|rd|th|'?s|(?(before)(?:k|m|bn)|k))(?![a-z])|(?P<after>{_MONEY}|[¢°]))?"
    r"|(?P<letters>[^\W\d_](?:[^\W\d_]|['\u0300-\u036f])*)|."
)
_FRACTION = re.compile("[¼-¾⅐-⅞]")
_ROMAN = re.compile(r"(?=.*[ivx])m{0,3}(?:c[md]|d?c{0,3})(?:x[cl]|l?x{0,3})(?:i[xv]|v?i{0,3})")
_LAST_MONARCH = 23
_NOISE = re.compile(r"h*m+h*m*(?:ph)?|s+h+|ll|p+s+s+t|[bg]r+r|zz+|tsk|pf+t")


def said_aloud(word: str) -> list[str]:
    """The words and letters that a folded word with digits, signs or hyphens is read as.

    >>> said_aloud("1984"), said_aloud("$3.50")
    (['nineteen', 'eighty', 'four'], ['three', 'dollars', 'fifty'])
    """
    word = _FRACTION.sub(lambda part: "&" * bool(part.start()) + unicodedata.normalize("NFKC", part[0]), word)
    signs = _SIGNS | _IN_LINKS if re.search(r"://|^www\.|.@", word) else _SIGNS
    said: list[str] = []
    for part in _PART.finditer(word):
        if part["letters"]:
            is_letter = part[0] == "a" and "-" not in word  # As in "A4", but not "a-hunting".
            said.append(LETTER_A if is_letter else part[0])
        elif part["hour"]:
            said += _time(int(part["hour"]), part["minute"], is_whole=part.end() == len(word))
        elif part["above"]:
            said += _fraction(int(part["above"]), int(part["below"]))
        elif part["whole"] is not None:
            said += _amount(part)
        elif sign := signs.get(part[0]) or _plural(_CURRENCIES.get(part[0]) or _UNITS.get(part[0], "")):
            said.append(sign)
    return said


def roman_numeral(word: str) -> list[list[str]]:
    """The ways to read a Roman numeral, or none if the word is not one. A king's is an ordinal.

    >>> roman_numeral("ii")
    [['two'], ['the', 'second']]
    """
    if len(word) < 2 or not _ROMAN.fullmatch(word):
        return []
    number = value_of(word)
    ways = [_spelt(number, "YEAR" if _is_year(number) else "CARDINAL")]
    return [*ways, ["the", *_spelt(number, "ORDINAL")]] if number <= _LAST_MONARCH else ways


def is_initials(word: str) -> bool:
    """Must the word be read letter by letter? It must if it has no vowel, and is no mere noise.

    >>> is_initials("nhs"), is_initials("hmm")
    (True, False)
    """
    return bool(re.fullmatch("[b-df-hj-np-tv-xz]{2,5}", word)) and not _NOISE.fullmatch(word)


def _amount(part: re.Match[str]) -> list[str]:
    """The words for a number that `_PART` has matched, with its sign, unit and ending."""
    whole, decimals, ending = part["whole"], part["decimals"] or "", part["ending"]
    sign = part["before"] or part["after"]
    unit = _CURRENCIES.get(sign) or _UNITS.get(sign, "")
    is_bare = not (unit or decimals or part["prefix"] or part.string[part.end() :].startswith("%"))
    if ending in ("st", "nd", "rd", "th"):
        said = _whole(whole, "ORDINAL")
    elif is_bare and len(whole) == 4 and _is_year(int(whole)):
        said = _whole(whole, "YEAR")
    else:
        said = _whole(whole)
    pence = decimals if sign in _CURRENCIES and len(decimals) == 2 and not ending else ""
    if decimals and not pence:
        said += ["point", *_digits(decimals)]
    if ending in _SCALES:
        said.append(_SCALES[ending] if unit else ending)
    elif ending in ("s", "'s"):
        said[-1] += "'s"
    if unit:
        said.append(unit if said == ["one"] else _plural(unit))
    if pence.strip("0"):
        said += _spelt(int(pence))
    return {None: [], "#": ["number"]}.get(part["prefix"], ["minus"]) + said


def _whole(written: str, purpose: str = "CARDINAL") -> list[str]:
    digits = written.replace(",", "")
    if not digits or len(digits) > _LONGEST_NUMBER or (digits.startswith("0") and len(digits) > 1):
        return _digits(digits)
    return _spelt(int(digits), purpose)


def _digits(digits: str) -> list[str]:
    return [_spelt(int(digit))[0] for digit in digits]


def _time(hour: int, minute: str, *, is_whole: bool) -> list[str]:
    if minute == "00":
        return _spelt(hour) + ["o'clock"] * is_whole
    return _spelt(hour) + ["oh"] * minute.startswith("0") + _spelt(int(minute))


def _fraction(above: int, below: int) -> list[str]:
    name = {2: "half", 4: "quarter"}.get(below) or _spelt(below, "ORDINAL")[0]
    return [*_spelt(above), name if above == 1 else _plural(name)]


def _plural(noun: str) -> str:
    return {"": "", "yen": "yen", "half": "halves"}.get(noun, noun + "s")


def _is_year(number: int) -> bool:
    return 1010 <= number < 2100


def _spelt(number: int, purpose: str = "CARDINAL") -> list[str]:
    from unicode_rbnf import FormatPurpose

    return re.findall("[a-z]+", _english().format_number(number, FormatPurpose[purpose]).text)


@cache
def _english() -> "RbnfEngine":
    from unicode_rbnf import RbnfEngine  # Most verse has no numerals.

    return RbnfEngine.for_language("en")
