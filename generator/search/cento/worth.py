"""A cento's line should suit the poem's subject, and bear being taken from its own poem."""

from random import Random

import numpy as np

from verseloom.corpora.arrays import Floats, Longs
from verseloom.corpora.marks import CLOSERS
from verseloom.corpora.tokens import BOUNDARY
from verseloom.corpora.words import word_list
from verseloom.index.abuse import ABUSE
from verseloom.index.clauses import SUBORDINATORS, verbs
from verseloom.scoring.rhymes import weakness
from verseloom.scoring.term import Options, Term
from verseloom.search.cento.lines import Lines
from verseloom.search.cento.sequel import opens_line
from verseloom.search.cento.vectors import Vectors
from verseloom.search.plan import Plan

# What a line's flaws cost.
_NAME = 4.0
_QUOTE_OR_BRACKET = 8.0
_INNER_STOP = 3.0
_NO_MARK_AT_END = 4.0
_NO_VERB = 2.0
_ABUSE = 20.0
_DEPENDS, _RELATIVES = 3.0, "that which who whom whose lest than"
"""For a line that opens on such a word, or on "when": the clause that it depends on may never come."""
_LIST, _WORDS_TO_A_MARK = 2.0, 6
"""For each mark in a line beyond one to so many words. Lists would win on their many telling words."""
_OPEN_STANZA, _OPEN_POEM, _MIDWAY = 7.0, 14.0, 10.0
"""For a stanza or a poem that ends in mid-sentence, and for a poem that begins there."""
_AT_HOME, _ON_TOPIC, _WHIM = 10.0, 3.5, 1.5
_AS_AT_HOME = 0.6
"""A line gains nothing by being more like the subject than this, or a few would be in every poem."""
_HOMES = 12
"""The seed picks so many lines, and the one that stands best alone sets the subject."""


class Worth(Term):
    is_of_places = True

    def __init__(self, plan: Plan) -> None:
        assert plan.verse
        index, self._verse = plan.index, plan.verse
        self._index, self._lines, self._vectors = index, index.derive(Lines), index.derive(Vectors)
        self._is_topic = index.listed(plan.task.topic_words)
        tokens, lines = index.corpus.tokens, self._lines
        is_aside = index.listed([*CLOSERS, *CLOSERS.values()])
        self._flaws = lines.total(
            (_NAME * index.is_name + _QUOTE_OR_BRACKET * is_aside + _ABUSE * index.listed(ABUSE))[tokens]
        )
        self._flaws += _INNER_STOP * (lines.total(tokens == BOUNDARY.id) - lines.ends_sentence)
        self._flaws += _NO_MARK_AT_END * index.is_word[tokens[lines.stops - 1]]
        self._flaws += _NO_VERB * (lines.total(index.derive(verbs)) == 0)
        inner_marks = lines.stops - lines.starts - lines.sizes - lines.ends_sentence - 1
        self._flaws += _LIST * np.maximum(inner_marks - lines.sizes // _WORDS_TO_A_MARK, 0)
        self._flaws += _DEPENDS * index.listed(word_list(f"{SUBORDINATORS} {_RELATIVES}"))[lines.first_ids]
        self._opens_midway = tokens[lines.starts - 1] != BOUNDARY.id

    def begin(self, random: Random, effort: int) -> None:
        lines, tokens = self._lines, self._index.corpus.tokens
        if self._is_topic.any():
            home = self._vectors.of_words(np.flatnonzero(self._is_topic))
        else:
            some = np.array([random.randrange(len(lines.starts)) for _ in range(_HOMES)])
            home = self._vectors.of_lines(some)[(self._vectors.weights[some] - self._flaws[some]).argmax()]
        whims = np.random.default_rng(random.getrandbits(64)).gumbel(size=len(lines.starts))
        self._worth = (
            _AT_HOME * np.minimum(self._vectors.likeness(home), _AS_AT_HOME)
            - self._flaws
            + _WHIM * (1 + effort) * whims
        )
        self._worth += _ON_TOPIC * (lines.total(self._is_topic[tokens]) > 0)

    def of_lines(self, number: int, lines: Longs) -> Floats:
        """The worth of some lines of the corpus as line `number` of the poem, rhyme aside."""
        form, worth = self._verse.form, self._worth[lines]
        if form.ends_sentence(number):
            is_last = number + 1 == len(form.lines)
            worth = worth - (_OPEN_POEM if is_last else _OPEN_STANZA) * ~self._lines.ends_sentence[lines]
        return np.asarray(worth - _MIDWAY * form.opens_sentence(number) * self._opens_midway[lines])

    def score(self, options: Options) -> Floats:
        scores, number = np.zeros(len(options.ids)), options.line
        opening = np.flatnonzero(opens_line(options))
        lines, which = np.unique(self._lines.at(options.positions[opening]), return_inverse=True)
        worth = self.of_lines(number, lines)
        if self._verse.form.lines[number].rhyme:
            vocabulary, ids = options.corpus.vocabulary, self._lines.last_ids[lines].tolist()
            costs = {id_: weakness(self._verse, number, vocabulary[id_].word) for id_ in set(ids)}
            worth -= [costs[id_] for id_ in ids]
        scores[opening] = worth[which]
        return self.weight * scores
