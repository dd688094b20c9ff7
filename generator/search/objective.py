"""The one score that the search tries to raise."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np

from verseloom.corpora.arrays import Flags, Floats
from verseloom.corpora.errors import InputError
from verseloom.corpora.tokens import Token
from verseloom.guides.blend import with_counts
from verseloom.guides.protocol import AnyGuide
from verseloom.index.suffixes import Ints
from verseloom.scoring.breaks import Breaks
from verseloom.scoring.copying import Copying
from verseloom.scoring.echoes import Echoes
from verseloom.scoring.grammar import Grammar
from verseloom.scoring.length import Length
from verseloom.scoring.line_lengths import LineLengths
from verseloom.scoring.lists import Lists
from verseloom.scoring.pairs import Pairs
from verseloom.scoring.rarity import Rarity
from verseloom.scoring.rhymes import Rhymes
from verseloom.scoring.seams import Seams
from verseloom.scoring.sentences import Sentences
from verseloom.scoring.shares import Shares
from verseloom.scoring.subject import Subject
from verseloom.scoring.term import Options, Term
from verseloom.scoring.voice import Voice
from verseloom.scoring.whim import Whim
from verseloom.search.finding import Finding
from verseloom.search.plan import Plan

_SHORT, _MOST_WHIM = 108, 4.5
"""Under `_SHORT` words, the seed's random preferences weigh more, or short texts would come out alike."""
_FORCED = -9.0
"""The guide's lowest score for a token that a rule asks for. Any lower, and it would be put off."""
_UNHEARD = -3.0
"""The score of a token that the guide is not asked about, because no draft has a choice."""
_COLDEST = 0.1
"""A lower temperature counts as this one."""


class Trust(NamedTuple):
    """The beam's settings and weights, which depend on how far its guide can be trusted.

    A guide notices most bad seams. Without one, seams must be few and sentences short.
    """

    width: int
    pace: float
    """About what a word scores."""
    seams: float
    """The weight of the seam term."""
    end_stopped: float
    """The cost of a line that ends a sentence."""
    refund: float = 0
    """A reward for each word. Each word lowers a probability, so without it long words would win."""
    echo: float = 3.0
    """The cost of repeating a telling word. It is lower for a guide that repeats to hold a thread."""
    weights: Mapping[type[Term], float] = {}
    """The terms that count for more or less than usual, and by what factor."""
    shortlist: int = 7
    """The options that the guide prices for each draft."""
    last_words: int = 4
    """The drafts that begin a line are picked to have about so many different last words."""


_GUIDED = Trust(width=24, pace=-2.5, seams=1.1, end_stopped=2.2)
_EDITED = _GUIDED._replace(
    seams=0.9, refund=2.7, echo=0.8, weights={Voice: 2.2, Sentences: 1.5, Whim: 0.5, Rarity: 1.5, Breaks: 1.6}
)
_UNGUIDED_VERSE, _UNGUIDED_PROSE = Trust(10, -7, 8, -2), Trust(10, -4.5, 3, 0)


_ERASED = _GUIDED._replace(pace=-1.5, refund=2.0, shortlist=30, last_words=24, weights={Voice: 1.5})
_QUOTED = _GUIDED._replace(width=40, pace=0, last_words=20, weights={})
_ERASED_WORDS, _WIDEST = 2600, 128
"""An erasure's beam is `_ERASED_WORDS` divided by its length in words, and at most `_WIDEST`."""


class Objective:
    def __init__(self, plan: Plan, shares: Shares | None, finding: Finding | None = None) -> None:
        index, task = plan.index, plan.task
        self._editor, trust, guide = task.editor, _trust(plan), task.guide
        whim = min(max(_SHORT / max(task.usual_words, 1), 1), _MOST_WHIM)
        if guide and task.is_erasure:
            from verseloom.search.erasure.score import guide_for_erasure

            guide = guide_for_erasure(guide)
        self.guide: AnyGuide = with_counts(guide, index)
        self.width, self.usual_pace = task.beam or trust.width, trust.pace
        self.shortlist, self.last_words = trust.shortlist, trust.last_words
        self._refunds = trust.refund * index.is_word
        self._temperature = max(task.decoding.temperature, _COLDEST) if task.decoding else 1
        kept = plan.supplied if plan.rules.dictators else frozenset()
        self._topic = task.topic
        self._subject = None if finding else Subject(index, task.topic_words, kept, whim)
        self.terms = finding.terms() if finding else self._terms_of_splicing(plan, trust, whim)
        if plan.verse and task.constraints:
            self.terms += [Length(index, plan.least_words, plan.most_words, len(plan.form.lines))]
        for term in self.terms:
            term.weight *= trust.weights.get(type(term), 1)
        suits_rhymes = self._editor and not finding
        self._pairs = Pairs(plan.verse, list(index.words.ids)[1:]) if plan.verse and suits_rhymes else None
        self.terms += [*filter(None, [self._pairs, shares]), *task.terms]

    def _terms_of_splicing(self, plan: Plan, trust: Trust, whim: float) -> list[Term]:
        index, task = plan.index, plan.task
        terms = [Seams(index, task.orders, trust.seams), Whim(index, whim), *filter(None, [self._subject])]
        if not task.is_spelt:
            terms += [
                Grammar(index),
                Echoes(index, trust.echo),
                Voice(index, plan.supplied),
                Sentences(index, plan.form, plan.least_words),
            ]
        if task.guide:  # Only a guide favours stock phrases enough to need this.
            terms += [Rarity(index)]
        if self._editor or task.line_lengths is not None:
            terms += [Lists(index)]
        if plan.verse:
            terms += [Breaks(index, plan.form, trust.end_stopped), Rhymes(plan.verse)]
        if task.line_lengths is not None:
            terms += [LineLengths(index, plan.form, task.line_lengths)]
        if plan.novelty:
            terms += [Copying(index, plan.longest_run, plan.form)]
        return terms

    def begin(self, random: Random, effort: int) -> Any:
        """Begin an attempt at a text, and return the guide's first state."""
        for term in self.terms:
            term.begin(random, effort)
        opening = self.guide.start(self._topic, self._subject.passages if self._subject else ())
        if self._pairs and (editor := self._editor):
            self._pairs.suit(lambda words: np.asarray(editor.suits(opening.own, words)))
        return opening

    @property
    def pools(self) -> list[Ints]:
        return [pool for term in self.terms for pool in term.pools]

    def read_ahead(self, readings: Sequence[tuple[Any, Sequence[Token]]]) -> Sequence[Any]:
        """Have the editor read some tokens after each of some states."""
        states = self.guide.read(*zip(*readings, strict=True))
        if self._editor:
            self._editor.judge([state.own for state in states])
        return states

    def of_places(self, options: Options) -> Floats:
        """Each option's score from the cheap terms, which tell positions apart and pick the shortlist."""
        return _total([term for term in self.terms if term.is_of_places], options)

    def of_tokens(
        self, options: Options, states: Sequence[Any] | None, tokens: Sequence[Token], is_forced: Flags
    ) -> Floats:
        """The guide's opinion, unless `states` is None, with the terms that `of_places` leaves out."""
        priced, merits = np.flatnonzero(~options.is_break), np.zeros(len(options.drafts))
        if states is None:
            options.opinions[priced] = _UNHEARD
        elif len(priced):
            asked = [tokens[number] for number in priced.tolist()]
            options.opinions[priced] = self.guide.score(states, options.rows[priced], asked)
        if states and self._editor and len(rows := np.unique(options.rows)):
            merits[rows] = self._editor.judge([states[row].own for row in rows])
        options.opinions[is_forced] = np.maximum(options.opinions[is_forced], _FORCED)
        others = _total([term for term in self.terms if not term.is_of_places], options)
        opinions = options.opinions + merits[options.rows] + self._refunds[options.ids]
        return np.asarray(opinions / self._temperature + others)


def _trust(plan: Plan) -> Trust:
    task = plan.task
    if task.is_cento:
        return _QUOTED._replace(width=_EDITED.width) if task.editor else _QUOTED
    if task.is_erasure:
        width = min(max(_ERASED_WORDS // max(task.usual_words, 1), _GUIDED.width), _WIDEST)
        return _ERASED._replace(shortlist=12) if task.editor else _ERASED._replace(width=width)
    if task.guide:
        return _EDITED if task.editor else _GUIDED
    return _UNGUIDED_VERSE if plan.verse else _UNGUIDED_PROSE


def _total(terms: Sequence[Term], options: Options) -> Floats:
    total = np.zeros(len(options.rows))
    for term in terms:
        scores = np.asarray(term.score(options), float)
        if scores.shape != total.shape or not np.isfinite(scores).all():
            raise InputError(f"The term {type(term).__name__} must give one finite number for each option.")
        total += scores
    return total
