"""An erasure should keep what can be seen, heard and felt, and lose the page's argument and small talk."""

from random import Random

import numpy as np

from verseloom.corpora.arrays import Floats
from verseloom.corpora.words import word_list
from verseloom.guides.builtin import builtin
from verseloom.guides.choice import is_english
from verseloom.index.abuse import ABUSE
from verseloom.index.indexed import IndexedCorpus
from verseloom.scoring.term import Options, Term

_VIVID = word_list(
    """light dark night moon sun star sky sea river water rain wind snow fire stone earth grass leaves tree
    bird flower garden window door road shadow heart hand eyes face voice breath blood sleep dream love grief
    silence alone cold soft white blue morning evening summer winter burning fell sing"""
)
_DRY = word_list(
    """however therefore consideration respect circumstances operation matter business particular question
    fact case general certainly rather quite really usually sort various regard purpose opinion position
    account extent said replied sir yes oh anything course"""
)
_NEAREST, _PLAINLY = 5, 0.3
"""A word is compared with its `_NEAREST` in each list. A lead of `_PLAINLY` for one counts in full."""
_IMAGE, _ON_TOPIC, _WHIM = 2.8, 3.5, 2.0
_LONG, _PER_LETTER, _UNKNOWN, _ABUSE = 8, 0.7, 2.0, 20.0
"""The costs of each letter beyond so many, of a word that the guide cannot judge, and of a slur."""
_SMALL = 6.4
"""A word with less surprise than this is too common to be vivid or dry."""


class Imagery(Term):
    def __init__(self, index: IndexedCorpus, topic: frozenset[str]) -> None:
        self._is_telling = index.is_telling
        self._worth = index.derive(vividness) + _ON_TOPIC * index.listed(topic)

    def begin(self, random: Random, effort: int) -> None:
        """Each attempt likes some words more and some less, so that seeds differ."""
        whims = np.random.default_rng(random.getrandbits(64)).standard_normal(len(self._worth))
        self._liked = self._worth + _WHIM * (1 + effort / 2) * whims * self._is_telling

    def score(self, options: Options) -> Floats:
        return np.asarray(self.weight * self._liked[options.ids])


def vividness(index: IndexedCorpus) -> Floats:
    """Per token id: a reward in nats for being like the vivid words, or a cost for being like the dry."""
    vocabulary = index.corpus.vocabulary
    if not index.derive(is_english):
        return np.zeros(len(vocabulary))
    vivid, dry = (
        np.sort(builtin().likeness(vocabulary, sorted(words)), 1)[:, -_NEAREST:].mean(1)
        for words in (_VIVID, _DRY)
    )
    counts = index.is_word & ~index.is_name & (builtin().surprise(vocabulary) > _SMALL)
    letters = np.array([len(token.word) for token in vocabulary])
    heavy = _PER_LETTER * np.maximum(letters - _LONG, 0) + _UNKNOWN * (vivid == 0)
    heavy += _ABUSE * index.listed(ABUSE)
    return np.asarray((_IMAGE * np.clip((vivid - dry) / _PLAINLY, -1, 1) - heavy) * counts)
