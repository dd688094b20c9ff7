"""How the user's own words meet the corpus: at the edges of the text, and where the corpus lacks them."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from verseloom.corpora.marks import STOPS
from verseloom.corpora.tokens import BOUNDARY, Token
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.suffixes import Ints, pack
from verseloom.search.rules import AnyConstraint, having

FORCED_EDGE = 12
"""The cost of beginning or ending a text on the user's words where the corpus goes on."""
_ENDINGS = ((4, 12), (3, 20), (2, 60))
"""An ending of so many letters is common if so many words have it."""
_MOST_STAND_INS = 300


class Edges:
    def __init__(self, index: IndexedCorpus, constraints: Sequence[AnyConstraint]) -> None:
        self._index = index
        self.opening = next(
            filter(None, [each.opens_with() for each in having("opens_with", constraints)]), ()
        )
        self.closing = next(
            filter(None, [each.closes_with() for each in having("closes_with", constraints)]), ()
        )

    @cached_property
    def openers(self) -> frozenset[int]:
        """The tokens at which the text may begin in the middle of a source sentence."""
        return frozenset(self._index.corpus.tokens[self._index.positions_of(self.opening[0])].tolist())

    @cached_property
    def opener_cost(self) -> int:
        opens = self._index.corpus.tokens[self._index.positions_of(self.opening[0]) - 1] == BOUNDARY.id
        return FORCED_EDGE if opens.sum() > 1 else 0

    @cached_property
    def forced_ends(self) -> Ints:
        """The gaps at which the text may stop in the middle of a source sentence."""
        corpus = self._index.corpus
        gaps = self._index.positions_of(self.closing[-1]) + 1 if self.closing else np.empty(0, np.int32)
        return gaps[np.flatnonzero((corpus.nesting[gaps] == 0) & (corpus.tokens[gaps] != BOUNDARY.id))]

    @cached_property
    def full_stop(self) -> Token | None:
        """The corpus's usual way to end a sentence."""
        corpus = self._index.corpus
        token = corpus.vocabulary[int(np.bincount(corpus.tokens[self._index.sentence_ends - 1]).argmax())]
        return token if token.text in STOPS else None

    def stand_ins(self, token: Token) -> Ints:
        """Positions that show what precedes a token of the user's: its own, or those of words like it."""
        return self._index.table("stand-ins", token.word or token.text, lambda: self._stand_ins(token), 256)

    def _stand_ins(self, token: Token) -> Ints:
        corpus, find = self._index.corpus, self._index.tokens.suffixes.find
        kin = [each for each in corpus.vocabulary[2:] if bool(each.word) == bool(token.word)]
        ids = [each.id for each in kin if (each.word or each.text) == (token.word or token.text)]
        # A common ending tells an unknown word's part of speech.
        for length, enough in _ENDINGS:
            alike = [each.id for each in kin if each.word.endswith(token.word[-length:])]
            ids = ids or alike[-_MOST_STAND_INS:] * (len(alike) >= enough)
        positions = np.concatenate([find(pack([id_])) for id_ in ids]) if ids else self._nouns()
        unquoted = positions[corpus.nesting[positions] == 0]
        return unquoted if len(unquoted) else self._index.sentence_ends - 1

    def _nouns(self) -> Ints:
        """Most unknown words are nouns, and so are most words after "the"."""
        after = self._index.positions_of("the") + 1
        return after if len(after) else self._index.words.positions
