"""Many constraints, asked as one."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from verseloom.constraints.protocol import Constraint, Wish
from verseloom.corpora.tokens import Token

States = tuple[Hashable, ...]
AnyConstraint = Constraint[Any]


_HOOKS: dict[type, frozenset[str]] = {}


def _hooks(constraint: AnyConstraint) -> frozenset[str]:
    kind = type(constraint)
    if kind not in _HOOKS:
        _HOOKS[kind] = frozenset(
            name for name in vars(Constraint) if getattr(kind, name) != getattr(Constraint, name)
        )
    return _HOOKS[kind]


def having(hook: str, constraints: Iterable[AnyConstraint]) -> list[AnyConstraint]:
    """The constraints that override a method. The rest need not be asked."""
    return [constraint for constraint in constraints if hook in _hooks(constraint)]


class Rules:
    def __init__(self, constraints: Sequence[AnyConstraint]) -> None:
        self.readers = [each for each in constraints if {"extend", "accepts", "wish"} & _hooks(each)]
        self.start: States = tuple([reader.start() for reader in self.readers])
        self._extends = [reader.extend for reader in self.readers]
        self._wishers = [(n, each.wish) for n, each in enumerate(self.readers) if "wish" in _hooks(each)]
        self._dictators = [
            (n, each.dictates) for n, each in enumerate(self.readers) if "dictates" in _hooks(each)
        ]
        self.wisher_count = len(self._wishers)
        self.has_wishes = bool(self._wishers)
        self.has_dictation = bool(self._dictators)
        self._maskers = having("allows", constraints)
        self._approvers = having("approves", constraints)

    def read(self, states: States, tokens: Iterable[Token]) -> list[States]:
        """The states before and after each token, as far as the constraints go along."""
        found = [states]
        if len(states) == 1:  # Most requests, and twice as fast.
            state, extend = states[0], self._extends[0]
            for token in tokens:
                if (state := extend(state, token)) is None:
                    break
                found.append((state,))
            return found
        for token in tokens:
            further = []
            for extend, state in zip(self._extends, states, strict=False):
                if (state := extend(state, token)) is None:
                    return found
                further.append(state)
            found.append(states := tuple(further))
        return found

    def extend(self, states: States, token: Token) -> States | None:
        if not states:
            return states
        found = self.read(states, (token,))
        return found[1] if len(found) > 1 else None

    def accepts(self, states: States) -> bool:
        return not states or all(
            each.accepts(state) for each, state in zip(self.readers, states, strict=True)
        )

    def approves(self, text: str) -> bool:
        return not self._approvers or all(each.approves(text) for each in self._approvers)

    def wishes(self, states: States) -> list[Wish]:
        return [wish for number, ask in self._wishers if (wish := ask(states[number])) is not None]

    def dictated(self, states: States) -> Token | None:
        return next(filter(None, [ask(states[number]) for number, ask in self._dictators]), None)

    def allows(self, token: Token) -> bool:
        return not token.text or all(masker.allows(token) for masker in self._maskers)
