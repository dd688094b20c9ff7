"""The slips of English grammar that a small guide lets through when it may have any word of a page."""

import numpy as np

from verseloom.corpora import english
from verseloom.corpora.arrays import Flags, Floats, Longs
from verseloom.corpora.tokens import BOUNDARY, LINE_BREAK, Token
from verseloom.index.suffixes import Ints
from verseloom.scoring.term import Options, Term
from verseloom.search.erasure.page import Page
from verseloom.search.erasure.roles import DETERMINER, EDGE, FINITE, LINK, MODIFIERS, SUBJECT, TENSED, VERBS

_SLIP = 5.0
_LINK = 1.5
"""A preposition costs this for each earlier one in its clause."""
_LIST, _LONGEST_LIST = 2.0, 3
"""A pause after a clause with no verb costs this for each earlier pause in its sentence, up to so many."""
_EMPTY_OPENING = 2.5
"""For a sentence that opens on "it was" or the like."""
_LOOKED_BACK = 24
"""A clause is looked for in so many of the draft's last tokens."""


class Syntax(Term):
    is_of_places = True

    def __init__(self, page: Page) -> None:
        def listed(words: str) -> Flags:
            return page.listed(words.split())[page.corpus.tokens]

        # Each of these is per position.
        self._is_noun, self._is_modifier = page.plays([english.NOUN]), page.plays(MODIFIERS)
        self._is_edge, self._is_link = page.plays([EDGE]), page.plays([LINK])
        self._is_verb, self._is_tensed = page.plays(VERBS), page.plays(TENSED)
        self._is_finite, self._is_determiner = page.plays([FINITE]), page.plays([DETERMINER])
        self._is_subject = page.plays([SUBJECT]) | listed("it you")
        self._needs_noun = self._is_determiner & ~listed("this that these those her all some both")
        self._is_one, self._is_empty = listed("a an this every each another"), listed("it there")
        self._is_plural = page.flags(_is_plural)[page.corpus.tokens] & self._is_noun
        self._is_pause, self._is_boundary = (
            page.is_pause[page.corpus.tokens],
            page.corpus.tokens == BOUNDARY.id,
        )
        heads = np.maximum.accumulate(np.arange(len(self._is_noun)) * ~self._is_modifier)
        self._is_counted = self._is_noun & ~self._is_plural & self._is_determiner[np.roll(heads, 1)]
        """A singular noun that has a determiner on the page, and so may well need one."""

    def score(self, options: Options) -> Floats:
        rows, at, is_cut = options.rows, options.positions, options.is_seam
        trails = options.trails[:, : -_LOOKED_BACK - 1 : -1]
        in_clause, in_sentence = _until(self._is_edge[trails]), _until(self._is_boundary[trails])
        # The last token that is no modifier says what the next must agree with.
        head = trails[np.arange(len(trails)), (~self._is_modifier[trails]).argmax(1)][rows]
        after_noun = self._is_noun[last := trails[rows, 0]]

        def count(flags: Flags, where: Flags) -> Longs:
            return _count(flags, trails, where)[rows]

        has_subject = (count(self._is_noun, in_sentence) + count(self._is_subject, in_sentence)) > 0
        may_go_on = self._is_subject[head] | self._is_tensed[np.where(self._is_finite[at], last, head)]
        slips = [
            self._is_plural[at] & self._is_one[head],  # a boughs
            self._is_noun[at] & after_noun & is_cut,  # the face gallery
            self._is_counted[at] & ~self._is_determiner[head] & ~after_noun,  # she was trait
            ~(self._is_noun[at] | self._is_modifier[at]) & self._needs_noun[head] & is_cut,  # a got
            self._is_tensed[at] & (count(self._is_tensed, in_clause) > 0) & ~may_go_on,  # it was a man fell
            self._is_finite[at] & ~has_subject,  # sounded like a crash
        ]
        costs = _SLIP * np.sum(slips, 0) + _LINK * self._is_link[at] * count(self._is_link, in_clause)
        is_listed = self._is_pause[at] & (count(self._is_verb, in_clause) == 0)
        costs += _LIST * is_listed * count(self._is_pause, in_sentence).clip(1, _LONGEST_LIST)
        costs += _EMPTY_OPENING * self._is_empty[at] * (options.words_in_sentence == 0)
        return np.asarray(-self.weight * costs * (options.ids > LINE_BREAK.id))


def _is_plural(token: Token) -> bool:
    return bool((noun := english.noun_lemma(token.word)) and noun[1])


def _until(flags: Flags) -> Flags:
    """In each row, which columns come before its first flag.

    >>> _until(np.array([[False, True, False]])).tolist()
    [[True, False, False]]
    """
    return np.asarray(~np.logical_or.accumulate(flags, 1))


def _count(flags: Flags, trails: Ints, where: Flags) -> Longs:
    return np.asarray((flags[trails] & where).sum(1))
