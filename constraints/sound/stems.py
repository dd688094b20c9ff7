"""Entries that follow safely from a known stem: inflections, apostrophes, accents and British spellings."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from verseloom.constraints.sound.elision import easy_changes, strained_changes
from verseloom.constraints.sound.phones import Lookup, stress_of, with_ed, with_s

_ENDINGS: dict[str, Callable[[str], str]] = {
    "'s": with_s,
    "'d": with_ed,
    "'t": lambda entry: entry + " T",
    "'ll": lambda entry: entry + (" L" if entry[-1].isdigit() else " AH0 L"),
    "'st": lambda entry: entry + " S T",
    "èd": lambda entry: entry + " IH0 D",
    "éd": lambda entry: entry + " IH0 D",
    "ed": with_ed,
    "es": with_s,
    "s": with_s,
    "ing": lambda entry: entry + " IH0 NG",
    "est": lambda entry: entry + " AH0 S T",
    "eth": lambda entry: entry + " AH0 TH",
}
_ENDING = re.compile(f"(.{{2,}}?)({'|'.join(_ENDINGS)})")
_ONE_SHORT_SYLLABLE = re.compile(r"[^aeiou]+[aeiou][^aeiouwxy]")
_SHORT_SYLLABLE = re.compile(r"(?<![aeiou])[aeiouy][^aeiouwxy]$|(?:[cgsuvz]|th)$")

_BRITISH = {
    r"(?<=..)our": "or",
    r"(?<=[bcgt])re(?=s?$)": "er",
    r"(?<=[bcgt])red$": "ered",
    r"(?<=..[iy])s(?=e|ing|ation)": "z",
    r"(?<=[^aeiou]en)ce": "se",
    r"(?<=..[aeiou])ll(?=ed|ing|er|ous|or)": "l",
    r"(?<=.[aiu])l(?=ful|ness|ment)": "ll",
    r"[ao]e(?=[^aeiou].)": "e",
    r"(?<=[mM])oul": "ol",
    r"xion": "ction",
    r"grey": "gray",
}
_AMERICAN = [(re.compile(pattern), spelling) for pattern, spelling in _BRITISH.items()]
_ANY_BRITISH = re.compile("our|re|[iy]s[eia]|ence|l[lfnm]|[ao]e|moul|xion|grey")
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ß": "ss", "ð": "th", "þ": "th", "ł": "l"})
_LAST_WEAK_VOWEL = re.compile(r"(.*[12].*?) (?:(E)R0|[A-Z]{2}0)")


def unaccented(word: str) -> str:
    """The word in plain letters.

    >>> unaccented("cæsuré")
    'caesure'
    """
    apart = unicodedata.normalize("NFD", word.translate(_LIGATURES))
    return "".join(letter for letter in apart if not unicodedata.combining(letter))


def stem_spellings(stem: str) -> list[str]:
    """How a stem that stands before a vowel may be spelt by itself, likeliest first.

    >>> stem_spellings("hop"), stem_spellings("hopp"), stem_spellings("tri")
    (['hope'], ['hop', 'hopp', 'hoppe'], ['try', 'trie', 'tri'])
    """
    if stem.endswith("i"):
        return [stem[:-1] + "y", stem + "e", stem]
    if stem[-1] == stem[-2:-1]:
        return [stem, stem[:-1], stem + "e"] if stem[-1] in "lsfzeo" else [stem[:-1], stem, stem + "e"]
    if _ONE_SHORT_SYLLABLE.fullmatch(stem):  # "hop" would have doubled its last letter.
        return [stem + "e"]
    return [stem + "e", stem] if _SHORT_SYLLABLE.search(stem) else [stem, stem + "e"]


def derive(word: str, lookup: Lookup) -> Sequence[str]:
    """The entries for a word that `lookup` lacks but whose stem it has."""

    def either_spelling(stem: str) -> Sequence[str]:
        return lookup(stem) or _respelt(stem, lookup)

    def inflected(stem: str) -> Sequence[str]:
        return either_spelling(stem) or _inflected(stem, either_spelling)

    if not word.isascii() and not word.endswith(("èd", "éd")):
        plain = unaccented(word)
        # A last "é" is sounded, so "rosé" must not be read as "rose".
        silent = word.endswith("é") and not any(entry[-1].isdigit() for entry in lookup(plain))
        return [] if silent or not plain.isascii() else inflected(plain)
    if "'" not in word:
        return _respelt(word, lookup) or _inflected(word, either_spelling) or _without_g(word, inflected)
    if word.endswith("in'"):
        return _without_g(word[:-1], inflected) or lookup(word[:-1])
    if word.startswith(("th'", "t'")) and word[-2:] not in ("'s", "'d"):
        article, _, rest = word.partition("'")
        return [("DH " if article == "th" else "T ") + entry for entry in inflected(rest)]
    return _inflected(word, inflected) or _elided(word, inflected)


def _respelt(word: str, lookup: Lookup) -> Sequence[str]:
    """The entries of a British word's American spelling, or none."""
    if _ANY_BRITISH.search(word):
        for pattern, spelling in _AMERICAN:
            american = pattern.sub(spelling, word)
            if american != word and (entries := lookup(american)):
                return entries
    return []


def _inflected(word: str, lookup: Lookup) -> Sequence[str]:
    """The entries of a word that is a known stem with one of `_ENDINGS`, or none."""
    found = _ENDING.fullmatch(word)
    if not found:
        return []
    stem, ending = found.groups()
    if ending == "'d" and (past := lookup(stem + "ed")) and not stem.endswith(("e", "o")):
        return [entry for entry in past if not entry.endswith("H0 D")] or past
    if ending in ("èd", "éd") and (past := lookup(stem + "ed")):
        return [re.sub("( [AI]H0)? [TD]$", " IH0 D", past[0])]
    for spelling in _stems_before(stem, ending):
        if entries := lookup(spelling):
            return [_ENDINGS[ending](entry) for entry in entries]
    return []


def _stems_before(stem: str, ending: str) -> list[str]:
    """How the stem that stands before this ending may be spelt by itself, likeliest first."""
    if ending in ("'s", "'ll", "'t"):
        return [stem]
    if ending == "s":
        return [] if stem.endswith(("s", "u", "i")) or len(stem) < 3 else [stem]
    if ending == "es":
        plain = [stem] if stem.endswith(("s", "x", "z", "ch", "sh", "o")) else []
        return [stem[:-1] + "y", stem + "e"] if stem.endswith("i") else [*plain, stem + "e"]
    if ending in ("'st", "'d"):
        return [stem] if stem[-1] in "aeouy" else [*stem_spellings(stem), stem]
    return stem_spellings(stem)


def _without_g(word: str, lookup: Lookup) -> Sequence[str]:
    """The entries of a word that has dropped its "g", or none. Folding makes "runnin" of "runnin'"."""
    entries = lookup(word + "g") if word.endswith("in") else []
    return [entry[:-1] for entry in entries if entry.endswith("IH0 NG")]


def _elided(word: str, lookup: Lookup) -> Sequence[str]:
    """The entries of a word whose apostrophe stands for a lost syllable: "heav'n", "where'er", "o'erhead"."""
    before, _, after = word.partition("'")
    if word.startswith("o'er") and (rest := lookup(word[4:])):
        return ["AO2 R " + entry for entry in rest]
    if word.endswith("e'er") and (whole := lookup(word[:-4] + "ever") or lookup(word[:-3] + "ever")):
        return [whole[0].replace("EH1 V ER0", "EH1 R")]
    for lost in "eioua":
        full = before + lost + after
        entries = lookup(full) or (_inflected(full, lookup) if "'" in after else [])
        if entries:
            longest = max(len(stress_of(entry)) for entry in entries)
            changes = [*entries, *easy_changes(entries[0]), *strained_changes(full, entries[0])]
            shorter = [entry for entry in changes if len(stress_of(entry)) < longest]
            if longest <= len(re.findall("[aeiouy]+", re.sub("e[sd]?$", "", word))):
                return entries[:1]  # The dictionary has dropped the syllable already.
            return shorter[:1] or [_LAST_WEAK_VOWEL.sub(_keep_r, entries[0], count=1)]
    return []


def _keep_r(found: re.Match[str]) -> str:
    return found[1] + (" R" if found[2] else "")
