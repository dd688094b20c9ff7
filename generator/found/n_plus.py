"""N+7, of the Oulipo: each noun gives way to the seventh after it in a dictionary."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache

import regex

from verseloom.constraints.sound.ear import Ear
from verseloom.corpora import english
from verseloom.corpora.cutting.dots import TITLES
from verseloom.corpora.errors import InputError
from verseloom.corpora.words import VERBATIM, fold, word_list
from verseloom.index.abuse import ABUSE

_LETTERS = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\xad]*"
_PARTS = regex.compile(
    rf"(?P<kept>{VERBATIM.pattern}|`[^`\n]*`)|(?P<word>{_LETTERS}(?:['’\-]{_LETTERS})*)|[^\s_*]|\n\s*\n",
    regex.V1,
)
_HEAD = regex.compile(r"([^\-]+?)(?:['’][sS])?$")
"""Of a compound it is the last part that is a noun, and a possessive keeps its ending."""
_BEFORE_NAMES = TITLES | word_list("miss sir lady lord aunt uncle captain colonel doctor saint")


def n_plus(text: str, offset: int, ear: Ear, meter: bool) -> str:
    """The text with each noun replaced by the one `offset` entries on. Nothing else changes."""
    parts = list(_PARTS.finditer(text))
    words = [fold(part["word"] or "") for part in parts]
    if not english.is_english([word for word in words if word]):
        raise InputError("N+7 knows English nouns, and this text does not seem to be English.")
    heads = [_HEAD.search(part["word"] or " ") for part in parts]
    # The tagger knows the last part of a compound better than the whole.
    tags = english.tag([word.rpartition("-")[2] for word in words])
    replacement = cache(lambda noun, article: _replacement(noun, article, offset, ear, meter))
    pieces, done = [], 0
    for number, (part, head, tag) in enumerate(zip(parts, heads, tags, strict=True)):
        if not (head and part["word"]):
            continue
        noun, before = fold(head[1]), next(filter(None, reversed(words[max(number - 2, 0) : number])), "")
        is_noun = tag == english.NOUN or (
            head.end(1) < head.end() and english.usual_part(noun) == english.NOUN
        )
        if is_noun and not (head[1][0].isupper() and before in _BEFORE_NAMES):
            has_article = not head.start() and number > 0 and words[number - 1] in ("a", "an")
            new = replacement(noun, before if has_article else "")
            pieces += [
                text[done : part.start() + head.start()],
                _in_case_of(head[1], new) if new else head[1],
            ]
            done = part.start() + head.end(1)
    return "".join([*pieces, text[done:]])


def _replacement(noun: str, article: str, offset: int, ear: Ear, meter: bool) -> str | None:
    """The noun so many further on, or the first beyond it that has the same number and suits its place."""
    if not (found := english.noun_lemma(noun)):
        return None
    lemma, is_plural = found
    for other in _onward(lemma, offset):
        new = english.plural(other) if is_plural else other
        if other == lemma or other in ABUSE or (is_plural and (new == other or new[-1] != noun[-1] == "s")):
            continue
        if article and (article == "an") != ear.readings(new, guess=True)[0].phones[0][-1].isdigit():
            continue
        if not meter or _shapes(ear, new, False)[:1] == _shapes(ear, noun, True)[:1]:
            return new
    return None


def _onward(lemma: str, offset: int) -> Iterator[str]:
    """The whole dictionary, from so many entries before or after a word."""
    nouns, step = english.noun_lemmas(), 1 if offset > 0 else -1
    first = bisect_right(nouns, lemma) + offset - 1 if offset > 0 else bisect_left(nouns, lemma) + offset
    return (nouns[(first + step * number) % len(nouns)] for number in range(len(nouns)))


def _shapes(ear: Ear, word: str, guess: bool) -> list[str]:
    return [reading.shape for reading in ear.readings(word, guess)]


def _in_case_of(old: str, new: str) -> str:
    """The new word with the capitals of the old.

    >>> _in_case_of("Cats", "catchers"), _in_case_of("CAT", "catcher")
    ('Catchers', 'CATCHER')
    """
    return new.upper() if old.isupper() and len(old) > 1 else new.capitalize() if old[0].isupper() else new
