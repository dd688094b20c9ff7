"""The syllables that verse drops and adds."""

import re

from verseloom.constraints.sound.phones import restress, stress_of
from verseloom.constraints.sound.shapes import SLIGHT

_CONSONANT = r"\b[A-Z]+\b"
_WEAK = r"[A-Z]{2}0"

_Rules = tuple[tuple[re.Pattern[str], str], ...]


def _compile(*rules: tuple[str, str]) -> _Rules:
    return tuple((re.compile(pattern), replacement) for pattern, replacement in rules)


# Any reader makes these changes unasked when the meter calls for them.
_EASY = _compile(
    (r"(A[WY][12]) ER0", r"\1 R"),  # flow'r
    (r"(A[WY][12]) R((?: [DZ])?)$", r"\1 ER0\2"),  # fi-er
    (rf"([12](?: {_CONSONANT})+) ER0 (?={_WEAK})", r"\1 R "),  # glimm'ring
    (rf"([12](?: {_CONSONANT})+) [AI]H0 (?=[LN] (?:IH0 NG|ER0))", r"\1 "),  # op'ning, trav'ller
    (rf"([12](?: {_CONSONANT})*(?: ER0)?) IY0 (?={_WEAK})", r"\1 Y "),  # radiant
    (rf"([12](?: {_CONSONANT})+) (?:UW0|OW0|AH0 W) (?={_WEAK})", r"\1 W "),  # virtuous, shadowy
    (r"(^IY1|(?:HH|S|L) EH1|(?:G|D R) IH1) V [AI]H0 N\b", r"\1 V N"),  # heav'n, giv'n
    (rf"(AY1) AH0 (?=[LM] {_WEAK})", r"\1 "),  # vi'let, di'mond
)
# One quick test that spares most words all of the above.
_MAY_CHANGE = re.compile(r"[WY][12] (?:E?R|AH0)|0 (?:[LNW] )?[A-Z]{2}0|V [AI]H0 N")

# Older verse takes these too.
_STRAINED = _compile(
    (r"([A-Z]{2}[12]) ER0", r"\1 R"),  # low'r
    (r"([A-Z]{2}[12]) (?:AH0|IH0|EH0)\b", r"\1"),  # being, ruin, cruel
    (rf"([12](?: {_CONSONANT})+) (?:AH0|IH0|ER0) (?=(?:{_CONSONANT} ){{1,2}}{_WEAK})", r"\1 "),  # inn'cent
    (rf"(1(?: {_CONSONANT})+) ER0 (?=[A-Z]{{2}}2)", r"\1 R "),  # temp'rate
    (r"(1 (?:V|Z|L|K|DH)) [AI]H0 (?=[NL]\b)", r"\1 "),  # ris'n, ev'l
    (r"(1 (?:V|DH)) ER0", r"\1 R"),  # ne'er, whe'r
    (r"^(M EH1 N) IY0$", r"\1 Y"),  # many a
    (r"(P IH1 R) [AI]H0 T", r"\1 T"),  # spir't
    (rf"(0(?: {_CONSONANT})*) IY0 (?={_WEAK})", r"\1 Y "),
    (r"(SH|ZH|CH|JH) (AH0 (?:N|S|N S|N T)(?: Z)?)$", r"\1 IY0 \2"),  # na-ti-on
    (rf"(1(?: {_CONSONANT})+) Y (?=AH0|ER0)", r"\1 IY0 "),  # mil-li-on
    (rf"(1(?: {_CONSONANT})* [PBTDKGFV]) ([RLN]) (?={_WEAK})", r"\1 AH0 \2 "),  # wond-e-rous, ev-e-ry
    (r"([AO]Y1) L(?=$| [DZ]$)", r"\1 AH0 L"),  # chi-eld
)
# Two full vowels may trade their stress: "aspéct", "únthrift".
_SHIFTS = {"10": "01", "12": "21", "01": "10", "21": "12"}
_REDUCED = re.compile("(?:AH|IH|ER|IY|OW|UW)0|OW2$")
_VERB_ENDING = re.compile(r" [AI]H0 (S T|TH)$")
_SILENT_ED = re.compile(r"(?<!0) [TD]$|(?<=ER0) D$|(?<=[YW]0) D$")


def easy_changes(entry: str) -> list[str]:
    """The entry with a syllable more or fewer, as any reader of verse would say it.

    >>> easy_changes("F L AW1 ER0")
    ['F L AW1 R']
    """
    return _apply(_EASY, entry) if _MAY_CHANGE.search(entry) else []


def strained_changes(word: str, entry: str) -> list[str]:
    """The further changes that older verse may ask for.

    >>> strained_changes("walked", "W AO1 K T")
    ['W AO1 K IH0 D']
    """
    changed = _apply(_STRAINED, entry)
    if word.endswith("ed") and not word.endswith("eed") and _SILENT_ED.search(entry):
        changed.append(entry[:-1] + "IH0 D")
    if word.endswith(("est", "eth")) and _VERB_ENDING.search(entry):
        changed.append(_VERB_ENDING.sub(r" \1", entry))
    if stress_of(entry) in _SHIFTS and (
        word in SLIGHT or word.startswith(("un", "mis")) or not _REDUCED.search(entry)
    ):
        changed.append(restress(entry, _SHIFTS[stress_of(entry)]))
    return changed


def _apply(rules: _Rules, entry: str) -> list[str]:
    return [pattern.sub(replacement, entry, 1) for pattern, replacement in rules if pattern.search(entry)]
