"""What each draft is heading for: the end of its line or sentence, and the words that its rules wish for."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verseloom.constraints.forms.measures import Measure
from verseloom.constraints.forms.verse import Verse, VerseState
from verseloom.constraints.protocol import TEXT_END, Phrase, Wish
from verseloom.draft import Draft
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.pauses import Pauses
from verseloom.index.suffixes import WIDTH, Ints
from verseloom.scoring.length import WORDS_PER_SYLLABLE
from verseloom.scoring.rhymes import good_rhymes
from verseloom.scoring.sentences import usual_length
from verseloom.search.lookahead import Goal, Lookahead
from verseloom.search.plan import Plan

_HORIZON = 8
"""An anchor is looked for up to so many words ahead."""
_ROOM_FOR_AN_ENDING = 3
"""The words that a wish should leave in its line."""
_UNKNOWN_WORD = 0.6
"""The weight of a wish, in verse, for a word that the corpus lacks."""
_COUNTER = Measure(words=(1, _HORIZON))
"""A measure that only counts words, for anchors that are not tied to a meter."""
_AT_A_PAUSE, _AT_A_STOP, _AT_WILL = "pause", "stop", "will"
"""How a line or a sentence is to end. Where a rule gives the text's last word, it may stop there at will."""
_NO_STOP = -7.0
"""The outlook of a word that the corpus goes on after, where a sentence is to end."""
_Words = frozenset[str] | None
"""A set of allowed words, or None if any word will do."""


class Aim(NamedTuple):
    """One anchor that a draft is heading for, with the draft's state in that anchor's look-ahead."""

    lookahead: Lookahead
    goal: Goal
    state: int
    is_met: bool = False
    """The draft stands on the anchor, and lacks only marks."""
    weight: float = 1
    more: float = 0
    """How many aims will follow this one."""


class Anchors:
    def __init__(self, plan: Plan) -> None:
        self._plan, self._index = plan, plan.index
        self._counter = plan.index.derive(Lookahead, _COUNTER, None, plan.sieve.key, frozenset[str]())
        self._closing = max([each.closes_with() for each in plan.constraints], key=len, default=())
        self._stages = len(plan.form.lines) or plan.form.sentences or 1
        self._length = usual_length(plan.form, plan.least_words)
        self._line_goals: dict[tuple[int, _Words], Goal] = {}
        self.lookaheads = [self._lookahead(line.measure) for line in plan.form.lines]

    def aims(self, draft: Draft, effort: int) -> Iterator[Aim]:
        """The draft's aims. In verse the first is its line's end. More effort gives wishes more weight."""
        plan, place = self._plan, draft.place
        room, pressure = _HORIZON, 1 + effort / 2
        if plan.verse:
            yield (end := self._line_end(plan.verse, plan.verse_state(draft)))
            if plan.form.lines[place.line].measure.meter:
                words_left = WORDS_PER_SYLLABLE * end.lookahead.steps.left.item(end.state)
                room = int(min(max(words_left - _ROOM_FOR_AN_ENDING, 0), room))
        else:
            # Nothing else ends a sentence, so its aims weigh more as it grows.
            length = (len(draft.words) - place.sentence_start) // WIDTH
            pressure *= max(length / self._length * 2, 1)
            yield from (aim._replace(weight=pressure) for aim in self._sentence_end(draft, length))
        if draft.opens_line and (words := plan.sieve.first_words[place.line]):
            yield self._aim(self._index.derive(_goal, self._counter, words, None), Wish(after=0))
        yield from self._wishes(draft, effort, room, pressure)

    def _wishes(self, draft: Draft, effort: int, room: int, pressure: float) -> Iterator[Aim]:
        """An aim for each wish of the rules. An urgent one must be met within `room` words."""
        plan, place = self._plan, draft.place
        # A wish that can wait weighs more as the text goes on, so that not all are granted at its start.
        stage = place.line if plan.verse else len(place.sentences)
        ripeness = 1 if effort else min(2 * (stage + 1) / self._stages, 1)
        for wish in plan.rules.wishes(draft.states):
            if wish.phrases != TEXT_END:
                goal = self._index.derive(_wished, self._counter, wish.phrases, wish.picks, None)
                is_due = wish.urgent or wish.after is not None
                timed = replace(wish, within=room) if wish.urgent and room < _HORIZON else wish
                # The user's word may be one that the corpus lacks, and is then as near here as anywhere.
                weight = (1 if is_due else ripeness) * (_UNKNOWN_WORD if plan.verse and not goal.holds else 1)
                yield self._aim(goal, timed)._replace(weight=weight * pressure)
            elif (wish.after or wish.within or 0) < _HORIZON:
                yield self._aim(
                    self._index.derive(_goal, self._counter, None, _AT_A_STOP), wish, not wish.after
                )

    def _aim(self, goal: Goal, wish: Wish, is_met: bool = False) -> Aim:
        """An aim at the goal, as many words away as the wish allows."""
        if wish.after is not None and wish.after < _HORIZON:
            slots = _COUNTER.end >> wish.after + 1
        else:
            slots = _COUNTER.end - max(
                _COUNTER.end >> (_HORIZON if wish.within is None else wish.within + 1), 1
            )
        return Aim(self._counter, goal, self._counter.steps.state_of(slots), is_met, 1, wish.more)

    def _line_end(self, verse: Verse, state: VerseState) -> Aim:
        line, lookahead = state.line, self.lookaheads[state.line]
        key = line, verse.endings.answers(line, state.ways[0])
        if key not in self._line_goals:
            self._line_goals[key] = self._line_goal(verse, *key)
        return Aim(
            lookahead, self._line_goals[key], lookahead.steps.state_of(state.slots), bool(state.closed)
        )

    def _line_goal(self, verse: Verse, line: int, answers: _Words) -> Goal:
        """Where a line should end. `answers` are the words that its rhyme allows."""
        index, form, lookahead = self._index, verse.form, self.lookaheads[line]
        is_last = line + 1 == len(form.lines)
        ends = _AT_A_STOP if is_last or form.ends_sentence(line) else _AT_A_PAUSE
        words = self._plan.sieve.last_words[line]
        if is_last and words:
            ends = _AT_WILL
        if verse.fixed[line] and verse.fixed[line] not in self._plan.sieve.words:
            return index.derive(_goal, lookahead, None, _AT_A_PAUSE)
        if is_last and len(self._closing) > 1 and not form.lines[line].tail:
            return index.derive(_wished, lookahead, frozenset([self._closing]), None, ends)
        if answers is not None or verse.endings.calls[line]:
            words = index.derive(good_rhymes, verse, line, answers)
        return index.derive(_goal, lookahead, words, ends)

    def _sentence_end(self, draft: Draft, length: int) -> Iterator[Aim]:
        """An aim at the text's last words or at a stop, unless the sentence is still too short for one."""
        plan, index, place = self._plan, self._index, draft.place
        is_last = len(place.sentences) + 1 >= self._stages
        if is_last and (words := plan.sieve.last_words[0]) and not plan.rules.dictators:
            goal = index.derive(_goal, self._counter, words, _AT_WILL)
            if len(self._closing) > 1:
                goal = index.derive(_wished, self._counter, frozenset([self._closing]), None, _AT_WILL)
            yield self._aim(goal, Wish(), draft.last.word in words)
        elif length >= self._length - _HORIZON // 2:
            yield self._aim(index.derive(_goal, self._counter, None, _AT_A_STOP), Wish(), True)

    def _lookahead(self, measure: Measure) -> Lookahead:
        plan = self._plan
        ear = plan.verse.ear if plan.verse and measure.meter else None
        return self._index.derive(Lookahead, measure, ear, plan.sieve.key, plan.supplied - plan.sieve.words)


def occurrences(
    index: IndexedCorpus, phrases: frozenset[Phrase], picks: Callable[[str], bool] | None
) -> Ints:
    """The positions at which the phrases start, or the words that `picks` accepts.

    If the corpus lacks a phrase, its longest opening is found instead, since a seam may complete it.
    """
    words = index.words
    singles = (
        filter(picks, list(words.ids)[1:]) if picks else sorted(each[0] for each in phrases if len(each) == 1)
    )
    found = [index.positions_of(*singles)]
    for phrase in sorted(each for each in phrases if len(each) > 1):
        found.append(
            words.positions[words.find(phrase[: max(words.suffixes.longest(words.pack(phrase)), 1)])]
        )
    return np.concatenate(found)


def _wished(
    index: IndexedCorpus,
    lookahead: Lookahead,
    phrases: frozenset[Phrase],
    picks: Callable[[str], bool] | None,
    ends: str | None,
) -> Goal:
    """A goal at the first word of each phrase. With `ends`, it is at the last word of the one phrase."""
    if not ends:
        return lookahead.goal_at(occurrences(index, phrases, picks), None)
    (phrase,) = phrases
    while not len(places := index.words.find(phrase)) and len(phrase) > 1:
        phrase = phrase[1:]
    return lookahead.goal_at(index.words.positions[places + len(phrase) - 1], index.derive(_values, ends))


def _goal(index: IndexedCorpus, lookahead: Lookahead, words: _Words, ends: str | None) -> Goal:
    return lookahead.goal_on(words, index.derive(_values, ends) if ends else None)


def _values(index: IndexedCorpus, ends: str) -> NDArray[np.float32]:
    """Per position: the logarithm of how good it is to end there, for one way of ending."""
    pauses = index.derive(Pauses)
    if ends == _AT_A_PAUSE:
        return pauses.after
    values = index.tables.get("stops", lambda: (pauses.after + np.float32(_NO_STOP)) * ~pauses.is_last)
    return np.asarray(values if ends == _AT_A_STOP else values / np.float32(-_NO_STOP / 2))
