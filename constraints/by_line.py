"""Rules that change from line to line."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import replace
from math import inf
from typing import Any

from verseloom.constraints.protocol import TEXT_END, Constraint, Phrase, Wish, as_constraint
from verseloom.corpora.errors import InputError
from verseloom.corpora.render import render
from verseloom.corpora.tokens import LINE_BREAK, Token
from verseloom.corpora.words import words

_Rule = Constraint[Any] | Callable[[str], object]
_Rules = tuple[Constraint[Any], ...]
_State = tuple[int, tuple[Hashable, ...], tuple[Token, ...]]
"""The line being read, the states of its rules, and its tokens so far."""
_MOST_NAMED = 4


class ByLine(Constraint[_State]):
    """For each line a rule, a list of rules, or None. A rule reads its line as if it were a whole text.

    With `every=4`, each entry serves four lines, such as a stanza.
    """

    advice = "loosen the rules of the hardest lines, or use a larger corpus"

    def __init__(self, rules: Iterable[_Rule | Sequence[_Rule] | None], every: int = 1) -> None:
        if not isinstance(rules, Iterable) or not isinstance(every, int):
            raise InputError("ByLine takes a list with an entry for each line, or for `every` so many lines.")
        self.rules = [entry for entry in map(_rules_of, rules) for _ in range(every)]
        if not self.rules:
            raise InputError("ByLine needs at least one line.")
        # The look-ahead knows only bare words, and a user's own rule may need more of a token.
        self._built_in = [
            [rule for rule in rules if type(rule).__module__.startswith("verseloom.")] for rules in self.rules
        ]

    def lines_needed(self) -> int:
        return len(self.rules)

    def of_line(self, line: int) -> "ByLine":
        return ByLine([self.rules[line]])

    def allows(self, token: Token) -> bool:
        return any(all(rule.allows(token) for rule in rules) for rules in self.rules)

    def allows_first(self, line: int, lines: int, word: str) -> bool:
        return all(rule.allows_first(0, 1, word) for rule in self.rules[line])

    def allows_last(self, line: int, lines: int, word: str) -> bool:
        token = Token(-1, word, word)
        is_allowed = all(rule.allows(token) for rule in self._built_in[line])
        return is_allowed and all(rule.allows_last(0, 1, word) for rule in self.rules[line])

    def closes_line_with(self, line: int, lines: int) -> str | None:
        return next(filter(None, [rule.closes_line_with(0, 1) for rule in self.rules[line]]), None)

    def start(self) -> _State:
        return self._start_line(0)

    def extend(self, state: _State, token: Token) -> _State | None:
        line, states, tokens = state
        if token is LINE_BREAK:
            return (
                self._start_line(line + 1) if line + 1 < len(self.rules) and self._is_whole(state) else None
            )
        further = []
        for rule, own in zip(self.rules[line], states, strict=True):
            if (token.text and not rule.allows(token)) or (own := rule.extend(own, token)) is None:
                return None
            further.append(own)
        return line, tuple(further), (*tokens, token)

    def accepts(self, state: _State) -> bool:
        return state[0] == len(self.rules) - 1 and self._is_whole(state)

    def approves(self, text: str) -> bool:
        lines = [line.strip() for line in text.splitlines() if words(line)]
        return len(lines) == len(self.rules) and all(
            rule.approves(line) for line, rules in zip(lines, self.rules, strict=True) for rule in rules
        )

    def wish(self, state: _State) -> Wish | None:
        asked = [rule.wish(own) for rule, own in zip(self.rules[state[0]], state[1], strict=True)]
        if not (wishes := [wish for wish in asked if wish and wish.phrases != TEXT_END]):
            return None
        soonest = min(wishes, key=lambda wish: inf if wish.after is None else wish.after)
        return replace(soonest, urgent=True, more=sum(wish.more + 1 for wish in wishes) - 1)

    def insists(self, state: _State) -> bool:
        return any(rule.insists(own) for rule, own in zip(self.rules[state[0]], state[1], strict=True))

    def expects(self, state: _State) -> Collection[Phrase]:
        pairs = zip(self.rules[state[0]], state[1], strict=True)
        return next(filter(None, [rule.expects(own) for rule, own in pairs]), ())

    def dictates(self, state: _State) -> Token | None:
        pairs = zip(self.rules[state[0]], state[1], strict=True)
        return next(filter(None, [rule.dictates(own) for rule, own in pairs]), None)

    def phrases(self) -> tuple[Phrase, ...]:
        return tuple([phrase for rules in self.rules for rule in rules for phrase in rule.phrases()])

    def supplies(self) -> tuple[Phrase, ...]:
        return tuple([phrase for rules in self.rules for rule in rules for phrase in rule.supplies()])

    def opens_with(self) -> Phrase:
        return max([rule.opens_with() for rule in self.rules[0]], key=len, default=())

    def closes_with(self) -> Phrase:
        return max([rule.closes_with() for rule in self.rules[-1]], key=len, default=())

    def _start_line(self, line: int) -> _State:
        return line, tuple([rule.start() for rule in self.rules[line]]), ()

    def _is_whole(self, state: _State) -> bool:
        """Do the line's rules accept it as it is?

        Asking at each line's end lets even a plain function prune.
        """
        line, states, tokens = state
        pairs = zip(self.rules[line], states, strict=True)
        return all(rule.accepts(own) and rule.approves(render(tokens)) for rule, own in pairs)

    def __str__(self) -> str:
        names = list(dict.fromkeys(str(rule) for rules in self.rules for rule in rules))
        return f"the rules by line ({', '.join(names[:_MOST_NAMED] + ['…'] * (len(names) > _MOST_NAMED))})"


def _rules_of(entry: _Rule | Sequence[_Rule] | None) -> _Rules:
    if entry is None:
        return ()
    if isinstance(entry, list | tuple):
        return tuple([rule for each in entry for rule in _rules_of(each)])
    rule = as_constraint(entry)
    if rule.lines_needed() not in (None, 1):
        raise InputError(f"One line cannot obey {rule}, which needs {rule.lines_needed()}.")
    return (rule,)
