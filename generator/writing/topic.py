"""Keeps a text to a subject."""

from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np

from verseloom.constraints.protocol import Constraint, Phrase, Wish, phrase_of
from verseloom.corpora.errors import InputError
from verseloom.corpora.tokens import BOUNDARY, LINE_BREAK, Token
from verseloom.diagnosis.obstacles import near_spellings
from verseloom.guides.protocol import Editor
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.meanings import learnt_vectors, pretrained_likeness, telling_words

VECTORS = ("corpus", "pretrained")
_RELATED = 12
"""So many related words are taken for each word of the topic."""
_SUITED = 40
"""A pretrained guide picks so many words for the whole topic."""
_LINES_APART = 3
_ENDINGS = ("", "s", "es", "'s", "ed", "ing", "y")


class Topic(Constraint[tuple[int, bool]]):
    """Each sentence of prose, or at least every third line of verse, holds a word of the subject.

    The state counts the lines read since the last such word, and says whether there was one.
    """

    advice = "name more words, or commoner ones"

    def __init__(
        self,
        index: IndexedCorpus,
        text: str,
        vectors: str | None,
        lines: int,
        editor: Editor[Any] | None = None,
    ) -> None:
        if vectors not in (None, *VECTORS):
            raise InputError(f"The vectors are {' or '.join(VECTORS)}, not {vectors!r}.")
        topic = phrase_of(text)
        self._text = text
        self._lines = lines
        if editor and not vectors:
            self.words = suited_words(index, text, editor)
        else:
            self.words = index.derive(related_words, topic, vectors or "corpus")
        self._wish = Wish(frozenset([(word,) for word in self.words]), urgent=True)

    def start(self) -> tuple[int, bool]:
        return 1, False

    def extend(self, state: tuple[int, bool], token: Token) -> tuple[int, bool] | None:
        lines, is_met = state
        if token.word in self.words:
            return 0, True
        if token is LINE_BREAK:
            return (lines + 1, is_met) if lines < _LINES_APART else None
        if token is BOUNDARY and not self._lines:
            return None if lines else (1, True)
        return state

    def accepts(self, state: tuple[int, bool]) -> bool:
        return state[1] and state[0] < _LINES_APART

    def wish(self, state: tuple[int, bool]) -> Wish | None:
        # The score draws the text to its subject all the time. The rule presses only when it must.
        is_due = self._lines < _LINES_APART or state[0] >= _LINES_APART - 1
        return self._wish if state[0] and is_due else None

    def __str__(self) -> str:
        return f'the topic "{self._text}"'


def related_words(index: IndexedCorpus, topic: Phrase, vectors: str) -> frozenset[str]:
    known = [word for word in topic if word in index.words.ids]
    if vectors == "corpus" and (unknown := [word for word in topic if word not in known]):
        raise InputError(
            f'The corpus lacks the word "{unknown[0]}", so it cannot tell what is related. '
            f"Its nearest spellings are {near_spellings(unknown[0], index)}. "
            "Pretrained vectors (--vectors pretrained) know any word, and so does a pretrained guide."
        )
    names = {token.word for token in index.corpus.vocabulary if token.text[:1].isupper()}
    words = list(dict.fromkeys([*topic, *(word for word in telling_words(index.words) if word not in names)]))
    if vectors == "pretrained":
        likeness = pretrained_likeness(words, topic)
    else:
        table = learnt_vectors(index.words, words)
        likeness = table @ table[[words.index(word) for word in topic]].T
    # Rounding keeps the last bits of a machine's arithmetic from changing the choice.
    likeness = np.round(likeness, 3)
    nearest = np.argsort(-likeness, axis=0, kind="stable")[: min(_RELATED, len(words) // 50)]
    related = {*known, *_inflections(topic), *(words[row] for row in nearest.ravel().tolist())}
    return frozenset(word for word in related if word in index.words.ids)


def suited_words(index: IndexedCorpus, text: str, editor: Editor[Any]) -> frozenset[str]:
    """The words that a phrase of any kind makes likelier, and those of its own that say something."""
    telling = {token.word for token in compress(index.corpus.vocabulary, index.is_telling)}
    words = [word for word in telling_words(index.words) if word in telling] or list(index.words.ids)[1:]
    gains = np.asarray(editor.suits(editor.start(text, ()), words))
    best = np.argsort(-gains, kind="stable")[: min(_SUITED, len(words) // 20 + 1)]
    own = [word for word in phrase_of(text) if word in words or word not in index.words.ids]
    suited = {*own, *_inflections(own), *(words[row] for row in best.tolist())}
    return frozenset(word for word in suited if word in index.words.ids)


def _inflections(topic: Sequence[str]) -> set[str]:
    """Forms that a topic's words may have. The corpus says which of them are real.

    >>> sorted(_inflections(["sea"]))
    ['sea', "sea's", 'seas']
    """
    stems = {
        word.removesuffix(ending) for word in topic for ending in ("", "s") if len(word) - len(ending) > 2
    }
    return {
        stem + ending for stem in stems for ending in _ENDINGS if len(stem) > 3 or ending in ("", "s", "'s")
    }
