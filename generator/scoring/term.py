"""The one protocol that the built-in terms of the score and users' own share."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from random import Random

import numpy as np
from numpy.typing import ArrayLike

from verseloom.corpora.arrays import Flags, Floats, Longs
from verseloom.corpora.corpus import Corpus
from verseloom.corpora.tokens import BOUNDARY, LINE_BREAK, Token
from verseloom.draft import Draft
from verseloom.index.suffixes import WIDTH, Ints

REMEMBERED = 160
"""How many of a draft's last tokens a term can see. It is about a sonnet."""


@dataclass
class Options:
    """Tokens that might come next, each after one of some drafts. All the drafts are in the same line."""

    corpus: Corpus
    drafts: Sequence[Draft]
    trails: Ints
    """A row for each draft: the corpus positions of its last tokens, line breaks aside, padded with 0."""
    history: Ints
    """The ids of those tokens."""

    rows: Longs
    """The number of the option's draft. This array and all below have one entry for each option."""
    positions: Longs
    ids: Ints
    is_seam: Flags
    """The option leaves the draft's run, and so makes a seam."""
    shared: Longs
    """How many of the draft's last tokens stand before it in the corpus too."""
    copied: Longs
    """How many words there are in those shared tokens and the option together."""
    left: Floats
    """The fewest syllables, or in a line without meter words, that its line would still need."""
    ending: Ints
    """The id of the line's last word if the option settles it, and otherwise 0.

    In a metered line, the word that fills the meter settles it, before the line break comes.
    """
    opinions: Floats
    """The logarithm of the option's probability, by the guide. It is 0 until places have been chosen."""

    def take(self, which: Longs) -> "Options":
        """Only the options with these numbers, after the same drafts."""
        values = [getattr(self, field.name) for field in fields(self)]
        return Options(*values[:4], *(column[which] for column in values[4:]))

    @property
    def line(self) -> int:
        return self.drafts[0].place.line

    @property
    def tokens(self) -> list[Token]:
        return [*map(self.corpus.vocabulary.__getitem__, self.ids.tolist())]

    @cached_property
    def is_break(self) -> Flags:
        return np.asarray(self.ids == LINE_BREAK.id)

    @cached_property
    def is_end(self) -> Flags:
        """The option is the boundary that ends a sentence."""
        return np.asarray(self.ids == BOUNDARY.id)

    @cached_property
    def previous(self) -> Ints:
        return np.asarray(self.history[self.rows, -1])

    @cached_property
    def in_sentence(self) -> Flags:
        """For each token of `history`: it is in its draft's unfinished sentence."""
        return ~np.logical_or.accumulate(self.history[:, ::-1] == BOUNDARY.id, 1)[:, ::-1]

    @cached_property
    def words_in_text(self) -> Longs:
        """How many words come before the option. The next two count only those of its line or sentence."""
        return self._word_counts([len(each.words) for each in self.drafts])

    @cached_property
    def words_in_line(self) -> Longs:
        return self._word_counts([len(each.words) - each.place.line_start for each in self.drafts])

    @cached_property
    def words_in_sentence(self) -> Longs:
        return self._word_counts([len(each.words) - each.place.sentence_start for each in self.drafts])

    def _word_counts(self, sizes: list[int]) -> Longs:
        """A count of words for each option, from a size in bytes for each draft."""
        return np.asarray(np.array(sizes)[self.rows] // WIDTH)


class Term:
    """A part of a text's score, which is summed over its tokens. A term prefers; only a rule forbids.

    The unit is the nat: 0.7 makes up for a word's being half as likely.
    """

    weight = 1.0
    """The built-in terms multiply their scores by it."""
    is_of_places = False
    """Its score depends on where in the corpus a token comes from, so it helps to choose that place."""
    pools: Sequence[Ints] = ()
    """Sets of places that the search should look at, each as its sorted ranks."""

    def begin(self, random: Random, effort: int) -> None:
        """Called before each attempt at a text. `effort` counts the attempts that failed."""

    def score(self, options: Options) -> ArrayLike:
        """What each option adds to its draft's score."""
        raise NotImplementedError
