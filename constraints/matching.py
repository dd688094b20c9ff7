"""A regular expression that the finished text must match."""

from dataclasses import dataclass

import regex

from verseloom.constraints.protocol import Constraint, Wish
from verseloom.corpora.errors import InputError
from verseloom.corpora.render import render
from verseloom.corpora.tokens import Token

MOST_SECONDS = 1.0
"""For one match against one text."""
# What makes a match depend on text that is not written yet, or lets it end elsewhere than at the end.
_UNPRUNABLE = regex.compile(r"\\[bBGKmM1-9g]|\(\?(?![:]|[is]+\))|\||“|\\n")
_LITERAL = regex.compile(r"\\.|\[[^\]]*\]|\{[^}]*\}|\(\?[^:)]*[:)]|(\p{L}{3,})(?![?*{])")


@dataclass(frozen=True)
class _Holding:
    literals: tuple[str, ...]

    def __call__(self, word: str) -> bool:
        return any(literal in word for literal in self.literals)


class Matching(Constraint[tuple[Token, ...]]):
    """The expression matches somewhere in the printed text. Anchor it with ^ and $ to match all of it."""

    advice = "loosen the expression, or say the same with other rules"

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern
        try:
            self._forwards = regex.compile(pattern)
            is_prunable = (
                pattern.endswith("$") and not pattern.endswith("\\$") and not _UNPRUNABLE.search(pattern)
            )
            self._backwards = regex.compile(pattern, regex.REVERSE) if is_prunable else None
        except (regex.error, TypeError, OverflowError, RecursionError) as error:
            raise InputError(f"{pattern!r} is not a regular expression: {error}.") from None
        literals = tuple(found.lower() for found in _LITERAL.findall(pattern) if found)
        self._wanted = _Holding(literals) if literals and "(?!" not in pattern else None

    def start(self) -> tuple[Token, ...]:
        return ()

    def extend(self, state: tuple[Token, ...], token: Token) -> tuple[Token, ...] | None:
        # Only what follows a word has its final capitals; and a line break may yet become a stanza gap.
        if self._backwards and token.word and state and not any(later.text == "\n" for later in state):
            tail = render((token, *state))[len(render((token,))) :]
            if not self._run(self._backwards, "match", tail, partial=True):
                return None
        return token, *state

    def wish(self, state: tuple[Token, ...]) -> Wish | None:
        if self._wanted:
            read = " ".join([token.word for token in state])
            if missing := [literal for literal in self._wanted.literals if literal not in read]:
                return Wish(picks=_Holding((missing[-1],)))
        return None

    def approves(self, text: str) -> bool:
        return self._run(self._forwards, "search", text)

    def _run(self, pattern: "regex.Pattern[str]", method: str, text: str, partial: bool = False) -> bool:
        try:
            return getattr(pattern, method)(text, partial=partial, timeout=MOST_SECONDS) is not None
        except TimeoutError:
            raise InputError(f"{self} takes more than {MOST_SECONDS:g} s on one text. Simplify it.") from None

    def __str__(self) -> str:
        return f'the expression "{self.pattern}"'
