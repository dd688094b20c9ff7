"""A cento's line should follow on from the last, in grammar and in sense, and come from elsewhere."""

import numpy as np

from verseloom.corpora.arrays import Flags, Floats, runs
from verseloom.corpora.tokens import BOUNDARY
from verseloom.index.indexed import IndexedCorpus
from verseloom.scoring.seams import Judge
from verseloom.scoring.term import Options, Term
from verseloom.scoring.voice import PEOPLE, people, tenses
from verseloom.search.cento.lines import Lines
from verseloom.search.cento.vectors import Vectors

_SEAM, _OTHER_PAUSE = 1.0, 6.0
"""A seam's weight, and the cost of going on in mid-sentence after a stop, or the other way round."""
_THREAD = 8.0
_CROWDED, _OTHER_TENSE = 1.5, 3.0
_SAME_OPENING, _SAME_WORD = 2.5, 2.0
_NEIGHBOURS, _SAME_POEM = 30, 15.0
"""Lines so near each other in the corpus are taken to be of one poem."""
_REFUND = 0.7
"""The share of its surprise that a token gets back."""
_JOIN, _LATER = 2, 0.25
"""The guide counts in full for a line's first `_JOIN` words, and with the weight `_LATER` after them."""


def opens_line(options: Options) -> Flags:
    is_between = [draft.is_between_lines for draft in options.drafts]
    return np.asarray(np.array(is_between)[options.rows])


class Sequel(Term):
    """A line is chosen at its first token, so that is where all of it is judged."""

    is_of_places = True

    def __init__(self, index: IndexedCorpus) -> None:
        self._index, self._lines, self._vectors = index, index.derive(Lines), index.derive(Vectors)
        self._judge, self._tenses, self._people = (
            index.derive(Judge),
            index.derive(tenses),
            index.derive(people),
        )
        lines, tokens = self._lines, index.corpus.tokens
        self._tense_of = np.sign(lines.total(self._tenses))
        self._people_in = np.stack(
            [lines.total(self._people[tokens] == person) > 0 for person in range(1, len(PEOPLE) + 1)], 1
        )

    def score(self, options: Options) -> Floats:
        scores = np.zeros(len(options.ids))
        if len(opening := np.flatnonzero(opens_line(options))):
            begun = options.take(opening)
            scores[opening] = -self._voice(begun) - (
                self._join(begun) + self._sense(begun) if options.line else 0
            )
        return self.weight * scores

    def _join(self, options: Options) -> Floats:
        """The cost of the seam between the last line and each new one."""
        tokens, at = options.corpus.tokens, options.positions
        own = np.array([draft.gap for draft in options.drafts])[options.rows]
        # Every line's end is a pause of a kind, so two lines share at least that.
        costs = _SEAM * self._judge.of_many(own, at, np.minimum(options.shared, 2).clip(1, at))
        is_word = self._index.is_word
        costs += _OTHER_PAUSE * ((options.previous == BOUNDARY.id) != (tokens[at - 1] == BOUNDARY.id))
        return np.asarray(costs + _OTHER_PAUSE / 2 * (is_word[options.previous] != is_word[tokens[at - 1]]))

    def _voice(self, options: Options) -> Floats:
        """The cost of each new line's bringing in another person or tense."""
        lines, rows = self._lines.at(options.positions), options.rows
        present = (self._people[options.history][:, :, None] == np.arange(1, len(PEOPLE) + 1)).any(1)
        costs = np.array([*PEOPLE.values()]) + _CROWDED * present[:, 1:].sum(1, keepdims=True)
        tense = np.sign(self._tenses[options.trails].sum(1))[rows]
        strangers = ((costs * ~present)[rows] * self._people_in[lines]).sum(1)
        return np.asarray(strangers + _OTHER_TENSE * (tense * self._tense_of[lines] < 0))

    def _sense(self, options: Options) -> Floats:
        """The cost of each new line's repeating a poem, opening or word, less a reward for its subject."""
        all_lines, rows = self._lines, options.rows
        lines, which = np.unique(all_lines.at(options.positions), return_inverse=True)
        is_start = all_lines.is_edge[options.trails] & (options.trails > 0)
        earlier = np.sort(np.where(is_start, np.arange(is_start.shape[1]), 0), 1)[:, -options.line :]
        quoted = all_lines.at(np.take_along_axis(options.trails, earlier, 1))
        thread = self._vectors.of_lines(quoted[:, -1]) @ self._vectors.of_lines(lines).T
        is_near = (abs(quoted[rows] - lines[which, None]) < _NEIGHBOURS).any(1)
        echoes = (all_lines.first_ids[quoted[rows, -4:]] == all_lines.first_ids[lines[which], None]).sum(1)
        said = np.zeros((len(options.drafts), len(self._index.is_word)), bool)
        said[np.arange(len(said))[:, None], options.history] = self._index.is_telling[options.history]
        sizes = all_lines.stops[lines] - all_lines.starts[lines]
        ids = options.corpus.tokens[runs(all_lines.starts[lines], sizes)]
        repeats = np.add.reduceat(said[:, ids], sizes.cumsum() - sizes, 1, dtype=int)
        return np.asarray(
            _SAME_POEM * is_near
            + _SAME_OPENING * echoes
            + (_SAME_WORD * repeats - _THREAD * thread)[rows, which]
        )


class Joins(Term):
    """The lines are good already. The guide is to judge how one leads to the next, not which is plainest."""

    def __init__(self, index: IndexedCorpus) -> None:
        self._surprise = index.surprise

    def score(self, options: Options) -> Floats:
        weights = np.where(options.words_in_line < _JOIN, 1, _LATER)
        gains = (options.opinions + _REFUND * self._surprise[options.ids]) * weights * ~options.is_break
        return np.asarray(self.weight * (gains - options.opinions))
