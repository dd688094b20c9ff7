"""Does a line still have room for the words that the user has put in it, or prose for the sentences?"""

from functools import lru_cache
from math import inf

from verseloom.constraints.forms.measures import Hearing, Measure
from verseloom.constraints.protocol import ANY_WORD, ANY_WORDS, NEW_SENTENCE, Phrase
from verseloom.constraints.sound.reading import FREE, HEAVY, PEAK, SLACK, SPARE, Reading
from verseloom.draft import Draft
from verseloom.search.plan import Plan

_ANY_READING = tuple(
    Reading((), shape)
    for start in ("", SLACK, SPARE + SLACK)
    for shape in (FREE, HEAVY, *(start + PEAK + end for end in ("", SLACK, SLACK + SPARE)))
)


def has_room(plan: Plan, draft: Draft) -> bool:
    form, place = plan.form, draft.place
    for number, rule in plan.rules.dictators if not place.is_whole else ():
        # A template of one line may be laid over several.
        is_of_this_line = (rule.lines_needed() or 1) == (len(form.lines) or 1)
        if not is_of_this_line or not (rests := rule.expects(draft.states[number])):
            continue
        if plan.verse and form.lines[place.line].tail:
            continue  # Its measure stops short of its end.
        if plan.verse:
            measure, slots = form.lines[place.line].measure, plan.verse_state(draft).slots
            if not any(_fits(measure, plan.verse.ear, slots, rest) for rest in rests):
                return False
        elif len(place.sentences) + min(rest.count(NEW_SENTENCE) for rest in rests) >= (
            form.sentences or inf
        ):
            return False
    return True


@lru_cache(1 << 16)
def _fits(measure: Measure, ear: Hearing, slots: int, rest: Phrase) -> bool:
    """Can these words and wildcards lead from these slots to the line's end?"""
    for word in rest:
        if word == ANY_WORDS:
            while (further := slots | measure.step(slots, _ANY_READING)) != slots:
                slots = further
        elif word == ANY_WORD:
            slots = measure.step(slots, _ANY_READING)
        else:
            slots = measure.step(slots, measure.usable(ear.readings(word)) if measure.meter else ())
    return bool(slots & measure.end)
