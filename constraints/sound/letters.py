"""Sounds a word out from its letters alone."""

import re

from verseloom.constraints.sound.phones import VOWELS, with_ed, with_s

_C = "[bcdfghjklmnpqrstvwxz]"
_LONG = (
    r"(?=(?:[bcdfgklmnpstvz]|th)(?:e$|e(?:ly|ss|ful|ment|ness|less)$|ing$|ers?$)|[bcdfgkpt][lr]e$|tion|sion)"
)
_END = rf"(?={_C}|$)"

# The first rule that matches at a place wins.
_RULES = (
    (r"^kn|^gn|^pn|gn$", "N"),
    (r"^wr|rh|rr", "R"),
    (r"^ps", "S"),
    (r"^x", "Z"),
    (r"^gh", "G"),
    (r"mb$|mn$", "M"),
    (r"(?<=.)(?:ss|[tc]|sc)i(?=[ao][nlu]|en)", "SH"),
    (r"(?<=[aeiou])si(?=[ao]n)", "ZH"),
    (r"(?<=.)si(?=on)", "SH"),
    (r"(?<=.)g[ie](?=o[nu])|dg|j|g(?=[eiy])", "JH"),
    (r"(?<=.)ture", "CH ER"),
    (r"ch(?=[rl])|ck|que$|cc(?![eiy])", "K"),
    (r"t?ch", "CH"),
    (r"sc?h", "SH"),
    (r"ph", "F"),
    (r"th(?=e$|er)", "DH"),
    (r"th", "TH"),
    (r"wh", "W"),
    (r"qu", "K W"),
    (r"gue$|^gu(?=[aeiy])|gg", "G"),
    (r"(?<=n)gu(?=[aeio])", "G W"),
    (r"ng(?=s?$|[^aeiouylr])|n(?=k|g[aoulr])", "NG"),
    (r"s?c(?=[eiy])|ss", "S"),
    (r"(?<=[aeiouy])s(?=[eiy])", "Z"),
    (r"(?<=is)m$", "AH M"),
    (r"x", "K S"),
    (r"(?<=[bcdfgkpstxz])le$", "AH L"),
    (r"(?<=[bcdgtv])re$", "ER"),
    (r"^y(?=[aeiou])|(?<=[aeiou])y(?=[aeiou])", "Y"),
    (r"igh|i(?=gn$|[ln]d$)|uy|ye$", "AY"),
    (r"eigh", "EY"),
    (r"augh|ough(?=t)|a[uw]", "AO"),
    (r"ough|eau|oa(?!r)|oe$|ow$|o(?=l[dt]|ll$)", "OW"),
    (r"gh|(?<=[aeiou])h(?![aeiouy])", ""),
    (r"e[ae]re?|iere?$|ere$", "IH R"),
    (r"[ae]ire?|ayre?|are$", "EH R"),
    (r"o[ao]re?|ore$", "AO R"),
    (r"[iy]re$", "AY R"),
    (r"ure$", "UH R"),
    (r"(?<=..[^aeiou])(?:our|or|ar)$", "ER"),
    (r"o[uw]re?$", "AW R"),
    (r"ous$", "AH S"),
    (rf"(?<=w)or{_END}|[eiuy]r(?!r){_END}|(?<=..)er(?!r)", "ER"),
    (rf"(?<=w)ar{_END}|or", "AO R"),
    (rf"ar(?!r){_END}", "AA R"),
    (r"a[iy]|e[iy](?!$)", "EY"),
    (r"(?<=[aeiouy].)ea$", "IY AH"),
    (r"e[ea]|ie(?![nrt])|ey$|ae|oe", "IY"),
    (r"oo(?=k)", "UH"),
    (r"oo|e[uw]|ue$|ui", "UW"),
    (r"o[uw]", "AW"),
    (r"o[iy]", "OY"),
    (r"a(?=ll$|lk|lt)", "AO"),
    (rf"a(?:{_LONG}|(?=ste$|nge$|{_C}[ie][aou]))", "EY"),
    (rf"e(?:{_LONG}|(?={_C}[ie][aou]))", "IY"),
    (r"(?<=...[ts])i(?=ve$)", "IH"),
    (rf"(?<=if)y$|[iy](?![ts]ion){_LONG}", "AY"),
    (rf"o(?:{_LONG}|$|(?=[aeiou]|{_C}[aeiou]))", "OW"),
    (rf"u(?:$|(?=[aeiou]|{_C}[aeiouy]))", "UW"),
    (r"[iy]$|[iye](?=[aeiou])", "IY"),
    (r"a$", "AH"),
    (r"e(?=$|(?:ly|ful|ment|ness|less)$)", ""),
    (r"a", "AE"),
    (r"e", "EH"),
    (r"[iy]", "IH"),
    (r"o", "AA"),
    (r"u", "AH"),
    (r"[cq]", "K"),
    (r"h", "HH"),
    *((f"{letter}+", letter.upper()) for letter in "bdfgklmnprstvwz"),
)
_SPELLING = re.compile("|".join(f"({pattern})" for pattern, _ in _RULES))

# Endings that fix the stress, by the syllable from the end that takes it.
_STRESS_FROM_END = (
    (re.compile(r"(?:ee|eer|ese|ette|esque|ique|oon|aire)$"), 1),
    (re.compile(r"(?:[tsc]i(?:on|an|al|ous|ent|ence)|gious|ic|escen(?:t|ce)|osis|itis|[^aeiou][aio])$"), 2),
    (re.compile(r"(?:[ie](?:a|an|al|ous|um|us|on|o)|ity|ical|ify|logy|graphy|ate|ize|ise)$"), 3),
    (re.compile(rf"[aeiou](?:{_C}{{2,}}|x)(?:al|ous|ive|ent|ant|us|um|or|er|is|ing)$"), 2),
)
_WEAK_PREFIX = re.compile(r"(?:be|de|re|un|dis|mis|ex|en|em|con|com|im|in|ob|sub|per|pre)")
_REDUCED = {"AE": "AH", "AA": "AH", "EH": "AH"}
_FULL = frozenset({"EY", "AY", "OY", "AW"})


def sound_out(word: str) -> list[str]:
    """Entries for a run of the letters a to z, the likeliest stress first.

    >>> sound_out("blate")
    ['B L EY1 T']
    """
    if re.search(r"[aeiouy].*(?:[^aeiouy]|[aeo][wy]|i)ed$", word):
        stem = word[:-2] if re.search(r"(?:[^aeiou][^aeioulcgsv]|ll|ss|[wyi]|e[nr])ed$", word) else word[:-1]
        return [with_ed(entry) for entry in sound_out(stem)]
    if re.search(r"[aeiouy].*[^aiosu]s$", word):
        return [with_s(entry) for entry in sound_out(word[:-1])]
    phones = " ".join(_RULES[(found.lastindex or 1) - 1][1] for found in _SPELLING.finditer(word)).split()
    count = sum(phone in VOWELS for phone in phones)
    if not count:
        return [" ".join([*phones, "IY1"])]
    if count == 1 and word.endswith("y") and phones[-1] == "IY":
        phones[-1] = "AY"
    return [_stressed(phones, main) for main in _main_stresses(word, count)]


def _main_stresses(word: str, count: int) -> list[int]:
    """Which of a word's `count` syllables, from 0, may have the main stress, likeliest first."""
    for ending, from_end in _STRESS_FROM_END:
        if ending.search(word):
            return [max(count - from_end, 0)]
    if count == 2:
        return [1, 0] if _WEAK_PREFIX.match(word) and not re.search("(?:er|y|le|on|en)$", word) else [0, 1]
    return [0] if count == 1 else [count - 3, count - 2]


def _stressed(phones: list[str], main: int) -> str:
    """The phones as an entry, with the main stress on this syllable and the weak vowels reduced."""
    syllable = 0
    sounds = []
    for phone in phones:
        if phone in VOWELS:
            if syllable == main:
                phone += "1"
            elif phone in _FULL or syllable == main - 2:
                phone += "2"
            else:
                phone = _REDUCED.get(phone, phone) + "0"
            syllable += 1
        sounds.append(phone)
    return " ".join(sounds)
