"""Which capitals are owed to the start of a sentence or a line, and which are the writer's own."""

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.arrays import Flags, Places, skip
from verseloom.corpora.cutting.dots import TITLES
from verseloom.corpora.cutting.pieces import Lexicon
from verseloom.corpora.marks import CLOSE_QUOTE, OPEN_QUOTE, Kind
from verseloom.corpora.words import word_list

_TITLES = [
    *(f"{title.capitalize()}{dot}" for title in TITLES for dot in ("", ".")),
    *word_list("Miss Sir Lady Lord Dame Aunt Uncle Doctor Captain Colonel Major Professor Saint Madam"),
]


class Capitals:
    """Sorts the capitals of a text. One is *owed* if it begins a sentence, a speech or a line of verse.

    A *shout* is a sentence or a speech that is all in capitals.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        pieces: NDArray[np.int32],
        line_starts: Flags,
        line_numbers: NDArray[np.int32],
        shouted: Flags,
    ) -> None:
        """`shouted` says which of the lexicon's pieces are all in capitals."""
        kinds = lexicon.kinds()
        places = np.flatnonzero(((kinds == Kind.WORD) & ~lexicon.lower_case()).take(pieces))
        here, before, after = pieces[places], pieces[places - 1], pieces[places + 1]
        owed = _is_owed(lexicon, pieces, line_starts, places)

        # In an opening such as "IT WAS late", the capitals run on past the first word.
        is_comma = kinds[before] == Kind.PAUSE
        runs_on = shouted[here] & shouted[np.where(is_comma, pieces[places - 2], before)]
        runs_on[1:] &= np.diff(places) == 1 + is_comma[1:]
        runs_on[:1] = False
        owed = owed[np.flatnonzero(~runs_on)[np.cumsum(~runs_on) - 1]] | owed
        shouts = _in_shouts(lexicon, pieces, places[shouted[here]])
        alone = np.unique(here[shouted[here] & ~runs_on & ~shouted[after]])
        self.stays_in_capitals = np.zeros(len(kinds), np.bool_)
        """For each piece: it is seen in a shout, or alone in capitals, as "NASA" is."""
        self.stays_in_capitals[[piece for piece in alone.tolist() if len(lexicon.texts[piece]) > 1]] = True
        self.stays_in_capitals[pieces[shouts]] = True
        is_joined = shouted[here] & (kinds[after] == Kind.SYMBOL)  # AT&T
        owed &= ~is_joined

        is_named = lexicon.among(_TITLES)[before] & ~owed
        titled = np.append(places[is_named] - 1, places[is_named])
        self.certain: Places = np.append(titled, shouts)
        """The positions of capitals that are surely the writer's own: in "Miss Green", and in shouts."""
        goes_on = (line_numbers[places] == line_numbers[places - 1]) | is_joined
        self.meant: Places = np.append(self.certain, places[goes_on & ~owed])
        """Those positions, and the positions of all other capitals that are not owed."""
        self.shows_case = np.ones(len(pieces), np.bool_)
        """For each position: its letter case shows how the word is spelt. After "?" or ":" it may not."""
        may_lead = np.isin(kinds, (Kind.STOP, Kind.OPEN, Kind.INVERTED)) | lexicon.among([":", "—"])
        self.shows_case[places[owed | may_lead[before]]] = False
        self.shows_case[shouts] = False
        self.shows_case[titled] = True
        self.uninformative = np.bincount(here[~self.shows_case[places]], minlength=len(kinds))
        """For each piece: how often it stands where its letter case shows nothing."""


def _in_shouts(lexicon: Lexicon, pieces: NDArray[np.int32], places: Places) -> Places:
    """Those of these places whose sentence or speech has no small letter."""
    is_edge = lexicon.among([" ", OPEN_QUOTE, CLOSE_QUOTE])
    has_small = np.fromiter(map(str.__ne__, lexicon.texts, map(str.upper, lexicon.texts)), np.bool_)
    passed = (~is_edge & ~has_small).take(pieces)
    for step in (-1, 1):
        places = places[is_edge[pieces[skip(places, passed, step)]]]
    return places


def _is_owed(lexicon: Lexicon, pieces: NDArray[np.int32], line_starts: Flags, places: Places) -> Flags:
    """Which of these places begin a sentence, a speech or a line of verse."""
    kinds = lexicon.kinds()
    leads = lexicon.among([" ", ".", OPEN_QUOTE])
    # Another mark may come first: a bracket, ¿, a sign, or the ” of a speech that ended on its stop.
    before, earlier = pieces[places - 1], pieces[places - 2]
    after_mark = (kinds[before] > Kind.PAUSE) & (leads[earlier] | line_starts[places - 1])
    return np.asarray(line_starts[places] | leads[before] | after_mark)
