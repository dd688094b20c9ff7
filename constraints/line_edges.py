"""What each line opens or ends on: the same words, words that the user lists, or the letters in order."""

from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import inf
from string import ascii_lowercase

from verseloom.constraints.each_line import EachLine, EdgeState
from verseloom.constraints.letters import letters_of
from verseloom.constraints.protocol import ANY_WORDS, Constraint, Phrase, Wish, phrase_of
from verseloom.corpora import english
from verseloom.corpora.marks import STOPS
from verseloom.corpora.tokenize import tokenize_as_typed
from verseloom.corpora.tokens import BOUNDARY, LINE_BREAK, Token
from verseloom.corpora.words import has_own_capital

_DUE = 0
"""The state of an anaphora before the first of its tokens."""


@dataclass(frozen=True)
class Anaphora(Constraint[int]):
    """Every line opens with these words, which the corpus need not have. The state counts their tokens."""

    text: str
    of_sentences: bool = field(default=False, kw_only=True)
    """For prose: every sentence opens so."""
    tokens: tuple[Token, ...] = field(init=False, repr=False, compare=False)
    advice = "use a shorter phrase, or one that suits the meter"

    def __post_init__(self) -> None:
        phrase_of(self.text)
        object.__setattr__(self, "tokens", tuple(tokenize_as_typed(" ".join(self.text.split()))))

    def start(self) -> int:
        return _DUE

    def extend(self, state: int, token: Token) -> int | None:
        is_edge = token is BOUNDARY or token.text in STOPS if self.of_sentences else token is LINE_BREAK
        if state == len(self.tokens):
            return _DUE if is_edge else state
        due = self.tokens[state]
        if (token.word or token.text) == (due.word or due.text):
            return state + 1
        # Before the phrase, marks may close the last sentence or open a quotation.
        return state if state == _DUE and not token.word and token is not LINE_BREAK else None

    def accepts(self, state: int) -> bool:
        return state == len(self.tokens) or (state == _DUE and self.of_sentences)

    def dictates(self, state: int) -> Token | None:
        return self.tokens[state] if state < len(self.tokens) else None

    def insists(self, state: int) -> bool:
        return state < len(self.tokens) and not (state == _DUE and self.of_sentences)

    def supplies(self) -> tuple[Phrase, ...]:
        return (phrase_of(self.text),)

    def opens_with(self) -> Phrase:
        return phrase_of(self.text)

    def of_line(self, line: int) -> "Anaphora | None":
        return None if self.of_sentences else self

    def __str__(self) -> str:
        return f'the anaphora "{self.text}"'


@dataclass(frozen=True)
class EndWords(EachLine):
    """One line for each word, ending on it: a golden shovel, or bouts-rimés.

    The corpus need not have them.
    """

    text: str
    tokens: tuple[Token, ...] = field(init=False, repr=False, compare=False)
    advice = "choose words that suit the meter and the scheme, or use a larger corpus"

    def __post_init__(self) -> None:
        phrase_of(self.text)
        typed = tokenize_as_typed(" ".join(self.text.split()))
        # The words are often a quoted line, whose capitals are owed to its sentences.
        spelt = [
            replace(token, text=token.text.lower(), printed="") if _owes_capital(before, token) else token
            for before, token in pairwise([BOUNDARY, *typed])
        ]
        object.__setattr__(self, "tokens", tuple([token for token in spelt if token.word]))

    def _read(self, line: int, is_met: bool, word: str) -> EdgeState:
        return line, word == self.tokens[line].word

    def dictates(self, state: EdgeState) -> Token | None:
        return None if state[1] else self.tokens[state[0]]

    def expects(self, state: EdgeState) -> list[Phrase]:
        return [(ANY_WORDS, self.tokens[state[0]].word), *[()] * state[1]]

    def supplies(self) -> tuple[Phrase, ...]:
        return tuple([(token.word,) for token in self.tokens])

    def closes_line_with(self, line: int, lines: int) -> str | None:
        return self.tokens[line].word

    def closes_with(self) -> Phrase:
        return (self.tokens[-1].word,)

    def word_range(self) -> tuple[int, float]:
        return len(self.tokens), inf

    def lines_needed(self) -> int:
        return len(self.tokens)

    def of_line(self, line: int) -> "EndWords":
        return EndWords(self.tokens[line].text)

    def __str__(self) -> str:
        return f'the end word{"s" * (len(self.tokens) > 1)} "{" ".join(self.text.split())}"'


def _owes_capital(before: Token, token: Token) -> bool:
    """Is this an ordinary word that has a capital only because it opens a sentence?"""
    opens_sentence = before is BOUNDARY or before.text in STOPS
    is_capitalized = token.text.istitle() and has_own_capital(token.text, token.word)
    return opens_sentence and is_capitalized and english.is_known(token.word)


def _opens_on_x(word: str) -> bool:
    return word.startswith("x")


@dataclass(frozen=True)
class Abecedarian(Constraint[EdgeState]):
    """The lines open on A, B, C and so on, and after Z on A again. As is the custom, "ex" will do for X.

    The state is the line, and whether it has its first word.
    """

    first_line: int = field(default=0, kw_only=True)
    advice = "ask for fewer lines, or use a larger corpus"

    def allows_first(self, line: int, lines: int, word: str) -> bool:
        letter = self._letter(line)
        return letters_of(word).startswith(("x", "ex") if letter == "x" else letter)

    def start(self) -> EdgeState:
        return 0, False

    def extend(self, state: EdgeState, token: Token) -> EdgeState | None:
        line, is_met = state
        if token is LINE_BREAK:
            return (line + 1, False) if is_met else None
        if is_met or not token.word:
            return state
        return (line, True) if self.allows_first(line, 0, token.word) else None

    def wish(self, state: EdgeState) -> Wish | None:
        return Wish(picks=_opens_on_x, after=0) if not state[1] and self._letter(state[0]) == "x" else None

    def of_line(self, line: int) -> "Abecedarian":
        return Abecedarian(first_line=self.first_line + line)

    def _letter(self, line: int) -> str:
        return ascii_lowercase[(self.first_line + line) % len(ascii_lowercase)]

    def __str__(self) -> str:
        return "the abecedarian"
