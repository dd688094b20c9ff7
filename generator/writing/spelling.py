"""Lets a model of characters or subwords obey rules that speak of whole words."""

from dataclasses import replace
from functools import lru_cache

from verseloom.constraints.protocol import TEXT_START, Constraint, Wish
from verseloom.corpora.errors import InputError
from verseloom.corpora.split import Splitter
from verseloom.corpora.tokenize import tokenize
from verseloom.corpora.tokens import BOUNDARY, Token
from verseloom.index.indexed import IndexedCorpus
from verseloom.search.novelty import Novelty
from verseloom.search.obstacles import check_lengths
from verseloom.search.rules import Rules, States, having
from verseloom.search.task import Decoding, Task

_AUTO_ORDERS = {"char": 4, "subword": 3}
_State = tuple[str, States, bytes, int]
"""The end of the word being spelt, the rules' states, the packed words, and where this sentence ends."""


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

    def build() -> IndexedCorpus:
        vocabulary = [replace(piece, word=str(piece.id)) for piece in pieces.corpus.vocabulary[2:]]
        corpus = replace(pieces.corpus, vocabulary=pieces.corpus.vocabulary[:2] + vocabulary)
        return IndexedCorpus(corpus, pieces.tokens.suffixes.positions)

    order = _AUTO_ORDERS[splitter.kind] if task.is_auto else task.orders[0]
    return pieces.table("spelt", None, build), replace(
        task,
        constraints=(Spelling(words, splitter, task),),
        orders=range(order, order + 1),
        is_novel=False,
        decoding=task.decoding or Decoding(),
    )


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
        text, states, words, sentence_end = state
        if token.joins_left:
            return token.text + text, states, words, sentence_end
        tokens = [*[BOUNDARY] * (token is BOUNDARY), *_tokens(token.text + text)]
        read = self._rules.read(states, reversed(tokens)) if states else [states] * (len(tokens) + 1)
        if len(read) <= len(tokens) or not all(map(self._rules.allows, tokens)):
            return None
        words = self._words.pack([each.word for each in tokens if each.word]) + words
        if token is not BOUNDARY:
            return "", read[-1], words, sentence_end
        is_new = not self._novelty or self._novelty.passes_sentence(words, len(words) - sentence_end)
        return ("", read[-1], words, len(words)) if is_new and len(words) > sentence_end else None

    def accepts(self, state: _State) -> bool:
        return self._rules.accepts(state[1]) and (not self._novelty or self._novelty.passes_text(state[2]))

    def word_range(self) -> tuple[int, float]:
        return max([each.word_range()[0] for each in self._rules.readers], default=0), float("inf")

    def approves(self, text: str) -> bool:
        return self._rules.approves(text)

    def wish(self, state: _State) -> Wish | None:
        wishes = [
            wish for wish in self._rules.wishes(state[1]) if wish.phrases and wish.phrases != TEXT_START
        ]
        return self._in_pieces(wishes[0], not state[0]) if wishes else None

    def _wish_in_pieces(self, wish: Wish, is_between_words: bool) -> Wish:
        opening = [BOUNDARY] * wish.opening
        spellings = [
            self._splitter([*opening, *tokenize(" ".join(phrase))])[len(opening) :] for phrase in wish.phrases
        ]
        return Wish(
            frozenset([tuple(map(str, ids)) for ids in spellings]),
            0 if wish.after == 0 and is_between_words else None,
            wish.opening,
        )

    def __str__(self) -> str:
        return " with ".join(self._names) or "spelling"


@lru_cache(1 << 16)
def _tokens(text: str) -> list[Token]:
    # The tokenizer is slow to start, and most of what is spelt is one plain word.
    return (
        [Token(-1, text, text.lower())]
        if text.isascii() and text.isalpha()
        else tokenize(text)
        if text
        else []
    )
