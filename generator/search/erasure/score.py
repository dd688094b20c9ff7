"""The terms by which an erasure is judged."""

from verseloom.guides.builtin import builtin
from verseloom.guides.choice import is_english
from verseloom.guides.protocol import AnyGuide
from verseloom.scoring.breaks import Breaks
from verseloom.scoring.echoes import Echoes
from verseloom.scoring.grammar import Grammar
from verseloom.scoring.rarity import Rarity
from verseloom.scoring.sentences import Sentences
from verseloom.scoring.term import Term
from verseloom.scoring.voice import Voice
from verseloom.search.erasure.cuts import Cuts
from verseloom.search.erasure.imagery import Imagery
from verseloom.search.erasure.page import Page
from verseloom.search.erasure.phrasing import Phrasing
from verseloom.search.erasure.syntax import Syntax
from verseloom.search.plan import Plan

_CONTRAST, _THEME = 0.5, 4.0
"""The built-in guide's own weights suit pairs that a writer used. Here they would favour odd ones."""
_END_STOPPED = 1.0


def guide_for_erasure(guide: AnyGuide) -> AnyGuide:
    return guide.weighing(_CONTRAST, _THEME) if guide is builtin() else guide


def erasure_terms(plan: Plan) -> list[Term]:
    page = plan.index
    assert isinstance(page, Page)
    return [
        Cuts(page),
        Imagery(page, plan.task.topic_words),
        Phrasing(page, plan.verse),
        Grammar(page),
        *([Syntax(page)] if page.derive(is_english) else []),
        Echoes(page, 0),
        Voice(page),
        Sentences(page, plan.form, plan.least_words),
        Rarity(page),
        *([Breaks(page, plan.form, _END_STOPPED)] if plan.verse else []),
    ]
