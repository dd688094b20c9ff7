"""A regular expression that the finished text must match."""

from collections.abc import Callable
from dataclasses import dataclass

import regex

from verseloom.constraints.protocol import Constraint, Wish
from verseloom.corpora.errors import InputError
from verseloom.corpora.render import render
from verseloom.corpora.tokens import Token

MOST_SECONDS = 1.0
"""For one match against one text."""
LONGEST_PATTERN = 10_000
MOST_PARTS = 100_000
"""The library writes out each repeat that a match must have, so a short pattern can fill the memory."""
_PART = regex.compile(
    r"\\.|\[\^?\]?(?:\\.|[^\]\\])*+\]|\{(?P<least>\d[\d\s]*+)(?:,[\d\s]*+)?\}|.", regex.DOTALL
)
# What makes a match depend on text that is not written yet, or lets it escape its anchor.
_UNPRUNABLE = regex.compile(r"\\[bBGKmM1-9g]|\(\?(?![:]|[is]+\))|\||\\n")
_LITERAL = regex.compile(r"\\.|\[[^\]]*\]|\{[^}]*\}|\(\?[^:)]*[:)]|(\p{L}{3,})(?![?*{])")


@dataclass(frozen=True)
class _Holding:
    literals: tuple[str, ...]

    def __call__(self, word: str) -> bool:
        return any(literal in word for literal in self.literals)


def _check_size(pattern: str) -> None:
    if len(pattern) > LONGEST_PATTERN:
        raise InputError(
            f"The expression has {len(pattern):,} characters, and may have {LONGEST_PATTERN:,}. "
            "For a long list of words, use --vocabulary."
        )
    size = last = 0  # Of the whole so far, and of the part that a repeat would apply to.
    opened: list[int] = []
    for part in _PART.finditer(pattern):
        if part["least"] or part[0] == "+":
            least = float("".join(part["least"].split())) if part["least"] else 1
            more = int(min(least, MOST_PARTS)) * last
            size, last = size + more, last + more
        elif part[0] == ")" and opened:
            last = size - opened.pop()
        else:
            opened += [size] * (part[0] == "(")
            size, last = size + 1, 1
        if size > MOST_PARTS:
            raise InputError(
                f"The expression has more than {MOST_PARTS:,} parts once its repeats are written out. "
                "Use smaller counts, or fewer repeats inside repeats."
            )


class Matching(Constraint[tuple[Token, ...]]):
    """The expression matches somewhere in the printed text. Anchor it with ^ and $ to match all of it.

    Letter case is ignored, unless the expression begins with (?-i).
    """

    advice = "loosen the expression, or say the same with other rules"

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern
        try:
            _check_size(pattern)
            self._expression = regex.compile(pattern, regex.IGNORECASE)
        except (regex.error, TypeError, OverflowError, RecursionError) as error:
            raise InputError(f"{pattern!r} is not a regular expression: {error}.") from None
        self._prunes = pattern.startswith("^") and not _UNPRUNABLE.search(pattern)
        is_anchored = (
            pattern.endswith("$") and not pattern.endswith("\\$") and not _UNPRUNABLE.search(pattern)
        )
        self._backwards = regex.compile(pattern, regex.REVERSE | regex.IGNORECASE) if is_anchored else None
        literals = tuple(found.lower() for found in _LITERAL.findall(pattern) if found)
        self._wanted = _Holding(literals) if literals and "(?!" not in pattern else None

    def allows_ending(self, ending: str) -> bool:
        return not self._backwards or self._run(self._backwards.match, ending, partial=True)

    def start(self) -> tuple[Token, ...]:
        return ()

    def extend(self, state: tuple[Token, ...], token: Token) -> tuple[Token, ...] | None:
        state = (*state, token)
        # A line break may yet become a stanza gap, and so may the space between two units.
        is_settled = self._prunes and token.word and all(each.text.strip() for each in state)
        return (
            None
            if is_settled and not self._run(self._expression.match, render(state), partial=True)
            else state
        )

    def wish(self, state: tuple[Token, ...]) -> Wish | None:
        if self._wanted:
            read = " ".join([token.word for token in state])
            if missing := [literal for literal in self._wanted.literals if literal not in read]:
                return Wish(picks=_Holding((missing[0],)), more=len(missing) - 1)
        return None

    def approves(self, text: str) -> bool:
        return self._run(self._expression.search, text)

    def _run(self, match: Callable[..., object], text: str, partial: bool = False) -> bool:
        try:
            return match(text, partial=partial, timeout=MOST_SECONDS) is not None
        except TimeoutError:
            raise InputError(f"{self} takes more than {MOST_SECONDS:g} s on one text. Simplify it.") from None

    def __str__(self) -> str:
        return f'the expression "{self.pattern}"'
