"""A text should hold to one scene.

Each text has a home: a passage that the seed picks, the topic's words, or those kept of a draft. It opens
there. It prefers the passages that have most words in common with that home, and the words that they favour.
"""

from random import Random

import numpy as np

from verseloom.corpora.arrays import Floats, Longs, runs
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
_OPENINGS, _OPENING_WORDS, _AWAY = 4, 4, 3.0
"""A text opens as one of so many sentences at home does, for so many words, or pays this for each."""
_SHOWN = 2
_MOST_COMPARED = 10_000
_SMALL = 6.0
"""A word with less surprise than this says nothing of a subject."""


class Passages:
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
        self._will, self._topic = will, sorted(topic)
        self._index, self._all = index, index.derive(Passages)
        self._is_topic, self._is_kept = index.listed(topic), index.listed(kept)

    def begin(self, random: Random, effort: int) -> None:
        index, passages, tokens = self._index, self._all, self._index.corpus.tokens
        home = int(passages.odds.searchsorted(random.random() * passages.odds[-1]))
        wanted = np.zeros(len(index.uses))
        words = tokens[home * _PASSAGE : (home + 1) * _PASSAGE]
        wanted[words] = passages.telling[words]
        wanted += 20 * self._is_topic + 4 * passages.telling * self._is_kept
        compared = self._compared(home)
        likeness = wanted[
            tokens.take(passages.starts[compared, None] + np.arange(_PASSAGE), mode="clip")
        ].sum(1)
        scene = compared[
            np.argsort(-likeness, kind="stable")[: max(int(_SCENE * len(compared)), _LEAST_SCENE)]
        ]
        self.passages = [self._sentences_in(start) for start in passages.starts[scene[:_SHOWN]].tolist()]
        """The text of those nearest to home, for a guide to catch their voice."""
        positions = runs(passages.starts[scene], np.minimum(len(tokens) - passages.starts[scene], _PASSAGE))
        self._away = _AWAY * self._will / (1 + effort)
        self._in_scene = np.zeros(len(passages.starts))
        self._in_scene[scene] = _IN_SCENE
        door = passages.starts[random.choice(scene.tolist()) if self._is_topic.any() else home]
        first = int(index.sentence_starts.searchsorted(door + random.randrange(_PASSAGE)))
        self._openings = index.sentence_starts.take(range(first - _OPENINGS, first), mode="wrap")
        self.pools = [np.sort(index.tokens.ranks[each]) for each in (positions, self._openings - 1)]
        uses, expected = (
            np.bincount(tokens[positions], minlength=len(wanted)),
            index.uses * len(positions) / len(tokens),
        )
        favour = np.log((uses + 1) / (expected + 1)) * np.minimum(passages.telling, 1)
        self._of_word = _FAVOURED * favour + _ON_TOPIC * self._is_topic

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
        scores = self._in_scene[options.positions // _PASSAGE] * self._index.is_word[options.ids]
        if len(
            first := np.flatnonzero(
                (options.words_in_text < _OPENING_WORDS) & self._index.is_word[options.ids]
            )
        ):
            along = options.positions[first, None] - self._openings
            scores[first] -= self._away * ~((along >= 0) & (along <= options.shared[first, None])).any(1)
        return np.asarray(self.weight * (scores + self._of_word[options.ids]))
