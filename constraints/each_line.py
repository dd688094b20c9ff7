"""The base of the rules that fix the number of lines, and ask something of each one's first or last word."""

from verseloom.constraints.protocol import Constraint
from verseloom.corpora.tokens import LINE_BREAK, Token

EdgeState = tuple[int, bool]
"""The line, from 0, and whether it would meet the rule if it ended here."""


class EachLine(Constraint[EdgeState]):
    """A subclass says how many lines there are, and what each word does to the state."""

    def lines_needed(self) -> int:
        raise NotImplementedError

    def _read(self, line: int, is_met: bool, word: str) -> EdgeState | None:
        """The state after one more word, or None if the line can no longer meet the rule."""
        raise NotImplementedError

    def start(self) -> EdgeState:
        return 0, False

    def extend(self, state: EdgeState, token: Token) -> EdgeState | None:
        line, is_met = state
        if token is LINE_BREAK:
            return (line + 1, False) if is_met and line + 1 < self.lines_needed() else None
        return self._read(line, is_met, token.word) if token.word else state

    def accepts(self, state: EdgeState) -> bool:
        return state == (self.lines_needed() - 1, True)
