"""Which way each quote faces, and which are no quotes but the apostrophes of 'tis and th'."""

from collections.abc import Container
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.arrays import Places
from verseloom.corpora.cutting.pieces import Stream
from verseloom.corpora.marks import CLOSE_QUOTE, DASH, OPEN_QUOTE, Kind
from verseloom.corpora.words import word_list

_CLIPPED_FRONT = word_list(
    "tis twas twere twill twould tisn't twasn't twon't twouldn't tain't twixt tween em ee un im gainst "
    "mongst mong neath midst mid gan gins scape scaped scap'd bout n ud ull ll s t"
)
# Words of their own that are also clipped from longer ones, so they may stand after a real opening quote.
_PERHAPS_CLIPPED_FRONT = word_list("cause cos cuz coz til till round fore cross nother nuff kay sides less")
_CLIPPED_END = word_list("th o i t d n y wi tho thro altho thru ha ne ol wou gi")
# Dialect drops an h before these letters, and a year drops its century.
_AFTER_CLIPPING = "aeiou0123456789"
_LONGEST_CITED = 5  # Further than this from the opener, the mark in "eyes' fire" is a possessive.
_COMMON = 20  # An unpartnered quote before a word that is seen this often is a slip, not a clipping.
# Words of their own that dialect also clips, so they may stand before a real closing quote.
_PERHAPS_CLIPPED_END = ("s", "in", "an")


@dataclass
class _Roles:
    """The places of quotes, sorted by the role that each turned out to have."""

    opening: list[int] = field(default_factory=list)
    closing: list[int] = field(default_factory=list)
    before_word: list[int] = field(default_factory=list)
    after_word: list[int] = field(default_factory=list)
    stray: list[int] = field(default_factory=list)


def resolve_quotes(
    stream: Stream, paragraph_of_line: NDArray[np.int32], known: Container[str] | None
) -> None:
    """Turn each quote into the opening or the closing one, or make it part of its word."""
    kinds = stream.kinds()
    places = np.flatnonzero(kinds == Kind.QUOTE)
    if not len(places):
        return
    roles = _Roles()
    is_apostrophe = stream.pieces[places] == stream.lexicon.id("’")
    stream.pieces[places[is_apostrophe]] = stream.lexicon.id("'")
    is_apostrophe &= stream.spaced[places] & (kinds[places + 1] == Kind.WORD)
    roles.before_word += places[is_apostrophe].tolist()
    kinds[places[is_apostrophe]] = Kind.WORD
    places = places[~is_apostrophe]
    facing = _facing(stream, kinds, places)
    paragraphs = paragraph_of_line[stream.lines[places]]
    single = stream.pieces[places] == stream.lexicon.id("'")
    _pair_doubles(stream, places[~single], facing[~single], paragraphs[~single], roles)
    _Singles(stream, kinds, places[single], roles, known).pair(facing[single], paragraphs[single])

    stream.pieces[roles.opening] = stream.lexicon.id(OPEN_QUOTE)
    stream.pieces[roles.closing] = stream.lexicon.id(CLOSE_QUOTE)
    for place in roles.before_word:
        stream.respell(place + 1, before="'")
    for place in roles.before_word + roles.stray:
        stream.spaced[place + 1] |= stream.spaced[place]
    for place in roles.after_word:
        stream.respell(place - 1, after="'")
    stream.remove(roles.before_word + roles.after_word + roles.stray)


def _facing(stream: Stream, kinds: NDArray[np.uint8], places: Places) -> NDArray[np.int8]:
    """1 where the spacing shows an opening quote, -1 a closing one, and 0 where it does not tell."""
    # Quotes that touch are judged together, by what stands on either side of them all.
    first, beyond = stream.touching(places, kinds)
    after_dash = stream.lexicon.among([DASH, "-", ":", "："])[stream.pieces[first - 1]]
    free_left = stream.spaced[first] | np.isin(kinds[first - 1], (Kind.OPEN, Kind.INVERTED))
    free_right = stream.spaced[beyond] | (kinds[beyond] != Kind.WORD) & ~free_left
    facing: NDArray[np.int8] = free_left.astype(np.int8) - free_right
    facing[after_dash & ~free_right] = 1

    # French spaces its guillemets and Chinese spaces nothing, so there the shape decides.
    pieces, among = stream.pieces[places], stream.lexicon.among
    facing[among(["「"])[pieces] | among(["«"])[pieces] & (facing == 0)] = 1
    facing[among(["」"])[pieces] | among(["»"])[pieces] & (facing == 0)] = -1
    return facing


def _pair_doubles(
    stream: Stream,
    places: Places,
    facing: NDArray[np.int8],
    paragraphs: NDArray[np.int32],
    roles: _Roles,
) -> None:
    """Sort the double quotes into `roles`. Unlike single ones, they are never apostrophes."""
    # A quote that could face either way does the opposite of the one before it in its paragraph.
    for index in np.flatnonzero(facing == 0).tolist():
        inside = index > 0 and paragraphs[index - 1] == paragraphs[index] and facing[index - 1] > 0
        facing[index] = -1 if inside else 1
    # Older printers repeat the opening quote on each line of a speech.
    lines = stream.lines[places]
    repeated = (facing > 0) & (stream.lines[places - 1] != lines)
    repeated &= np.append(False, (facing[:-1] > 0) & (np.diff(lines) == 1))[: len(places)]
    roles.stray += places[repeated].tolist()
    roles.opening += places[(facing > 0) & ~repeated].tolist()
    roles.closing += places[facing < 0].tolist()


class _Singles:
    """Sorts the single quotes into `roles`. One that touches a word is an apostrophe unless it has a partner.

    A word is *clipped* if an apostrophe stands for its first or last letters, as in 'tis and runnin'.
    """

    def __init__(
        self,
        stream: Stream,
        kinds: NDArray[np.uint8],
        places: Places,
        roles: _Roles,
        known: Container[str] | None,
    ) -> None:
        self._places, self._roles, self._has_corpus = places, roles, known is not None
        # These lists have an entry for each quote.
        self._follows_word = (kinds[places - 1] == Kind.WORD).tolist()
        self._touches_left = ((kinds[places - 1] == Kind.WORD) & ~stream.spaced[places]).tolist()
        self._touches_right = ((kinds[places + 1] == Kind.WORD) & ~stream.spaced[places + 1]).tolist()
        self._before, self._after = stream.texts(places - 1), stream.texts(places + 1)
        if known is None:
            self._may_clip_next = (np.bincount(stream.pieces)[stream.pieces[places + 1]] < _COMMON).tolist()
        else:
            self._may_clip_next = [f"'{word.lower()}" in known for word in self._after]

        self._opener = 0  # The place of an opening quote that has not been closed, or 0.
        self._closer = 0  # The place of a mark such as that of "lovers'", which closes it if no better comes.
        self._clips_if_alone = False  # If the opener finds no partner, it is an apostrophe.
        self._is_doubtful = False  # The opener is as likely an apostrophe, so that of "runnin'" is one too.
        self._pairs = 0
        self._unpaired: list[int] = []  # Openers of speeches that go on in a new paragraph, or apostrophes.

    def pair(self, facing: NDArray[np.int8], paragraphs: NDArray[np.int32]) -> None:
        opens_paragraph = (np.diff(paragraphs, prepend=-1) > 0).tolist()
        for index, (place, faces) in enumerate(zip(self._places.tolist(), facing.tolist(), strict=True)):
            if opens_paragraph[index]:
                self._settle()
            if faces > 0 or (faces == 0 and not self._opener and self._touches_right[index]):
                self._take_opening(index, place)
            elif faces < 0 and self._touches_left[index]:
                self._take_word_end(index, place)
            elif self._opener:
                self._close(place)
                self._settle()
            else:
                (self._roles.closing if faces else self._roles.stray).append(place)
        self._settle()
        self._settle_unpaired()

    def _take_opening(self, index: int, place: int) -> None:
        """A quote that faces right either opens a speech or clips the next word."""
        word = self._after[index] if self._touches_right[index] else ""
        initial, follows_word = word[:1] or " ", self._follows_word[index]
        # After a mark, a quote before a common word most likely takes a speech up again.
        dropped_h = initial in _AFTER_CLIPPING and (follows_word or len(word) == 1)
        looks_clipped = dropped_h or (initial.islower() and self._may_clip_next[index])
        in_speech = self._opener and not self._closer and not self._clips_if_alone
        if word.lower() in _CLIPPED_FRONT or (looks_clipped and follows_word and in_speech):
            self._roles.before_word.append(place)
        else:
            self._settle()
            self._opener, self._is_doubtful = place, word.lower() in _PERHAPS_CLIPPED_FRONT
            self._clips_if_alone = looks_clipped or self._is_doubtful

    def _take_word_end(self, index: int, place: int) -> None:
        """A quote at the end of a word closes a speech, clips the word or makes it a possessive."""
        word = self._before[index].lower()
        is_far = place - self._opener > _LONGEST_CITED
        is_possessive = is_far and word.endswith("s") and self._after[index][0].islower()
        may_clip = word.endswith(_PERHAPS_CLIPPED_END)
        if not self._opener or word in _CLIPPED_END or is_possessive or (self._is_doubtful and may_clip):
            self._roles.after_word.append(place)
        else:
            self._close(place)
            if not may_clip:
                self._settle()

    def _close(self, place: int) -> None:
        """Make this the opener's partner for now. An earlier partner was an apostrophe after all."""
        if self._closer:
            self._roles.after_word.append(self._closer)
        self._closer = place

    def _settle(self) -> None:
        """Give the opener and its partner their roles, as no later quote can close it."""
        if self._closer:
            self._pairs += 1
            self._roles.opening.append(self._opener)
            self._roles.closing.append(self._closer)
        elif self._opener:
            (self._roles.before_word if self._clips_if_alone else self._unpaired).append(self._opener)
        self._opener = self._closer = 0

    def _settle_unpaired(self) -> None:
        """In a text that sets its speech in single quotes, these open speeches. In others they may clip."""
        quotes_speech = not self._has_corpus and self._pairs >= len(self._unpaired)
        indices = self._places.searchsorted(self._unpaired).tolist()
        for place, index in zip(self._unpaired, indices, strict=True):
            is_clipped = self._touches_right[index] and self._may_clip_next[index] and not quotes_speech
            (self._roles.before_word if is_clipped else self._roles.opening).append(place)
