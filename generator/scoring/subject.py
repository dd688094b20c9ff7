"""A text should hold to one scene.

The corpus is cut into passages of equal length. Each text has a *home*: a passage that the seed picks, with
the topic's words and those kept from a draft. Its *scene* is the passages that have most words in common with
that home. The text opens at home, and then prefers the scene's passages and the words that are common in
them.
"""

from random import Random

import numpy as np

from verseloom.corpora.arrays import Floats, Longs, Places, runs
from verseloom.corpora.marks import OPEN_QUOTE
from verseloom.corpora.render import render
from verseloom.draft import tokens_of
from verseloom.index.indexed import IndexedCorpus
from verseloom.scoring.term import Options, Term

_PASSAGE = 128
"""In tokens."""
_SCENE, _LEAST_SCENE = 0.025, 12
"""The share of all passages that make up a scene, and the fewest."""
_IN_SCENE, _FAVOURED, _ON_TOPIC = 0.3, 0.7, 3.5
"""The rewards for a word that is taken from the scene, one that the scene favours, and one of the topic."""
_OPENINGS, _OPENING_WORDS, _AWAY = 4, 4, 3.0
"""A text should open as one of `_OPENINGS` sentences at home does.

Each of its first `_OPENING_WORDS` words that does not costs `_AWAY`.
"""
_SHOWN = 2
"""How many passages a guide is shown."""
_MOST_COMPARED = 10_000
_SMALL = 6.0
"""A word with less surprise than this says nothing of a subject."""


class Passages:
    """The start of each passage, its odds of being home (summed), and how telling each word is."""

    def __init__(self, index: IndexedCorpus) -> None:
        tokens = index.corpus.tokens
        self.starts = np.arange(0, len(tokens), _PASSAGE)
        self.telling = np.clip(index.surprise - _SMALL, 0, 3) * (index.is_word & ~index.is_name)
        # Talk and names tie a passage to its plot, so it makes a poor home for a text that stands alone.
        is_tie = index.is_name | index.listed(frozenset([OPEN_QUOTE]))
        ties = index.tables.get("ties", lambda: np.add.reduceat(is_tie[tokens], self.starts, dtype=np.int32))
        self.odds = np.cumsum(1 / (2 + ties))


class Subject(Term):
    is_of_places = True

    def __init__(
        self, index: IndexedCorpus, topic: frozenset[str], kept: frozenset[str], will: float
    ) -> None:
        """`will` multiplies the cost of opening away from home."""
        self._will, self._topic = will, sorted(topic)
        self._index, self._all = index, index.derive(Passages)
        self._is_topic, self._is_kept = index.listed(topic), index.listed(kept)

    def begin(self, random: Random, effort: int) -> None:
        index, starts, odds = self._index, self._all.starts, self._all.odds
        home = int(odds.searchsorted(random.random() * odds[-1]))
        scene = self._scene(home)
        self.passages = [self._sentences_in(start) for start in starts[scene[:_SHOWN]].tolist()]
        """The text of the passages that are most like home, for a guide to catch their voice."""
        self._in_scene = np.zeros(len(starts))
        self._in_scene[scene] = _IN_SCENE
        positions = runs(starts[scene], np.minimum(len(index.corpus.tokens) - starts[scene], _PASSAGE))
        self._of_word = _FAVOURED * self._favour(positions) + _ON_TOPIC * self._is_topic

        # The passage that the seed picked may have nothing to do with a topic, but those of the scene do.
        start = starts[random.choice(scene.tolist()) if self._is_topic.any() else home]
        first = int(index.sentence_starts.searchsorted(start + random.randrange(_PASSAGE)))
        self._openings = index.sentence_starts.take(range(first - _OPENINGS, first), mode="wrap")
        self._away = _AWAY * self._will / (1 + effort)
        self.pools = [np.sort(index.tokens.ranks[each]) for each in (positions, self._openings - 1)]

    def _scene(self, home: int) -> Longs:
        """The numbers of the passages that are most like home, the most alike first."""
        passages, tokens = self._all, self._index.corpus.tokens
        wanted = np.zeros(len(self._index.uses))
        words = tokens[home * _PASSAGE : (home + 1) * _PASSAGE]
        wanted[words] = passages.telling[words]
        wanted += 20 * self._is_topic + 4 * passages.telling * self._is_kept
        compared = self._compared(home)
        ids = tokens.take(passages.starts[compared, None] + np.arange(_PASSAGE), mode="clip")
        size = max(int(_SCENE * len(compared)), _LEAST_SCENE)
        return compared[np.argsort(-wanted[ids].sum(1), kind="stable")[:size]]

    def _favour(self, positions: Places) -> Floats:
        """For each token id: by how many nats it is commoner at these positions than in the whole corpus."""
        tokens, in_all = self._index.corpus.tokens, self._index.uses
        uses = np.bincount(tokens[positions], minlength=len(in_all))
        expected = in_all * len(positions) / len(tokens)
        return np.asarray(np.log((uses + 1) / (expected + 1)) * np.minimum(self._all.telling, 1))

    def _compared(self, home: int) -> Longs:
        """All passages, or in a large corpus some: spread evenly, near home, and on the topic."""
        count = len(self._all.starts)
        if count <= _MOST_COMPARED:
            return np.arange(count)
        stride, words = count // _MOST_COMPARED + 1, self._index.words
        on_topic = words.positions[words.sample(self._topic, _MOST_COMPARED // 4)[0]] // _PASSAGE
        near = np.arange(max(home - _MOST_COMPARED // 8, 0), min(home + _MOST_COMPARED // 8, count))
        return np.unique(np.concatenate([np.arange(home % stride, count, stride), near, on_topic]))

    def _sentences_in(self, start: int) -> str:
        corpus, to_end = self._index.corpus, self._index.tokens.to_sentence_end
        first, last = (at + int(to_end[at]) for at in (start, min(start + _PASSAGE, len(to_end) - 1)))
        return render(tokens_of([(first, min(last, first + 2 * _PASSAGE))], corpus))

    def score(self, options: Options) -> Floats:
        is_word = self._index.is_word[options.ids]
        scores = self._in_scene[options.positions // _PASSAGE] * is_word
        if len(first := np.flatnonzero((options.words_in_text < _OPENING_WORDS) & is_word)):
            along = options.positions[first, None] - self._openings
            scores[first] -= self._away * ~((along >= 0) & (along <= options.shared[first, None])).any(1)
        return np.asarray(self.weight * (scores + self._of_word[options.ids]))
