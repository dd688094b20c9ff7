"""Rhyme, assonance, consonance and alliteration between readings.

A *tail* is a reading from one of its vowels to its end. Two readings rhyme when tails of theirs sound alike.
"""

import re
from functools import lru_cache

from verseloom.constraints.sound.phones import Phones, is_vowel, vowel_places
from verseloom.constraints.sound.reading import CLITIC, LIGHT, SLACK, Reading
from verseloom.constraints.sound.shapes import shape_of
from verseloom.corpora.errors import InputError

KINDS = ("perfect", "slant", "assonance", "consonance")

# Vowels that lie near each other in the mouth, or that were one vowel when older verse was written.
_NEIGHBOURS = (
    "IY IH EH",
    "IY EY EH",
    "AE EH EY",
    "AE AA AO",
    "AA AO OW AH",
    "UW UH AH OW",
    "AY IH IY",
    "AY OY",
    "AW OW UW AH",
    "IH EH AH",
)
_NEIGHBOURS_BEFORE_R = ("ER IH EH AA", "ER AO UH AA", "AO AW UH", "AY IH")
_NEIGHBOURS_AT_END = ("IY EY", "AY OY", "OW UW AW", "AA AO AH EY")
UNVOICED = {"Z": "S", "DH": "TH", "V": "F", "ZH": "SH", "JH": "CH", "D": "T", "B": "P", "G": "K"}
_WEAK_VOWELS = frozenset({"AH0", "IH0", "EH0", "UH0", "AE0", "AA0", "IH2", "AH2"})
_CLUSTER = re.compile(
    r"(?:(?:S )?[PK] [LRWY]|(?:S )?T [RW]|[BGF] [LRY]|(?:D|TH|SH) R|[DGS] W|S [PTKLMN]|[MVH]+ Y)$"
)
_LEANING = frozenset({"i'm", "you're", "we're", "they're", "he's", "she's", "mr", "mrs", "dr", "st", "whose"})


def rhyme_sounds(reading: Reading, kind: str = "perfect") -> frozenset[str]:
    """The sounds that a reading can rhyme on.

    Two readings rhyme if they share one and are not `identical`.
    """
    return _sounds(reading.phones, kind)


def identical(a: Reading, b: Reading) -> bool:
    """Whether the rhyming syllables begin alike too, and so only repeat: "leave" and "believe"."""
    (main_a, *later_a), (main_b, *later_b) = _syllables(a.phones), _syllables(b.phones)
    if main_a[0] == main_b[0]:
        return main_a == main_b
    # "holiday" rhymes with "day", whose stress is stronger, but only repeats "yesterday".
    return any(syllable in later_b for syllable in later_a)


def rhymes(a: Reading, b: Reading, kind: str = "perfect") -> bool:
    return not rhyme_sounds(a, kind).isdisjoint(rhyme_sounds(b, kind)) and not identical(a, b)


def carries_rhyme(word: str) -> bool:
    """Can a rhymed line end on this word? One that leans on the next word cannot.

    >>> carries_rhyme("moon"), carries_rhyme("of"), carries_rhyme("whose")
    (True, False, False)
    """
    return shape_of(word, "1") not in (CLITIC, LIGHT) and word not in _LEANING


def onset(reading: Reading) -> str:
    """The sound by which a word alliterates: its first phone, without stress."""
    return reading.phones[0].rstrip("012")


def join(first: Reading, last: Reading) -> Reading:
    """Two words said as one, the last without stress: "know it", to rhyme with "poet"."""
    weak = [phone[:-1] + "0" if is_vowel(phone) else phone for phone in last.phones]
    if weak[0] == "HH" and last.syllables == 1 and weak[1] in ("IH0", "ER0"):  # "met her", "better"
        del weak[0]
    return Reading(
        (*first.phones, *weak),
        first.shape + SLACK * last.syllables,
        first.guessed or last.guessed,
        first.poetic or last.poetic,
        first.strained or last.strained,
    )


def stressed_places(phones: Phones) -> list[int]:
    """Where a perfect rhyme may begin: at the main stress, and at a later one that can take a beat.

    >>> stressed_places(("HH", "AA1", "L", "AH0", "D", "EY2"))
    [1, 5]
    """
    vowels = vowel_places(phones)
    stress = "".join([phones[place][-1] for place in vowels])
    main = max(stress.rfind("1"), 0)
    later = stress.rfind("2")
    # The second half of "moonlight" is too close to the first to take a beat; that of "grandmother" is not.
    if later > main + 1 or main < later < len(stress) - 1:
        return [vowels[main], vowels[later]]
    return [vowels[main]]


@lru_cache(maxsize=1 << 16)
def _syllables(phones: Phones) -> list[tuple[str, str]]:
    """The tail and the opening of each syllable at which a perfect rhyme may begin."""
    return [(_tail(phones, place), _opening(phones, place)) for place in stressed_places(phones)]


@lru_cache(maxsize=1 << 16)
def _sounds(phones: Phones, kind: str) -> frozenset[str]:
    tails = [_tail(phones, place) for place in stressed_places(phones)]
    if kind == "perfect":
        return frozenset(tails)
    if kind == "assonance":
        return frozenset(tail.partition(" ")[0] for tail in tails)
    if kind == "consonance":
        return frozenset(filter(None, map(_consonants, tails)))
    if kind == "slant":
        return frozenset(promoted_tails(phones)).union(*map(_blurred, tails))
    raise InputError(f'There is no rhyme of the kind "{kind}". Choose from {", ".join(KINDS)}.')


def _tail(phones: Phones, place: int) -> str:
    """The phones from a vowel on, without the differences that a listener passes over."""
    rest = ["@" if phone in _WEAK_VOWELS else phone.rstrip("012") for phone in phones[place + 1 :]]
    tail = " ".join([phones[place][:-1], *rest])
    if tail.startswith(("AY ER", "AW ER")):  # "higher" as "hire"
        return tail[:3] + tail[4:]
    return tail.replace("UW W ", "UW ").replace("OW W ", "OW ")


def _opening(phones: Phones, place: int) -> str:
    """The consonants that open the syllable whose vowel is at `place`."""
    start = place
    while start and not is_vowel(phones[start - 1]):
        start -= 1
    consonants = " ".join(phones[start:place])
    if not start:
        return consonants.replace("HH W", "W").replace("N Y", "N").replace("D Y", "D")
    if not consonants:
        return "R" if phones[start - 1].startswith("ER") else ""  # "around" is written ER0 AW1 N D.
    cluster = _CLUSTER.search(consonants)
    return cluster[0] if cluster and consonants[: cluster.start()][-1:] in " " else phones[place - 1]


def promoted_tails(phones: Phones) -> list[str]:
    """The tails of a last syllable that has no stress of its own but may be given a beat: "eternity"."""
    vowels = vowel_places(phones)
    last = vowels[-1]
    if (
        len(vowels) < 2
        or phones[last][-1] == "1"
        or (phones[last][-1] == "0" and phones[vowels[-2]][-1] == "1")
    ):
        return []
    tail = _tail(phones, last)
    if tail in ("IY", "IY Z", "IY D"):  # It rhymed with "eye" as well as with "sea".
        return [tail, "AY" + tail[2:]]
    if tail.startswith(("AH ", "IH ")):  # A weak vowel takes its colour from the rhyme.
        colours = ("IH", "EH") if tail.startswith("IH") else ("AH", "IH", "EH", "AE", "AA")
        long = ("EY",) if tail[3:] == "JH" else ()  # "pilgrimage", "age"
        return [vowel + tail[2:] for vowel in colours + long]
    return [tail]


def _blurred(tail: str) -> list[str]:
    """A tail, and the wider classes that it belongs to once its vowel or its consonants are blurred."""
    vowel, *rest = tail.split()
    if vowel == "ER":
        rest.insert(0, "R")
    groups = _NEIGHBOURS_AT_END if not rest else _NEIGHBOURS_BEFORE_R if rest[0] == "R" else _NEIGHBOURS
    ending = " ".join(rest).replace("Z", "S")
    sounds = [tail, *(f"({group}) {ending}" for group in groups if vowel in group)]
    unvoiced = [UNVOICED.get(phone, phone) for phone in rest]  # "leaf", "leave"
    sounds.append(" ".join([f"({vowel})", *unvoiced]))
    if rest and rest[0] in ("M", "N", "NG"):  # "time", "mine"
        sounds.append(" ".join([vowel, "(M N NG)", *rest[1:]]))
    return sounds


def _consonants(tail: str) -> str:
    phones = ["R" if phone == "ER" else phone for phone in tail.split()]
    return " ".join(phone for phone in phones if phone[0] not in "AEIOU@")
