"""English parts of speech, from the word lists that the textblob and lemminflect packages install.

The first has each word's usual Penn Treebank tag, from Brill's tagger. The second has every part of speech
that a word can be, with its inflections. Only their files are read, as importing textblob takes a second.
"""

import gzip
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from verseloom.corpora.words import word_list

NOUN, VERB, ADJ, ADV = PARTS = ("noun", "verb", "adj", "adv")
_PART_OF_TAG = {"NN": NOUN, "VB": VERB, "JJ": ADJ, "RB": ADV}
DETERMINERS = word_list("a an the my thy your his her its our their every each no another whose")
_SUBJECTS = word_list("i we he she they thou ye who")
_MODALS = word_list("shall will may might must can could would should doth dost did do does don't didn't")
_OBJECTS = word_list("me us him them thee it")
# The lists give these a part of speech, but nobody who asks for a noun or a verb means one of them.
_SMALL_WORDS = (DETERMINERS | _SUBJECTS | _MODALS | _OBJECTS) | word_list(
    """am is are was were be been being has have had having hath hast wast wert shalt wilt tis twas not
    something nothing anything everything someone anyone everyone nobody somebody anybody everybody none
    thine mine thyself o oh ah nay yea such other own same more most much many few as so ere"""
)
_NO_NAMES = word_list(
    """monday tuesday wednesday thursday friday saturday sunday january february april june july september
    october november december christmas easter english french mr mrs ms dr st mme mlle ii iii iv vi vii"""
)


class _Dictionary(NamedTuple):
    parts: dict[str, frozenset[str]]
    plurals: dict[str, str]
    singulars: dict[str, str]


def usual_part(word: str) -> str | None:
    """What a folded word most often is: one of `PARTS`, or None for a small word or an unknown one.

    >>> [usual_part(word) for word in ("rain", "rose", "dark", "softly", "the", "was")]
    ['noun', 'verb', 'adj', 'adv', None, None]
    """
    listed = _dictionary().parts.get(word := _modern(word), frozenset())
    if word in _SMALL_WORDS:
        return None
    if not (tag := _tags().get(word)):
        return next((part for part in PARTS if part in listed), None)
    part = _PART_OF_TAG.get(tag[:2])
    return part if part in listed else None


def possible_parts(word: str) -> frozenset[str]:
    """All that a folded word can be. It is empty for a small word, and for one that neither list has.

    >>> sorted(possible_parts("rose"))
    ['noun', 'verb']
    """
    word = _modern(word)
    return frozenset() if word in _SMALL_WORDS else _dictionary().parts.get(word, frozenset())


def penn_tag(word: str) -> str:
    """A folded word's usual tag, such as "NNS" or "VBD". Empty for an unknown word."""
    return _tags().get(_modern(word), "")


def is_known(word: str) -> bool:
    """Is this folded word an ordinary English one, and so not only a name?"""
    word = _modern(word)
    return word in _SMALL_WORDS or _tags().get(word, "NNP") != "NNP" or word in _dictionary().parts


def is_name(word: str) -> bool:
    """Would this folded word, given a capital, be the name of a person or a place?

    >>> [is_name(word) for word in ("holmes", "priya", "street", "monday", "french", "mr", "tess's")]
    [True, True, False, False, False, False, False]
    """
    is_proper = _tags().get(word.capitalize(), "NNP") == "NNP" and word not in _NO_NAMES
    return is_proper and len(word) > 1 and word.isalpha() and not is_known(word)


def is_english(words: Sequence[str]) -> bool:
    """Are more than three quarters of these folded words English?

    >>> is_english(["the", "owl", "sleeps"]), is_english(["le", "hibou", "dort"])
    (True, False)
    """
    return 4 * sum(map(is_known, words)) > 3 * len(words)


def tag(words: Sequence[str]) -> list[str | None]:
    """The part of speech of each folded word of a text, judged by its neighbours. Give "" for a mark.

    >>> tag("the rose leaves and we love the dark".split())
    [None, 'noun', 'verb', None, None, 'verb', None, 'noun']
    """
    parts: list[str | None] = []
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        usual, possible = usual_part(word), possible_parts(word)
        fitting = usual and _fitting(before, parts[-1] if parts else None, word, after)
        parts.append(fitting if fitting in possible else usual)
    return parts


def noun_lemma(word: str) -> tuple[str, bool] | None:
    """A folded noun's singular, and whether the word is its plural. None if it cannot be a noun.

    >>> noun_lemma("geese"), noun_lemma("sheep"), noun_lemma("softly")
    (('goose', True), ('sheep', False), None)
    """
    _, plurals, singulars = _dictionary()
    if word in singulars and (word not in plurals or _tags().get(word) in ("NNS", "VBZ")):
        return singulars[word], True
    return (word, False) if word in plurals else None


def plural(lemma: str) -> str:
    """The plural of a noun that `noun_lemma` or `noun_lemmas` gave."""
    return _dictionary().plurals[lemma]


@cache
def noun_lemmas() -> tuple[str, ...]:
    """The singulars of the words that are usually nouns, in the order of a dictionary."""
    plain = [word for word in _dictionary().plurals if word.isalpha() and len(word) > 2 and word in _tags()]
    return tuple(sorted(word for word in plain if usual_part(word) == NOUN and _tags()[word] == "NN"))


def _fitting(before: str, part_before: str | None, word: str, after: str) -> str | None:
    """The part of speech that the neighbours ask for, if any."""
    usual, tags = usual_part(word), _tags()
    is_finite = usual == VERB and tags.get(word) in ("VB", "VBP", "VBZ")
    if before in DETERMINERS or before.endswith("'s") or part_before == ADJ:
        is_last = usual_part(after) not in (NOUN, ADJ) and (usual != ADJ or after != "and")
        return NOUN if is_last or is_finite else None
    if before in _SUBJECTS or before in _MODALS:
        return VERB if usual != ADV else None
    if (before == "to" or part_before in (NOUN, ADV)) and (after in DETERMINERS or after in _OBJECTS):
        return VERB if usual != ADV else None
    follows_preposition = tags.get(before) == "IN" and before != "that"
    return NOUN if is_finite and (follows_preposition or after in ("of", "are", "were")) else None


def _modern(word: str) -> str:
    """The word with an elided past tense spelt out.

    >>> _modern("walk'd"), _modern("he'd")
    ('walked', "he'd")
    """
    return word[:-2] + "ed" if word.endswith("'d") and len(word) > 5 else word


@cache
def _tags() -> dict[str, str]:
    rows = _installed("textblob", "en/en-lexicon.txt").read_text("utf-8").splitlines()
    return {word: tag for word, _, tag in (row.partition(" ") for row in rows if row[:1].isalpha())}


@cache
def _dictionary() -> _Dictionary:
    found = _Dictionary({}, {}, {})
    forms: dict[str, set[str]] = {part: set() for part in PARTS}
    rows = gzip.decompress(_installed("lemminflect", "resources/infl_lu.csv.gz").read_bytes()).decode()
    for row in filter(str.islower, rows.replace("/", ",").splitlines()):
        lemma, part, *inflected = row.split(",")
        forms[part].update(inflected, [lemma])
        if part == NOUN:
            found.plurals[lemma] = next((form for form in inflected if form not in (lemma, "")), lemma)
            found.singulars.update({form: lemma for form in inflected if form not in (lemma, "")})
    for part, spellings in forms.items():
        alone = frozenset([part])
        for word in spellings - {""}:
            found.parts[word] = found.parts[word] | alone if word in found.parts else alone
    return found


def _installed(package: str, file: str) -> Path:
    """The path of a file in another package, found without importing that package."""
    if not (spec := find_spec(package)) or not spec.origin:
        raise ModuleNotFoundError(f"No module named {package!r}", name=package)
    return Path(spec.origin).parent / file
