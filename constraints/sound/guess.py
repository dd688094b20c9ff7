"""A guess at a word with no entry and no safe stem: by old spelling, by its parts, then by its letters."""

import re
from collections.abc import Iterator, Sequence

from verseloom.constraints.sound.aloud import LETTER_A
from verseloom.constraints.sound.letters import sound_out
from verseloom.constraints.sound.phones import Lookup, stress_of
from verseloom.constraints.sound.stems import derive, stem_spellings, unaccented

_OLD_HABITS = (
    (r"(?<=[aeioulr])u(?=[aeiouy])", "v"),  # loue
    (r"^v(?=[^aeiouy])", "u"),  # vnto
    (r"^i(?=[aeou])", "j"),  # ioy
    (r"ie$", "y"),  # beautie
    (r"y(?=[^aeiou])", "i"),  # tyme
    (r"(?<=[^aeiou])\B(.)\1e(?=s?$)|([^aeiou])\2e(?=s?$)", r"\1\2"),
    (r"([^aeiou]{2}|[aeiou]{2}[^aeiou]|[aeiou][wy]|[aeiou].+[aeiou][lmnrt])e(?=s?$)", r"\1"),  # selfe, faire
    (r"(?<=...)([lrtnd])\1$", r"\1"),  # faithfull
    (r"(?<=[aeiou])([ls])$", r"\1\1"),  # wil
    (r"(?<=...i)ck(?=s?$)", "c"),  # musick
    (r"(?<=[^aeiouy'])[td]$", "ed"),  # kist
    (r"(?<=[aeiou]s)t$", "sed"),
    (r"(?<=[^aeiou])de$", "ed"),
    (r"aun", "an"),  # daunce
    (r"ee", "ea"),  # neere
    (r"ee", "ie"),  # beleeve
    (r"e([^aeiou])e$", r"ea\1"),
    (r"o([^aeiou])e$", r"oa\1"),  # cole
    (r"ow(?=[^aeiou])", "ou"),  # sownd
    (r"^in", "en"),  # intire
    (r"^en", "in"),
)
_RESPELLINGS = [(re.compile(pattern), modern) for pattern, modern in _OLD_HABITS]

# None of these moves the stress of its stem.
_SUFFIXES = {
    "ness": "N AH0 S",
    "less": "L AH0 S",
    "ment": "M AH0 N T",
    "ship": "SH IH2 P",
    "hood": "HH UH2 D",
    "like": "L AY2 K",
    "some": "S AH0 M",
    "ward": "W ER0 D",
    "wise": "W AY2 Z",
    "able": "AH0 B AH0 L",
    "ably": "AH0 B L IY0",
    "ance": "AH0 N S",
    "edly": "IH0 D L IY0",
    "ling": "L IH0 NG",
    "ful": "F AH0 L",
    "dom": "D AH0 M",
    "ish": "IH0 SH",
    "ous": "AH0 S",
    "ism": "IH2 Z AH0 M",
    "ist": "IH0 S T",
    "ize": "AY2 Z",
    "ise": "AY2 Z",
    "age": "IH0 JH",
    "ess": "AH0 S",
    "let": "L AH0 T",
    "ly": "L IY0",
    "ry": "R IY0",
    "er": "ER0",
    "en": "AH0 N",
    "in": "IH0 N",
    "st": "S T",
    "y": "IY0",
}
_PREFIXES = {
    "under": "AH2 N D ER0",
    "inter": "IH2 N T ER0",
    "over": "OW2 V ER0",
    "fore": "F AO2 R",
    "dis": "D IH0 S",
    "mis": "M IH0 S",
    "non": "N AA2 N",
    "out": "AW2 T",
    "pre": "P R IY0",
    "un": "AH0 N",
    "up": "AH2 P",
    "re": "R IY0",
    "be": "B IH0",
    "de": "D IH0",
    "en": "EH0 N",
    "em": "EH0 M",
    "in": "IH0 N",
    "im": "IH0 M",
    "a": "AH0",
}
_ONSET = r"(?:s?[cpt]h?[lrw]?|[bdfgk][hlrw]?|s[hklmnqw]?r?|[gkp]n|[rw]h|wr|zh|[hjlmnqrvwxz])?"
_CODA = r"[hw]?r?l?(?:[mn]?(?:[bcdfgjkpqstvxz]h?)?|ck|dg|tch|s[ckmpt]|([a-z])\1)(?:th?)?[sd]?t?"
_SAYABLE = re.compile(rf"{_ONSET}[aeiouy](?:.*[aeiouy])?{_CODA}")
_LONGEST_INITIALS = 4


def guess(word: str, lookup: Lookup) -> Sequence[str]:
    """Likely entries for the word; empty only if it has no Latin letter."""

    def known(stem: str) -> Sequence[str]:
        return lookup(stem) or derive(stem, lookup)

    def affixed(stem: str) -> Sequence[str]:
        return known(stem) or _affixed(stem, known)

    plain = re.sub("[^a-z']", "", unaccented(re.sub("(?<=[^aeiou])ée?$", "ay", word))).strip("'")
    if not plain:
        return []
    return (
        _modernised(plain, known)
        or _affixed(plain, affixed)
        or _as_initials(plain, lookup)
        or _compounded(plain, lookup, known)
        or derive(plain, lambda stem: _affixed(stem, known))
        or ("'" in plain and derive(plain, lambda stem: [] if "'" in stem else sound_out(stem)[:1]))
        or sound_out(plain.replace("'", ""))
    )


def _respellings(word: str) -> Iterator[str]:
    for pattern, modern in _RESPELLINGS:
        if (respelt := pattern.sub(modern, word)) != word:
            yield respelt


def _modernised(word: str, known: Lookup) -> Sequence[str]:
    """The entries of a known word that is one or two old habits of spelling away, or none."""
    once = list(_respellings(word))
    for respelt in (*once, *(twice for spelling in once for twice in _respellings(spelling))):
        if entries := known(respelt):
            return entries
    return []


def _affixed(word: str, known: Lookup) -> Sequence[str]:
    """The entries that a known stem gives with one suffix or prefix, or none."""
    for suffix, sound in _SUFFIXES.items():
        stem = word.removesuffix(suffix)
        if 3 <= len(stem) < len(word):
            before_vowel = suffix[0] in "aeiouy" or stem.endswith("i")
            for spelling in stem_spellings(stem) if before_vowel else [stem]:
                if entries := known(spelling):
                    return [f"{entry} {sound}".replace(" L L ", " L ") for entry in entries]
    for prefix, sound in _PREFIXES.items():
        stem = word.removeprefix(prefix)
        entries = known(stem) if 3 <= len(stem) < len(word) else []
        if entries and (prefix != "a" or len(stress_of(entries[0])) == 1 or stem.endswith("ing")):
            return [f"{sound} {entry}" for entry in entries]
    return []


def _as_initials(word: str, lookup: Lookup) -> Sequence[str]:
    """The entry, letter by letter, of a short word that has a vowel and yet cannot be said, such as "gpu"."""
    if (
        len(word) > _LONGEST_INITIALS
        or "'" in word
        or not re.search("[aeiouy]", word)
        or _SAYABLE.fullmatch(word)
    ):
        return []
    *first, last = (lookup(LETTER_A if letter == "a" else letter)[0] for letter in word)
    return [" ".join([*(entry.replace("1", "2") for entry in first), last])]


def _compounded(word: str, lookup: Lookup, known: Lookup) -> Sequence[str]:
    """The entry of a word that is two known words, cut as near its middle as can be, or none."""
    # Shorter parts are mostly chance: the dictionary is full of names and abbreviations.
    for cut in sorted(range(4, len(word) - 3), key=lambda cut: abs(2 * cut - len(word))):
        if (first := lookup(word[:cut])) and (last := known(word[cut:])):
            return [f"{first[0]} {last[0].replace('1', '2')}"]
    return []
