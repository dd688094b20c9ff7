"""Places in the corpus that stand in for the user's own tokens, so that text can grow on from them."""

import numpy as np

from verseloom.corpora.tokens import Token
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.suffixes import Ints, pack
from verseloom.search.pools import Pool

_JOIN_BY_CLASS = 16
"""The cost of putting the user's word before one whose class follows it in the corpus."""
_JOIN_ANYHOW = 60
_ENDINGS = ((4, 12), (3, 20), (2, 60))
"""An ending of so many letters is common if so many words have it."""
_MOST_STAND_INS = 300


class StandIns:
    def __init__(self, index: IndexedCorpus) -> None:
        self._index = index

    def of(self, token: Token) -> Ints:
        """Positions that show what precedes a token of the user's: its own, or those of words like it."""
        return self._index.table("stand-ins", token.word or token.text, lambda: self._stand_ins(token), 256)

    def best(self, tokens: list[Token], follows: int | None, slack: int, demand: Pool | None) -> Ints:
        """Those for the leftmost of some tokens, given rightmost first, that fit on both sides.

        `follows` is the gap of the word to their right. With too little slack for that join, there are none.
        """
        corpus, ids = self._index.corpus, self._index.corpus.tokens
        positions = self.of(tokens[0])
        if follows is not None:
            if tokens[0].text[0].isupper():
                # A word that opens a sentence goes on as it does where it opens one.
                places = self._index.words.places
                positions = or_else(positions[places[positions] == places[positions - 1]], positions)
            after = ids[positions + 1]
            fitting = positions[after == ids[follows]]
            if not len(fitting) and slack >= _JOIN_BY_CLASS:
                classes = self._index.classes.of_token
                fitting = positions[classes[after] == classes[ids[follows]]]
                # Fewer than one passage in twenty is chance, not a habit of the word's.
                fitting = fitting[: len(fitting) * (20 * len(fitting) >= len(positions))]
            if not len(fitting) and slack < _JOIN_ANYHOW:
                return positions[:0]
            positions = or_else(fitting, positions)
        if len(tokens) > 1:
            positions = self.of(tokens[-1])
            positions = or_else(positions[ids[positions + 1] == ids[self.of(tokens[-2])[0]]], positions)
        if demand and not tokens[-1].word:
            # Before a mark, any pause that follows a wanted word will do.
            places, gaps = self._index.words.places, demand.gaps
            is_pause = (places[gaps + 1 - (ids[gaps] == 0)] == places[gaps]) & (
                places[gaps] > places[gaps - 1]
            )
            return or_else(gaps[is_pause & (corpus.nesting[gaps] == 0)], positions)
        return or_else(demand.among(self.of(tokens[-1])), positions) if demand else positions

    def _stand_ins(self, token: Token) -> Ints:
        corpus, find = self._index.corpus, self._index.tokens.suffixes.find
        positions = self._index.positions_of(token.word)
        if not len(positions):
            ids = self._kin(token)
            positions = np.concatenate([find(pack([id_])) for id_ in ids]) if ids else self._nouns()
        unquoted = positions[corpus.nesting[positions] == 0]
        return unquoted if len(unquoted) else self._index.sentence_ends - 1

    def _kin(self, token: Token) -> list[int]:
        """The same mark; or words with an unknown word's ending, which hints at its part of speech."""
        vocabulary = self._index.corpus.vocabulary
        if not token.word:
            return [each.id for each in vocabulary if each.text == token.text]
        for length, enough in _ENDINGS:
            alike = [each.id for each in vocabulary if each.word.endswith(token.word[-length:])]
            if len(alike) >= enough:
                return alike[-_MOST_STAND_INS:]
        return []

    def _nouns(self) -> Ints:
        """Most unknown words are nouns, and so are most words after "the"."""
        after = self._index.positions_of("the") + 1
        return after if len(after) else self._index.words.positions


def or_else(preferred: Ints, others: Ints) -> Ints:
    return preferred if len(preferred) else others
