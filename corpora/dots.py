"""What a dot is: a full stop, part of an ellipsis, or part of a word such as "Mr." or "3.5"."""

from functools import lru_cache

import numpy as np

from verseloom.corpora.marks import ELLIPSIS, GLUE, Kind
from verseloom.corpora.pieces import Places, Stream

_LONGEST_ABBREVIATION = 6
# These never end a sentence, whatever follows.
_TITLES = frozenset(
    "mr mrs ms messrs dr st prof rev capt col lieut lt sgt mme mlle mm hr nr bzw ca vs viz cf ул проф".split()
)
# After an initial these begin a new sentence, where any other capital would go on with the name.
_OPENERS = frozenset("The He She It We They I You But And Then This That There In If When What".split())
# German writes "am 3. Mai".
_BEFORE_ORDINAL = frozenset("am im vom zum zur der dem den des das die".split())


def resolve_dots(stream: Stream) -> None:
    """Leave a "." piece only where it is a full stop."""
    _join_ellipses(stream)
    inner = _inner_marks(stream)
    for place, mark in zip(inner.tolist(), stream.texts(inner), strict=True):
        stream.respell(place - 1, after=mark + GLUE)
    stream.remove(inner)
    dots = _abbreviation_dots(stream)
    for place in dots:
        stream.respell(place - 1, after=".")
    stream.remove(dots)


def _join_ellipses(stream: Stream) -> None:
    dots = stream.find(".")
    repeats = dots[1:][np.diff(dots) == 1]
    stream.pieces[repeats - 1] = stream.lexicon.id(ELLIPSIS)
    stream.remove(repeats)


def _inner_marks(stream: Stream) -> Places:
    """The marks inside "3.5", "1,000", "9:30", "p.m." and "example.org"."""
    places = np.flatnonzero(stream.lexicon.among([".", ",", ":"]).take(stream.pieces))
    places = places[~stream.spaced[places] & ~stream.spaced[places + 1]]
    kinds = stream.lexicon.kinds()
    places = places[
        (kinds[stream.pieces[places - 1]] == Kind.WORD) & (kinds[stream.pieces[places + 1]] == Kind.WORD)
    ]
    around = zip(stream.texts(places - 1), stream.texts(places), stream.texts(places + 1), strict=True)
    inner = [
        (left[-1].isdigit() and right[0].isdigit())
        or (mark == "." and (len(left) <= 2 or right[0].islower()))
        for left, mark, right in around
    ]
    return places[np.array(inner, np.bool_)]


def _abbreviation_dots(stream: Stream) -> list[int]:
    lexicon, pieces = stream.lexicon, stream.pieces
    dots = stream.find(".")
    kinds = lexicon.kinds()
    dots = dots[(kinds[pieces[dots - 1]] == Kind.WORD) & ~stream.spaced[dots]]
    words, next_kinds = pieces[dots - 1], kinds[pieces[dots + 1]]

    # A word that is mostly seen without a dot is no abbreviation, which settles nearly every case.
    size = len(lexicon.texts)
    dotted = np.bincount(words, minlength=size)
    doubtful = 2 * dotted >= np.bincount(pieces, minlength=size)
    for piece in np.flatnonzero(dotted).tolist():
        text = lexicon.texts[piece]
        doubtful[piece] = len(text) <= 2 or (len(text) <= _LONGEST_ABBREVIATION and doubtful[piece])
    dots = dots[doubtful[words] & (next_kinds != Kind.NONE)]

    following = dots + 1 + np.isin(kinds[pieces[dots + 1]], (Kind.OPEN, Kind.CLOSE))
    around = zip(stream.texts(dots - 2), stream.texts(dots - 1), stream.texts(following), strict=True)
    closed = (kinds[pieces[dots + 1]] == Kind.CLOSE).tolist()
    return [
        dot
        for dot, is_closed, (earlier, word, after) in zip(dots.tolist(), closed, around, strict=True)
        if (not is_closed or after[0].islower() or after in ",;:") and _abbreviates(earlier, word, after)
    ]


def _abbreviates(earlier: str, word: str, after: str) -> bool:
    """Does the sentence go on after "earlier word. after"?"""
    if after in ",;:?!":
        return True
    if word.isdigit():
        return after[0].islower() or earlier.lower() in _BEFORE_ORDINAL
    if earlier.endswith(GLUE) or (len(word) == 1 and word.isupper() and word != "I"):
        return after not in _OPENERS
    if word.lower() in _TITLES:
        return after not in _OPENERS or word.islower()
    if len(word) == 1 and word.islower():
        return not after[0].isupper() or (len(after) == 1 and after not in _OPENERS)
    if after[0].isdigit():
        return word in ("No", "Nos") or _punkt_goes_on(word, "1")
    if after[0].islower():
        return _punkt_goes_on(word, "then")
    return word.istitle() and word != "I" and after not in _OPENERS and _punkt_goes_on(word, after)


@lru_cache(maxsize=1 << 14)
def _punkt_goes_on(word: str, after: str) -> bool:
    import nupunkt  # Many texts have no doubtful dot at all.

    return len(nupunkt.sent_spans(f"We saw {word}. {after} there")) == 1
