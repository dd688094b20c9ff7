"""Many constraints, asked as one."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cache

from verseloom.constraints.protocol import AnyConstraint, Constraint, Phrase, Wish
from verseloom.corpora.tokens import Token

States = tuple[Hashable, ...]


@cache
def _overridden(kind: Hashable) -> frozenset[str]:
    return frozenset(name for name in vars(Constraint) if getattr(kind, name) != getattr(Constraint, name))


def _hooks(constraint: object) -> frozenset[str]:
    kind: type = type(constraint)
    return _overridden(kind)


def having(hook: str, constraints: Iterable[AnyConstraint]) -> list[AnyConstraint]:
    """The constraints that override a method. The rest need not be asked."""
    return [constraint for constraint in constraints if hook in _hooks(constraint)]


def names_having(hooks: Iterable[str], constraints: Sequence[AnyConstraint]) -> tuple[str, ...]:
    """The names of the constraints that override any of these methods, each once, for a message."""
    return tuple(dict.fromkeys(str(each) for hook in hooks for each in having(hook, constraints)))


def opening_of(constraints: Iterable[AnyConstraint], line: int) -> Phrase:
    """The user's own words with which a line must open, if any."""
    rules = [each.of_line(line) if line else each for each in constraints]
    return max([rule.opens_with() for rule in rules if rule], key=len, default=())


class Rules:
    def __init__(self, constraints: Sequence[AnyConstraint]) -> None:
        self.readers = [each for each in constraints if {"extend", "accepts", "wish"} & _hooks(each)]
        self.start: States = tuple([reader.start() for reader in self.readers])
        numbered = list(enumerate(self.readers))
        self._wishers = [(n, each) for n, each in numbered if "wish" in _hooks(each)]
        self.dictators = [(n, each) for n, each in numbered if "dictates" in _hooks(each)]
        self._maskers = having("allows", constraints)
        self.approvers = having("approves", constraints)

    def read(self, states: States, tokens: Sequence[Token]) -> States | None:
        """The states after these tokens, or None if a constraint refuses them."""
        if not states:
            return states
        further = []
        for reader, state in zip(self.readers, states, strict=False):
            for token in tokens:
                if (state := reader.extend(state, token)) is None:
                    return None
            further.append(state)
        return tuple(further)

    def accepts(self, states: States) -> bool:
        return not states or all(
            each.accepts(state) for each, state in zip(self.readers, states, strict=True)
        )

    def approves(self, text: str) -> bool:
        return all(each.approves(text) for each in self.approvers)

    def wishes(self, states: States) -> list[Wish]:
        return [wish for n, each in self._wishers if (wish := each.wish(states[n])) is not None]

    def dictated(self, states: States) -> Token | None:
        """The token of a rule that insists on it, or else of the first that has one."""
        asked = [(each, states[n]) for n, each in self.dictators]
        if len(asked) > 1:
            asked.sort(key=lambda pair: not pair[0].insists(pair[1]))
        return next(filter(None, [each.dictates(state) for each, state in asked]), None)

    def insists(self, states: States) -> bool:
        return bool(self.dictators) and any(each.insists(states[n]) for n, each in self.dictators)

    def allows(self, token: Token) -> bool:
        return not token.text.strip() or all(masker.allows(token) for masker in self._maskers)
