"""The one protocol that built-in and users' constraints share."""

from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from verseloom.corpora.errors import InputError
from verseloom.corpora.tokens import Token
from verseloom.corpora.words import words

State = TypeVar("State", bound=Hashable)
Phrase = tuple[str, ...]
"""Folded words."""


@dataclass(frozen=True, slots=True)
class Wish:
    """What a constraint would like to read soon. It steers the search and never decides what is valid."""

    phrases: frozenset[Phrase] = frozenset()
    """Any one of these will do."""
    after: int | None = None
    """Exactly this many words must be read first; None if any time will do."""
    within: int | None = None
    """At most this many words may be read first."""
    urgent: bool = False
    """It cannot wait for another line."""
    picks: Callable[[str], bool] | None = None
    """In place of `phrases`: a test of the words that will do.

    The search keeps its results for each test, so tests that mean the same should compare equal.
    """
    more: float = 0
    """How many wishes will follow this one. It lets the search see that granting one is progress."""


ANY_WORD, ANY_WORDS, NEW_SENTENCE = "_", "…", "."
"""In place of a word: exactly one, any number of them, and the boundary before another sentence."""
TEXT_END: frozenset[Phrase] = frozenset([()])
"""As the phrases of a wish: the last word of a sentence."""


class Constraint(Generic[State]):
    """A rule for a text. Override only the methods that your rule needs.

    The search reads a text to each constraint from its first token to its last. It reads BOUNDARY after
    each sentence and LINE_BREAK between lines.
    States are immutable, so that backtracking needs no undo.
    """

    advice = "loosen it or use a larger corpus"
    """What would help when this constraint blocks a search."""

    def allows(self, token: Token) -> bool:
        """May this token occur at all? Asked once for each token of the vocabulary."""
        return True

    def allows_first(self, line: int, lines: int, word: str) -> bool:
        """May this word open that line (from 0, of `lines`)? For looking ahead: `extend` must enforce it."""
        return True

    def allows_last(self, line: int, lines: int, word: str) -> bool:
        """May this word close that line? For looking ahead: `extend` must enforce it."""
        return True

    def allows_ending(self, ending: str) -> bool:
        """May the text end on this word with these marks? For looking ahead: `approves` must enforce it."""
        return True

    def closes_line_with(self, line: int, lines: int) -> str | None:
        """The one word that may close that line, or None.

        The search finds it far quicker than by `allows_last`.
        """
        return None

    def start(self) -> State:
        """The state before anything is read. Never None."""
        return ()  # type: ignore[return-value]

    def extend(self, state: State, token: Token) -> State | None:
        """The state after one more token, or None if no text can begin like this."""
        return state

    def accepts(self, state: State) -> bool:
        """May the text end here?"""
        return True

    def approves(self, text: str) -> bool:
        """Does the finished, printed text obey? This prunes nothing, so prefer `allows` and `extend`."""
        return True

    def wish(self, state: State) -> Wish | None:
        """Words to anchor on and steer towards."""
        return None

    def phrases(self) -> tuple[Phrase, ...]:
        """The user's own words that every valid text holds."""
        return ()

    def supplies(self) -> tuple[Phrase, ...]:
        """The user's own words, whether or not the corpus has them. They do not count against novelty."""
        return self.phrases()

    def dictates(self, state: State) -> Token | None:
        """A token of the user's that may come next, whether or not the corpus would put it there."""
        return None

    def insists(self, state: State) -> bool:
        """Is it certain that no token of the corpus's choosing may come next?"""
        return False

    def expects(self, state: State) -> Collection[Phrase]:
        """Each way in which the line may still go on, or none if any will do.

        A way is made of words, `ANY_WORD`, `ANY_WORDS` and `NEW_SENTENCE`.
        """
        return ()

    def forbids(self, phrase: Phrase) -> bool:
        """Is it plain without a search that no text with this phrase can obey?"""
        return False

    def opens_with(self) -> Phrase:
        """The user's own first words. A text may begin with them though no sentence of the corpus does."""
        return ()

    def closes_with(self) -> Phrase:
        """The user's own last words. A text may stop after them though no sentence of the corpus does."""
        return ()

    def word_range(self) -> tuple[int, float]:
        """The fewest and most words that a valid text can have."""
        return 0, float("inf")

    def lines_needed(self) -> int | None:
        """The number of lines that a valid text has."""
        return None

    def of_line(self, line: int) -> "Constraint[Any] | None":
        """The rule for one line, from 0, by itself.

        None unless this rule is just such a rule for each line.
        """
        return None

    def __str__(self) -> str:
        return type(self).__name__


@dataclass(frozen=True)
class Predicate(Constraint[tuple[()]]):
    """Any function from the finished text to true or false."""

    test: Callable[[str], object]
    advice = "loosen it, or write it as a Constraint that prunes as the text grows"

    def approves(self, text: str) -> bool:
        return bool(self.test(text))

    def __str__(self) -> str:
        return f"the predicate {getattr(self.test, '__name__', self.test)}"


AnyConstraint = Constraint[Any]


def as_constraint(rule: object) -> Constraint[Any]:
    """The rule itself if it is a constraint, and a `Predicate` if it is a function."""
    if isinstance(rule, Constraint):
        return rule
    if callable(rule) and not isinstance(rule, type):
        return Predicate(rule)
    raise InputError(f"{rule!r} is neither a constraint nor a function of the text.")


def check_count(value: object, called: str) -> None:
    """Refuse anything but a whole number from 1 up. `called` opens the error's sentence."""
    if not isinstance(value, int) or value < 1:
        raise InputError(f"{called} is a number from 1 up, not {value!r}.")


def phrase_of(text: str) -> Phrase:
    """The folded words of something that a user typed.

    >>> phrase_of("The Owl’s cry")
    ('the', "owl's", 'cry')
    """
    if not isinstance(text, str) or not (found := words(text)):
        raise InputError(f"Expected a word or a phrase, not {text!r}.")
    return tuple(found)
