"""Lets a model of characters or subwords obey rules that speak of whole words."""

from dataclasses import replace
from functools import lru_cache

from verseloom.constraints.protocol import TEXT_END, Constraint, Wish
from verseloom.corpora.errors import InputError
from verseloom.corpora.spelling.split import Splitter
from verseloom.corpora.tokenize import tokenize
from verseloom.corpora.tokens import BOUNDARY, Token
from verseloom.diagnosis.obstacles import check_lengths
from verseloom.index.indexed import IndexedCorpus
from verseloom.search.novelty import Novelty
from verseloom.search.rules import Rules, States, having
from verseloom.task import Decoding, Task

_AUTO_ORDERS = {"char": 4, "subword": 3}
_State = tuple[str, States, bytes, int]
"""The word being spelt, the rules' states, the packed words, and where this sentence starts."""


def spelt(
    pieces: IndexedCorpus, words: IndexedCorpus, splitter: Splitter, task: Task
) -> tuple[IndexedCorpus, Task]:
    """The index and the task in which the search takes each piece for a word."""
    if task.form.lines or having("dictates", task.constraints):
        raise InputError(f"Verse and templates are written in whole words, not with {splitter.kind} tokens.")

    if len(task.orders) > 1 and not task.is_auto:
        raise InputError(f"With {splitter.kind} tokens the order is one number, not a range.")
    if task.constraints:
        check_lengths(task.constraints)

    order = _AUTO_ORDERS[splitter.kind] if task.is_auto else task.orders[0]
    return pieces.derive(_as_words), replace(
        task,
        constraints=(Spelling(words, splitter, task),),
        orders=range(order, order + 1),
        is_novel=False,
        is_spelt=True,
        decoding=task.decoding or Decoding(),
    )


def _as_words(pieces: IndexedCorpus) -> IndexedCorpus:
    vocabulary = [replace(piece, word=str(piece.id)) for piece in pieces.corpus.vocabulary[2:]]
    corpus = replace(pieces.corpus, vocabulary=pieces.corpus.vocabulary[:2] + vocabulary)
    return IndexedCorpus(corpus, pieces.tokens.suffixes.positions)


class Spelling(Constraint[_State]):
    def __init__(self, words: IndexedCorpus, splitter: Splitter, task: Task) -> None:
        self._words = words.words
        self._splitter = splitter
        self._rules = Rules(task.constraints)
        self._names = [*map(str, task.constraints), *["novelty"] * task.is_novel]
        self._novelty = Novelty(words.words, task.max_copy, task.constraints) if task.is_novel else None
        self._in_pieces = lru_cache(None)(self._wish_in_pieces)

    def start(self) -> _State:
        return "", self._rules.start, b"", 0

    def extend(self, state: _State, token: Token) -> _State | None:
        text, states, words, start = state
        if token.joins_left:
            return text + token.text, states, words, start
        tokens = [*_tokens(text), *[BOUNDARY] * (token is BOUNDARY)]
        if (read := self._rules.read(states, tokens)) is None or not all(map(self._rules.allows, tokens)):
            return None
        size, words = len(words), words + self._words.pack([each.word for each in tokens if each.word])
        if self._novelty and not self._novelty.passes_growth(words, size):
            return None
        if token is not BOUNDARY:
            return token.text, read, words, start
        is_new = not self._novelty or self._novelty.passes_sentence(words[start:])
        return ("", read, words, len(words)) if is_new and len(words) > start else None

    def accepts(self, state: _State) -> bool:
        return self._rules.accepts(state[1]) and (not self._novelty or self._novelty.passes_text(state[2]))

    def word_range(self) -> tuple[int, float]:
        return max([each.word_range()[0] for each in self._rules.readers], default=0), float("inf")

    def approves(self, text: str) -> bool:
        return self._rules.approves(text)

    def wish(self, state: _State) -> Wish | None:
        text, states = state[:2]
        # The rules hear a word only once it is whole, so ask what they would wish for after it.
        after = self._rules.read(states, _tokens(text)) if text else None
        wishes = [wish for wish in self._rules.wishes(states) if wish.phrases and wish.phrases != TEXT_END]
        if not wishes or (after is not None and wishes[0] not in self._rules.wishes(after)):
            return None
        spellings = self._in_pieces(min(wishes[0].phrases)[0], not state[2] and wishes[0].after == 0)
        done = next(
            (n for n in range(len(spellings), 0, -1) if self._spell(spellings[:n]) == text.lower()), 0
        )
        rest = tuple(str(id_) for id_ in spellings[done:])
        return Wish(frozenset([rest]), 0 if done else None, more=len(rest) - 1) if rest else None

    def _wish_in_pieces(self, word: str, is_opening: bool) -> list[int]:
        opening = [BOUNDARY] * is_opening
        return list(self._splitter([*opening, *tokenize(word)])[len(opening) :])

    def _spell(self, ids: list[int]) -> str:
        return "".join([self._splitter.vocabulary[id_].text for id_ in ids]).lower()

    def __str__(self) -> str:
        return " with ".join(self._names) or "spelling"


@lru_cache(1 << 16)
def _tokens(text: str) -> list[Token]:
    # The tokenizer is slow to start, and most of what is spelt is one plain word.
    if text.isascii() and text.isalpha():
        return [Token(-1, text, text.lower())]
    return tokenize(text) if text else []
