"""Rules on names. A name is a word that has a capital in the middle of a sentence."""

from dataclasses import dataclass

from verseloom.constraints.protocol import Constraint, Phrase, Wish
from verseloom.corpora.tokens import Token
from verseloom.corpora.words import has_own_capital, word_list

ARTICLES = word_list("the a an")


@dataclass(frozen=True)
class NoNames(Constraint[tuple[()]]):
    """No name of the corpus's occurs."""

    spared: frozenset[str] = frozenset()
    """The user's own words, which are allowed even if they are names."""

    def allows(self, token: Token) -> bool:
        return not has_own_capital(token.text, token.word) or token.word.removesuffix("'s") in self.spared

    def __str__(self) -> str:
        return "the rule against names (--no-names)"


@dataclass(frozen=True)
class Cast(Constraint[tuple[bool, bool]]):
    """Steers a text to the user's names, keeps articles away from them, and bars the names they replace.

    The state says whether one of those names has been used, and whether the last word was an article.
    """

    names: tuple[Phrase, ...]
    replaced: frozenset[str]
    advice = "cast names that the corpus uses more often"

    def allows(self, token: Token) -> bool:
        return token.word not in self.replaced or not token.text[0].isupper() or token.id < 0

    def start(self) -> tuple[bool, bool]:
        return False, False

    def extend(self, state: tuple[bool, bool], token: Token) -> tuple[bool, bool] | None:
        if not token.word:
            return state[0], False
        word = token.word.removesuffix("'s")
        is_cast = token.text[0].isupper() and any(word == name[0] for name in self.names)
        return None if is_cast and state[1] else (state[0] or is_cast, token.word in ARTICLES)

    def wish(self, state: tuple[bool, bool]) -> Wish | None:
        return None if state[0] else Wish(frozenset([name[:1] for name in self.names]))

    def supplies(self) -> tuple[Phrase, ...]:
        return self.names

    def __str__(self) -> str:
        return "the cast"
