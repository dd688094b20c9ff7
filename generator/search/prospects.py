"""What the wishes and the look-ahead say about going on from a draft."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from verseloom.search.draft import Draft, Place
from verseloom.search.lookahead import Costs, Opening
from verseloom.search.plan import Plan
from verseloom.search.pools import Pool, WishPool
from verseloom.search.rules import States

_LINES_PER_SENTENCE = 4


class Ask(Enum):
    """Whom to ask for peers, besides a pool."""

    LURES = auto()
    ANYONE = auto()


class Prospect(NamedTuple):
    demand: WishPool | None
    """The next word must come from here."""
    lures: list[WishPool]
    """It would be good to go on from here."""
    outlook: Costs | None

    def pools(self, favoured: Pool | Ask) -> Sequence[Pool] | None:
        """Where to look: empty for anywhere, and None for nowhere."""
        if favoured is Ask.LURES:
            return self.lures if self.lures and not self.demand else None
        return [self.demand] if self.demand else () if favoured is Ask.ANYONE else [favoured]


_OPEN = Prospect(None, [], None)


class Prospects:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._places = plan.index.words.places.data
        self.may_lure = plan.rules.wisher_count > bool(plan.verse)
        self._opens = [
            line.opens_stanza or plan.form.opens_sentence(n) for n, line in enumerate(plan.form.lines)
        ]
        self.lured_from = plan.line_count
        """Wishes that can wait are heeded from this line up."""
        self.hopes_for_longer = False
        """The sentence in hand should run over more than one line."""

    def at(self, draft: Draft, state: States, stop: int, gap: int) -> Prospect:
        """The prospect once the run from `gap` is taken as far as `stop`."""
        plan, place = self._plan, draft.place
        if not plan.has_wishes:
            return _OPEN
        is_begun = len(draft.words) > place.line_end or self._places[stop] < self._places[gap]
        demand, lures = None, []
        for wish in plan.wishes(place, state, is_begun) if self.may_lure or not is_begun else ():
            if wish.after == 0:
                pool = plan.pool(wish)
                demand = pool if demand is None or len(pool.gaps) < len(demand.gaps) else demand
            elif (
                place.line == 0
                if wish.opening
                else wish.after or wish.urgent or place.line <= self.lured_from
            ):
                lures.append(plan.pool(wish))
        if len(lures) > 1:
            lures.sort(key=lambda pool: len(pool.gaps))
        # The user's own words need not be in the corpus, so what the tables say of them is no guide.
        has_outlook = plan.verse and not (plan.rules.has_dictation and plan.rules.dictated(state))
        outlook = plan.outlook(place.line, self.opening(place), state) if has_outlook else None
        return Prospect(demand, lures, outlook)

    def opening(self, place: Place) -> Opening:
        if self.must_open(place):
            return Opening.ON_A_SENTENCE
        is_short = self.hopes_for_longer and place.line == place.sentence_line
        return Opening.IN_A_SENTENCE if is_short else Opening.ANYHOW

    def must_open(self, place: Place) -> bool:
        """Should this line begin a sentence?"""
        wanted = self._plan.form.sentences
        if wanted is not None and wanted - place.sentences == 1:
            return place.line == 0
        return self._opens[place.line] or place.sentence_line - place.line + 1 >= _LINES_PER_SENTENCE
