"""CMUdict, with its faults mended as each word is looked up."""

import re
from collections.abc import Collection
from functools import cache
from importlib import resources

from verseloom.constraints.sound.phones import restress, stress_of
from verseloom.corpora import cmu

_MENDED_FROM = {"IH": "IY", "UH": "UW", "AE": "EH", "AA": "AO", "AO": "AA"}
"""The vowel that `_mend` may have turned into each of these."""
_LETTER_NAMES = "EY BIY SIY DIY IY EHF JHIY EYCH AY JHEY KEY EHL EHM EHN OW PIY KYUW AAR EHS TIY YUW VIY"
_NAME_OF = dict(zip("abcdefghijklmnopqrstuv", _LETTER_NAMES.split(), strict=True))
_BROAD_A = re.compile("a[uw]|ough|alk|alt|all(?![aeiouy])|all(?:ing|ed|er|est|en)$")
_MAY_BE_BROAD = re.compile("a[uw]|ough|oa|al(?!lo)|wa")
_SHORT_O = re.compile(r"AO(?=[12] (?!R|L)[A-Z]+\b|[12] L V)")
_STRESSED_ENDING = re.compile(r"IY2(?= Z$| D$|$)")
_VOWEL_BEFORE_R = re.compile(r"(IY|UW)(?=[12] R(?:(?: [A-Z]+)*| IH0 NG| IY0(?: D)?| ER0)$)")
_CLIPPED = re.compile(r"(?<=[NS]) [TD]$|(?<=1 N) T(?= [A-Z]{2}0)")
_VOICED_AFTER_VOICELESS = re.compile(r"(?<= [PTKF] )[ZD]$")


@cache
def _mends() -> dict[str, list[str]]:
    text = resources.files(__package__).joinpath("mends.txt").read_text("utf-8")
    rows = (line.split(None, 1) for line in text.splitlines() if line and not line.startswith("#"))
    return {word: entries.split(", ") for word, entries in rows}


def headwords(endings: tuple[str, ...] = ("",), vowels: Collection[str] = ()) -> list[str]:
    """The words that `lookup` knows.

    It may leave out those with no entry that ends in one of `endings` and holds one of `vowels`.
    """
    endings += tuple(_MENDED_FROM.get(phone[:2], phone[:2]) + phone[2:] for phone in endings)
    lines = [line for line in cmu.lines() if line.endswith(endings) or "#" in line]
    if vowels:
        written = "|".join({*vowels, *(_MENDED_FROM.get(vowel, vowel) for vowel in vowels)})
        lines = list(filter(re.compile(written).search, lines))
    return [*(line.partition(" ")[0] for line in lines), *_mends()]


def lookup(word: str) -> list[str]:
    """The entries for a word, the everyday one first. The list is empty for an unknown word.

    >>> lookup("marry")
    ['M AE1 R IY0']
    """
    if mended := _mends().get(word):
        return mended
    if len(entries := cmu.entries(word)) > 1:
        mended = [_mend(word, entry) for entry in _trusted_variants(word, entries)]
        return list(dict.fromkeys(filter(None, mended)))
    return [entry] if entries and (entry := _mend(word, entries[0])) else []


def _trusted_variants(word: str, entries: list[str]) -> list[str]:
    """Leave out the variants that would make false rhymes or false meter."""
    spelt_out = "".join([_NAME_OF.get(letter, "?") for letter in word]) if 1 < len(word) < 5 else ""
    if re.sub("[ 012]", "", entries[0]) == spelt_out:  # "TV" is not read out as "television".
        return entries[:1]
    clipped = {_CLIPPED.sub("", entry) for entry in entries if _CLIPPED.search(entry)}
    weak_opening = entries[0].startswith(("IH0", "AH0"))
    trusted = [
        entry
        for entry in entries
        if "1" in entry  # not a mumbled form: "good" as "gid"
        and (entry not in clipped or entry == entries[0])  # not "don't" as "doan", nor "twenty" as "twenny"
        and "#" not in entry  # not marked as a name or as foreign
        and not (spelt_out and re.sub("[ 012]", "", entry) == spelt_out)  # not "us" as "U.S."
        and not (weak_opening and entry.startswith(("IY1", "EY1")))  # not "effect" as "EE-fect"
    ]
    return trusted or entries[:1]


def _mend(word: str, entry: str) -> str:
    """The entry put right, or "" if it has no vowel."""
    if "#" in entry:
        entry = entry.partition("#")[0].rstrip()
    if entry.count("1") != 1:
        entry = _one_main_stress(entry)
    if "IY2" in entry and "ee" not in word[-3:]:  # "liberty" ends as weakly as "memory".
        entry = _STRESSED_ENDING.sub("IY0", entry)
    if entry.endswith(("Z", "D")):  # "popes" as "hopes"
        entry = _VOICED_AFTER_VOICELESS.sub(lambda last: "S" if last[0] == "Z" else "T", entry)
    elif word[-2:] in ("ds", "ls", "ns", "rs") and entry.endswith((" D S", " L S", " N S", " ER0 S")):
        entry = entry[:-1] + "Z"  # "treasons" as "reasons"
    if " R" in entry:
        entry = entry.replace("ER1 R", "ER1")  # "sirs" as "hers"
        entry = _VOWEL_BEFORE_R.sub(lambda vowel: vowel[1][0] + "H", entry)  # "here" as "near"
        if "arr" in word:
            entry = entry.replace("EH1 R", "AE1 R")  # "marry" as "carry"
    return _cot_or_caught(word, entry)


def _cot_or_caught(word: str, entry: str) -> str:
    """CMUdict mixes accents that tell "cot" from "caught" with those that do not, so the spelling decides."""
    if "AO" in entry:
        return entry if _MAY_BE_BROAD.search(word) else _SHORT_O.sub("AA", entry)
    if "AA1" in entry and "AA1 R" not in entry and _BROAD_A.search(word):
        return entry.replace("AA1", "AO1")
    return entry


def _one_main_stress(entry: str) -> str:
    """The entry with only one main stress, or "" if it has no vowel."""
    stress = stress_of(entry)
    if not stress:
        return ""
    if "1" not in stress:
        return entry.replace("2" if "2" in stress else "0", "1", 1)
    if stress == "11":  # "fifteen" and "outside" do lean either way.
        return entry
    before, _, after = stress.rpartition("1")
    lesser = before.replace("1", "2")
    if lesser == "2":  # "duration"
        lesser = "0"
    return restress(entry, lesser + "1" + after)
