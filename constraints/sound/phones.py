"""Phones in ARPAbet, as CMUdict writes them: a vowel ends in its stress, 1 main, 2 lesser, 0 none."""

Phones = tuple[str, ...]

VOWELS = frozenset({"AA", "AE", "AH", "AO", "AW", "AY", "EH", "ER", "EY", "IH", "IY", "OW", "OY", "UH", "UW"})
HISSING = frozenset({"S", "Z", "SH", "ZH", "CH", "JH"})
VOICELESS = frozenset({"P", "T", "K", "F", "TH", "S", "SH", "CH", "HH"})
CONSONANTS = HISSING | VOICELESS | {"B", "D", "G", "V", "DH", "M", "N", "NG", "L", "R", "W", "Y"}


def is_vowel(phone: str) -> bool:
    return phone[-1] in "012"


def vowel_places(phones: Phones) -> list[int]:
    return [place for place, phone in enumerate(phones) if phone[-1] in "012"]


def stress_of(phones: Phones) -> str:
    return "".join([phone[-1] for phone in phones if phone[-1] in "012"])


def bare(phones: Phones) -> Phones:
    """The phones without their stress."""
    return tuple([phone.rstrip("012") for phone in phones])


def restress(phones: Phones, stress: str) -> Phones:
    """The phones with one new stress digit for each vowel."""
    digits = iter(stress)
    return tuple([phone[:-1] + next(digits) if is_vowel(phone) else phone for phone in phones])
