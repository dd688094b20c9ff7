"""Signs and emoji. No rule says how "5€", "€ 5" or "a/b" is spaced, so each keeps the spaces that it had."""

import numpy as np

from verseloom.corpora.arrays import Places
from verseloom.corpora.cutting.pieces import Stream
from verseloom.corpora.marks import GLUE, Kind

_BULLETS = frozenset("*•‣◦▪>#")


def drop_markup(stream: Stream) -> None:
    """Remove the stars of *emphasis*, and the bullets that begin lines."""
    places = np.flatnonzero(stream.lexicon.among(_BULLETS).take(stream.pieces))
    if not len(places):
        return
    pieces, spaced, lines = stream.pieces, stream.spaced, stream.lines
    # Like marks that touch are judged together, by what stands on either side of them all.
    first, beyond = stream.touching(places, pieces)
    kinds = stream.lexicon.kinds()
    opens_line = (lines[first - 1] != lines[first]) | (pieces[first - 1] == 0)
    is_bullet = opens_line & spaced[beyond] & (lines[beyond] == lines[first]) & (pieces[beyond] != 0)
    in_word = (kinds[pieces[first - 1]] == Kind.WORD) & (kinds[pieces[beyond]] == Kind.WORD)
    is_sign = (spaced[first] & spaced[beyond] & ~opens_line) | (~spaced[first] & ~spaced[beyond] & in_word)
    dropped = is_bullet | ((pieces[places] == stream.lexicon.id("*")) & ~is_sign)
    spaced[beyond[dropped]] |= spaced[first[dropped]]
    stream.remove(places[dropped])


def glue_signs(stream: Stream) -> None:
    """Spell each sign with glue on the sides on which it touches its neighbours."""
    lexicon, kinds = stream.lexicon, stream.kinds()
    places = np.flatnonzero((kinds == Kind.SYMBOL) | (kinds == Kind.EMOJI))
    places = np.append(places, _minus_signs(stream))
    left = ~stream.spaced[places] & ~np.isin(kinds[places - 1], (Kind.NONE, Kind.OPEN, Kind.INVERTED))
    right = ~stream.spaced[places + 1]
    right &= np.isin(kinds[places + 1], (Kind.WORD, Kind.SYMBOL, Kind.EMOJI, Kind.OPEN))
    shapes, which = np.unique(
        4 * stream.pieces[places].astype(np.int64) + 2 * left + right, return_inverse=True
    )
    glued = [
        GLUE * (shape >> 1 & 1) + lexicon.texts[shape >> 2] + GLUE * (shape & 1) for shape in shapes.tolist()
    ]
    stream.pieces[places] = np.array(list(map(lexicon.id, glued)), np.int32)[which]


def _minus_signs(stream: Stream) -> Places:
    """The places of hyphens such as those of "-5" and "(-5)"."""
    places = stream.find("-")
    is_free = stream.spaced[places] | (stream.lexicon.kinds()[stream.pieces[places - 1]] > Kind.PAUSE)
    places = places[is_free & ~stream.spaced[places + 1]]
    return np.compress([text[0].isdigit() for text in stream.texts(places + 1)], places)
