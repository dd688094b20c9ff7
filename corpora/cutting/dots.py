"""What a dot is: a full stop, part of an ellipsis, or part of a word such as "Mr." or "3.5"."""

from collections.abc import Container
from functools import lru_cache

import numpy as np

from verseloom.corpora.arrays import Flags, Places
from verseloom.corpora.cutting.pieces import Stream
from verseloom.corpora.marks import ELLIPSIS, GLUE, Kind
from verseloom.corpora.words import HAN, word_list

_LONGEST_ABBREVIATION = 6
# These stand before a name or an example, so the capital after them begins no sentence.
TITLES = word_list(
    "mr mrs ms messrs dr st mt prof rev revd hon rt gen gov capt col lieut lt sgt wm thos geo chas vs viz cf "
    "mme mlle mons ste sra hr nr bzw ca vgl ул проф"
)
# After an initial these begin a new sentence, where any other capital would go on with the name.
_OPENERS = word_list("The He She It We They I You But And Then This That There In If When What")
# German writes "am 3. Mai".
_BEFORE_ORDINAL = word_list("am im vom zum zur der dem den des das die")


def resolve_dots(stream: Stream, known: Container[str] | None, may_go_on: bool) -> None:
    """Leave a "." piece only where it is a full stop."""
    _join_ellipses(stream)
    inner = _inner_marks(stream)
    for place, mark in zip(inner.tolist(), stream.texts(inner), strict=True):
        stream.respell(place - 1, after=mark + GLUE)
    stream.remove(inner)
    dots = _abbreviation_dots(stream, known, may_go_on)
    for place in dots:
        stream.respell(place - 1, after=".")
    stream.remove(dots)


def _join_ellipses(stream: Stream) -> None:
    dots = stream.find(".")
    repeats = dots[1:][np.diff(dots) == 1]
    stream.pieces[repeats - 1] = stream.lexicon.id(ELLIPSIS)
    stream.remove(repeats)


def _inner_marks(stream: Stream) -> Places:
    """The places of the marks inside "3.5", "1,000", "9:30", "p.m." and "example.org"."""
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
    return np.compress(inner, places)


def _abbreviation_dots(stream: Stream, known: Container[str] | None, may_go_on: bool) -> list[int]:
    """The places of the dots that belong to the word before them."""
    pieces, dots, kinds = stream.pieces, stream.find("."), stream.lexicon.kinds()
    dots = dots[(kinds[pieces[dots - 1]] == Kind.WORD) & ~stream.spaced[dots]]
    possible, likely = _abbreviations(stream, dots, known)
    at_end = pieces[dots + 1] == 0
    finals: list[int] = dots[at_end & likely[pieces[dots - 1]]].tolist() if may_go_on else []
    dots = dots[possible[pieces[dots - 1]] & ~at_end]

    # The comma of "etc.," shows that the sentence goes on, but a stop after a space does not.
    dots = dots[~(stream.spaced[dots + 1] & (kinds[pieces[dots + 1]] == Kind.STOP))]

    closed = kinds[pieces[dots + 1]] == Kind.CLOSE
    following = dots + 1 + (closed | (kinds[pieces[dots + 1]] == Kind.OPEN))
    around = zip(stream.texts(dots - 2), stream.texts(dots - 1), stream.texts(following), strict=True)
    return finals + [
        dot
        for dot, is_closed, (earlier, word, after) in zip(dots.tolist(), closed.tolist(), around, strict=True)
        if (not is_closed or after[0].islower() or after in ",;:") and _abbreviates(earlier, word, after)
    ]


def _abbreviations(stream: Stream, dots: Places, known: Container[str] | None) -> tuple[Flags, Flags]:
    """Which of the lexicon's pieces may be abbreviations, and which are likely to be."""
    lexicon = stream.lexicon
    dotted = np.flatnonzero(np.bincount(stream.pieces[dots - 1]))
    texts = [lexicon.texts[piece] for piece in dotted.tolist()]
    if known is None:
        is_usual = _mostly_dotted(stream, dots)[dotted].tolist()
    else:
        is_usual = [f"{text.lower()}." in known for text in texts]
    possible, likely = np.zeros((2, len(lexicon.texts)), np.bool_)
    for piece, text, usual in zip(dotted.tolist(), texts, is_usual, strict=True):
        is_word = text.isdigit() or text in ("No", "I")
        may_be = usual or is_word or len(text) == 1 or text.lower() in TITLES
        if may_be and len(text) <= _LONGEST_ABBREVIATION and not HAN.match(text):
            possible[piece], likely[piece] = True, usual and not is_word
    return possible, likely


def _mostly_dotted(stream: Stream, dots: Places) -> Flags:
    """Which of the lexicon's pieces have a dot at least half of the time. Few ordinary words do."""
    pieces, small, size = stream.pieces, stream.lexicon.lower_case(), len(stream.lexicon.texts)
    # Where no sentence takes a capital, a small letter after a dot is no sign of an abbreviation.
    if 2 * small[pieces[dots + 1]].sum() >= len(dots) - 1 and (small[pieces[1]] or len(dots) > 10):
        return np.zeros(size, np.bool_)
    return 2 * np.bincount(pieces[dots - 1], minlength=size) >= np.bincount(pieces, minlength=size)


def _abbreviates(earlier: str, word: str, after: str) -> bool:
    """Does the sentence go on after "earlier word. after"?

    >>> _abbreviates("saw", "Mr", "Hale"), _abbreviates("plan", "B", "Then")
    (True, False)
    """
    if after in ",;:?!":
        return True
    if word.isdigit():
        return earlier.lower() in _BEFORE_ORDINAL and len(word) <= 2
    if earlier.endswith(GLUE) or (len(word) == 1 and word.isupper() and word != "I"):
        return after not in _OPENERS
    if word.lower() in TITLES:
        return after not in _OPENERS or word.islower()
    if len(word) == 1 and word.islower():
        return not after[0].isupper() or (len(after) == 1 and after not in _OPENERS)
    if after[0].isdigit():
        return word == "No" or _punkt_goes_on(word, "1")
    if after[0].islower():
        return word not in ("No", "I") and _punkt_goes_on(word, "then")
    # Punkt takes "Ann." and "Thanks." for abbreviations, so it is asked only about the likes of "Pvt."
    unsayable = word.istitle() and word.isascii() and set(word.lower()).isdisjoint("aeiouy")
    return unsayable and after not in _OPENERS and _punkt_goes_on(word, after)


@lru_cache(maxsize=1 << 14)
def _punkt_goes_on(word: str, after: str) -> bool:
    """Does the Punkt model take "word. after" to lie within one sentence?"""
    import nupunkt  # Many texts have no doubtful dot at all.

    return len(nupunkt.sent_spans(f"We saw {word}. {after} there")) == 1
