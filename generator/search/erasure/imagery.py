"""An erasure should keep what can be seen, heard and felt, and lose the page's argument and small talk."""

import numpy as np

from verseloom.corpora.arrays import Floats
from verseloom.corpora.words import word_list
from verseloom.guides.builtin import builtin
from verseloom.guides.choice import is_english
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
"""A word is compared with so many of each list. With such a lead for either, it counts in full."""
_IMAGE, _ON_TOPIC = 2.0, 3.5
_SMALL = 6.4
"""A word with less surprise than this is neither."""


class Imagery(Term):
    def __init__(self, index: IndexedCorpus, topic: frozenset[str]) -> None:
        self._worth = index.derive(vividness) + _ON_TOPIC * index.listed(topic)

    def score(self, options: Options) -> Floats:
        return np.asarray(self.weight * self._worth[options.ids])


def vividness(index: IndexedCorpus) -> Floats:
    """Per token id, in nats. The built-in guide's word vectors say which list a word is more like."""
    vocabulary = index.corpus.vocabulary
    if not index.derive(is_english):
        return np.zeros(len(vocabulary))
    vivid, dry = (
        np.sort(builtin().likeness(vocabulary, sorted(words)), 1)[:, -_NEAREST:].mean(1)
        for words in (_VIVID, _DRY)
    )
    counts = index.is_word & ~index.is_name & (builtin().surprise(vocabulary) > _SMALL)
    return np.asarray(_IMAGE * np.clip((vivid - dry) / _PLAINLY, -1, 1) * counts)
