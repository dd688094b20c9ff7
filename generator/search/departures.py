"""The moves that do not follow the corpus: line breaks, the user's tokens, and edges that a rule forces."""

from collections.abc import Iterator

import numpy as np

from verseloom.corpora.marks import CLOSERS, STOPS
from verseloom.corpora.tokens import BOUNDARY, Token
from verseloom.draft import Draft
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.stand_ins import after_similar, stand_ins
from verseloom.index.suffixes import Ints, pack
from verseloom.search.moves import Move
from verseloom.search.plan import Plan

_FIRST_BOUNDARY = np.zeros(1, np.int32)
_CLOSING_MARKS = frozenset(CLOSERS.values())
_ENDING_MARKS = STOPS | _CLOSING_MARKS
_JOINS_LOOKED_AT, _STAND_INS_LOOKED_AT = 64, 2000


class Departures:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._index = plan.index
        self._first_words, self._last_words = plan.sieve.first_words, plan.sieve.last_words

    def of(self, draft: Draft) -> Iterator[tuple[Move, Ints]]:
        """Each move, with the positions at which it can be made."""
        plan, index, line = self._plan, self._index, draft.place.line
        if plan.verse and plan.verse_state(draft).closed:
            yield Move.BREAK, np.array([draft.gap - 1], np.int32)
        if draft.nesting:
            return
        if plan.rules.dictators:
            yield from self._dictated(draft)
            if plan.rules.insists(draft.states):
                return
        if (words := self._first_words[line]) and draft.opens_line and draft.opens_sentence:
            yield Move.LEAP, index.derive(_positions, words)
        if line + 1 == len(self._last_words) and draft.last.word in (self._last_words[-1] or ()):
            stop = index.derive(_usual_stop)
            yield (Move.STOP, stop) if len(stop) else (Move.CLOSE, _FIRST_BOUNDARY)
        if plan.task.crosses_similar and draft.last.word:
            yield Move.LEAP, index.derive(after_similar, index.corpus.tokens.item(draft.gap - 1))

    def _dictated(self, draft: Draft) -> Iterator[tuple[Move, Ints]]:
        """The moves that set down the user's tokens, go on from them, or end a sentence among them."""
        rules = self._plan.rules
        token = rules.dictated(draft.states)
        if token is BOUNDARY:
            yield Move.CLOSE, _FIRST_BOUNDARY
            return
        # After a stop from the corpus, its sentence must be closed and counted before the user's go on.
        if token and not self._has_stopped(draft):
            yield Move.GIVE, self._stand_ins(draft, token)
        if draft.last.id < 0 and draft.last.word and not rules.insists(draft.states):
            # Any word may follow the user's. Those that lead to her next word are offered as well.
            yield Move.LEAP, self._index.words.positions
            for wish in rules.wishes(draft.states):
                if wish.after in (1, None) and len(wish.phrases) == 1 and (phrase := min(wish.phrases)):
                    yield Move.LEAP, self._index.derive(_words_before, phrase[0])
        if (draft.last.id < 0 or rules.insists(draft.states)) and self._may_close(draft, token):
            yield Move.CLOSE, _FIRST_BOUNDARY

    def _may_close(self, draft: Draft, token: Token | None) -> bool:
        """May a sentence end among the user's tokens? `token` is the one that is dictated next, if any."""
        rules = self._plan.rules
        if draft.last.text in _ENDING_MARKS:
            return not token or token.text not in _CLOSING_MARKS
        # The user's line may lack a stop. It then ends a sentence only where none are counted.
        is_uncounted = self._plan.form.sentences is None or rules.accepts(draft.states)
        return not token and rules.insists(draft.states) and is_uncounted

    def _has_stopped(self, draft: Draft) -> bool:
        """Do its last tokens come from the corpus and end a sentence, with any closing mark?"""
        corpus = self._index.corpus
        marks = [corpus.vocabulary[id_].text for id_ in corpus.tokens[draft.gap - 2 : draft.gap]]
        return draft.depth > 1 and marks[-1] in _ENDING_MARKS and not STOPS.isdisjoint(marks)

    def _stand_ins(self, draft: Draft, token: Token) -> Ints:
        """Where the corpus has the token after the draft's last ones, or else anywhere."""
        tokens = self._index.corpus.tokens
        positions = self._index.derive(stand_ins, token.word or token.text)
        if not len(positions):  # A mark that the corpus lacks leaves the context as it was.
            return np.array([draft.gap - 1], np.int32)
        for length in (2, 1):
            run = [*tokens[max(draft.gap - length, 0) : draft.gap], tokens[positions[0]]]
            joined = self._index.tokens.suffixes.find(pack(run))
            joined = joined[:: len(joined) // _JOINS_LOOKED_AT + 1] + (len(run) - 1)
            if self._index.corpus.vocabulary[run[-1]].word == token.word and len(joined):
                return np.asarray(joined)
        positions = positions[:: len(positions) // _STAND_INS_LOOKED_AT + 1]
        joined = positions[tokens[positions - 1] == tokens[draft.gap - 1]]
        return np.asarray(joined if len(joined) else positions)


def _positions(index: IndexedCorpus, words: frozenset[str]) -> Ints:
    return index.positions_of(*sorted(words))


def _words_before(index: IndexedCorpus, word: str) -> Ints:
    positions = index.derive(stand_ins, word) - 1
    return positions[index.is_word[index.corpus.tokens[positions]]]


def _usual_stop(index: IndexedCorpus) -> Ints:
    """One position of the mark on which most sentences end, if that is a stop."""
    lasts = index.sentence_ends - 1
    usual = int(np.bincount(index.corpus.tokens[lasts]).argmax())
    return np.asarray(
        lasts[index.corpus.tokens[lasts] == usual][: index.corpus.vocabulary[usual].text in STOPS]
    )
