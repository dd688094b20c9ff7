"""Which moves and offers a plan is searched with: those that splice, erase or quote."""

from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING

from verseloom.draft import Draft
from verseloom.search.finding import Finding
from verseloom.search.moves import Moves
from verseloom.search.plan import Plan
from verseloom.search.sweep import Sweep

if TYPE_CHECKING:
    from verseloom.search.offers import Offering


def moves_for(plan: Plan) -> Moves:
    if plan.task.is_erasure:
        from verseloom.search.erasure.moves import Erasing

        return Erasing(plan)
    if plan.task.is_cento:
        from verseloom.search.cento.moves import Quoting

        return Quoting(plan)
    return Moves(plan)


def offers_for(plan: Plan, moves: Moves, random: Random) -> "Offering":
    from verseloom.search.offers import Offers

    return moves.offers(random) if isinstance(moves, Finding) else Offers(plan, random)


def sweep_for(plan: Plan, moves: Moves, random: Random) -> Iterator[Draft | None]:
    return moves.sweep() if isinstance(moves, Finding) else Sweep(plan, moves, random).drafts()
