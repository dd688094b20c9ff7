"""Words at set places: a template with gaps, or a word at a position."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from itertools import groupby
from math import inf

import regex

from verseloom.constraints.protocol import (
    ANY_WORD,
    ANY_WORDS,
    NEW_SENTENCE,
    Constraint,
    Phrase,
    Wish,
    phrase_of,
)
from verseloom.corpora import english
from verseloom.corpora.errors import InputError
from verseloom.corpora.tokenize import tokenize_as_typed
from verseloom.corpora.tokens import BOUNDARY, LINE_BREAK, Token
from verseloom.corpora.words import LETTER, STAND_IN


class Gap(Enum):
    WORD = "one word"
    ANY = "any tokens, or none"
    MARKS = "any marks, or none"


class Slot(Enum):
    """A gap for one word of some kind."""

    NOUN = english.NOUN
    VERB = english.VERB
    ADJ = english.ADJ
    ADV = english.ADV
    NAME = "name"

    def picks(self, word: str) -> bool:
        """Is a folded word usually of this kind?"""
        return english.is_name(word) if self is Slot.NAME else english.usual_part(word) == self.value

    def takes(self, token: Token) -> bool:
        """May this token fill the slot?

        A word of the corpus must usually be of this kind. For the poet's own word, it is enough that it can
        be.
        """
        if not token.word or (self is Slot.NAME and not token.text[0].isupper()):
            return False
        if token.id >= 0:
            return self.picks(token.word) and (self is Slot.NAME or not token.text[0].isupper())
        if self is Slot.NAME:
            return english.is_name(token.word) or bool(english.possible_parts(token.word))
        return self.value in english.possible_parts(token.word) or not english.is_known(token.word)


Item = Token | Gap | Slot
SOME = (Gap.ANY, Gap.WORD, Gap.ANY)
"""The items for `...`: one word or more."""
_LAST_POSITION = 1000
_PER_GIVEN_WORD = 0.6
"""A word that follows another of the user's needs no finding, so it counts for less than a wish."""
_SLOTS = {f"{{{slot.value}}}": slot for slot in Slot}
_SLOT = "|".join(map(regex.escape, _SLOTS))
GAPS = regex.compile(
    rf"(_{{2,}}|{_SLOT}|(?<!{LETTER})_(?!{LETTER})|(?<!{LETTER}|\.)\.{{3,}}|(?<!{LETTER}|…)…+)", regex.V1
)
_PART_OF_A_WORD = regex.compile(
    rf"(?:{LETTER}['’-]?|[_}}]['’-])(?:__|{_SLOT})|(?:__|{_SLOT})(?:['’-]?{LETTER})", regex.V1
)


class Template(Constraint[int]):
    """The poet's words and marks, with `___` for one word and `...` for several. It takes any word.

    `{noun}`, `{verb}`, `{adj}`, `{adv}` and `{name}` each stand for one English word of that kind.
    A template of several lines is a poem of as many lines. Bit n of the state says that the first n items
    may have been read.
    """

    advice = "leave longer gaps (...) or use a larger corpus"

    def __init__(self, text: str, lines: Sequence[Sequence[Item]] | None = None, name: str = "") -> None:
        """If `lines` are given, they are the items of each line, and `text` is not parsed."""
        self.text = text
        self._name = name
        if lines:
            self.advice = "keep less of it, or use a larger corpus"
        else:
            _check_slots(str(text))
        self._lines = lines or [parse_line(line) for line in str(text).splitlines() if line.strip()]
        items = [item for line in self._lines for item in (LINE_BREAK, *line)][1:]
        if not isinstance(text, str) or not any(map(is_one_word, items)):
            raise InputError(f"A template needs a gap to fill, ___ or ..., and {text!r} has none.")
        self._items: list[Item | None] = [*items, None]
        # For each item: its own bit, and those of the items that can be reached by leaving gaps empty.
        self._skips = [1 << number for number in range(len(self._items))]
        for number in reversed(range(len(items))):
            self._skips[number] |= self._skips[number + 1] * (items[number] in (Gap.ANY, Gap.MARKS))
        self._gaps = sum(1 << number for number, item in enumerate(items) if not isinstance(item, Token))
        self._wishes = [wish for line in self._lines for wish in _wishes_along(line, len(self._lines) > 1)]

    @cached_property
    def _remainders(self) -> list[Phrase]:
        return [rest for line in self._lines for rest in _remainders_along(line)]

    def whole_lines(self) -> dict[int, list[str]]:
        """The words of each line that has no gap, from 0."""
        return {
            number: [item.word for item in line if isinstance(item, Token) and item.word]
            for number, line in enumerate(self._lines)
            if not any(map(is_one_word, line))
        }

    def start(self) -> int:
        return self._skips[0]

    def extend(self, state: int, token: Token) -> int | None:
        due = state.bit_length() - 1
        if self._items[due] is token:  # The search wrote the dictated token itself, so it fills no gap.
            return self._skips[due + 1]
        if token is BOUNDARY or (token is LINE_BREAK and len(self._lines) == 1):
            return state
        further = 0
        while state:
            number = state.bit_length() - 1
            state ^= 1 << number
            item = self._items[number]
            if isinstance(item, Token):
                if (item.word == token.word) if item.word else (item.text == token.text):
                    further |= self._skips[number + 1]
            elif item.takes(token) if isinstance(item, Slot) else (item is Gap.WORD and token.word):
                further |= self._skips[number + 1]
            elif token is not LINE_BREAK and (item is Gap.ANY or (item is Gap.MARKS and not token.word)):
                further |= self._skips[number]
        return further or None

    def accepts(self, state: int) -> bool:
        return state.bit_length() == len(self._items)

    def wish(self, state: int) -> Wish | None:
        due = state.bit_length() - 1
        wish = self._wishes[due]
        # While a gap of any length is open, the words need not come just yet.
        is_open = due > 0 and self._items[due - 1] is Gap.ANY
        return replace(wish, after=None) if wish and is_open else wish

    def dictates(self, state: int) -> Token | None:
        item = self._items[state.bit_length() - 1]
        return item if isinstance(item, Token) and item is not LINE_BREAK else None

    def insists(self, state: int) -> bool:
        return not state & self._gaps

    def expects(self, state: int) -> list[Phrase]:
        first = (state & -state).bit_length() - 1
        return [
            self._remainders[number] for number in range(first, state.bit_length()) if state >> number & 1
        ]

    def word_range(self) -> tuple[int, float]:
        least = sum(
            is_one_word(item) or (isinstance(item, Token) and bool(item.word)) for item in self._items
        )
        return least, inf if Gap.ANY in self._items else least

    def closes_with(self) -> Phrase:
        last = _last_word(self._lines[-1])
        return (last,) if last else ()

    def supplies(self) -> tuple[Phrase, ...]:
        is_given = [(isinstance(item, Token), item) for item in self._items]
        runs = [[item for _, item in run] for given, run in groupby(is_given, lambda pair: pair[0]) if given]
        phrases = [tuple(item.word for item in run if isinstance(item, Token) and item.word) for run in runs]
        return tuple(filter(None, phrases))

    def closes_line_with(self, line: int, lines: int) -> str | None:
        number = len(self._lines) - (lines - line)
        return _last_word(self._lines[number]) if number >= 0 else None

    def lines_needed(self) -> int | None:
        return len(self._lines) if len(self._lines) > 1 else None

    def __str__(self) -> str:
        return self._name or f'the template "{" / ".join(self.text.splitlines())}"'


@dataclass(frozen=True)
class WordAt(Constraint[int]):
    """The word at this position, from 1, is this one. The state counts the words up to it."""

    position: int
    word: str
    placed: dict[int, str] = field(init=False, repr=False, compare=False)
    """A phrase takes the positions that follow too."""
    advice = "move the words further apart, or choose commoner ones"

    def __post_init__(self) -> None:
        if not isinstance(self.position, int) or not 1 <= self.position <= _LAST_POSITION:
            raise InputError(
                f"A word's position is a number from 1 to {_LAST_POSITION}, not {self.position!r}."
            )
        object.__setattr__(self, "placed", dict(enumerate(phrase_of(self.word), self.position)))

    def start(self) -> int:
        return 0

    def extend(self, state: int, token: Token) -> int | None:
        if not token.word or self.accepts(state):
            return state
        return state + 1 if self.placed.get(state + 1, token.word) == token.word else None

    def accepts(self, state: int) -> bool:
        return state == self.position + len(self.placed) - 1

    def wish(self, state: int) -> Wish | None:
        due = max(state + 1, self.position)
        return Wish(frozenset([(self.placed[due],)]), due - state - 1) if due in self.placed else None

    def allows_first(self, line: int, lines: int, word: str) -> bool:
        return line > 0 or self.placed.get(1, word) == word

    def phrases(self) -> tuple[Phrase, ...]:
        return tuple((word,) for word in self.placed.values())

    def opens_with(self) -> Phrase:
        return (self.placed[1],) if 1 in self.placed else ()

    def word_range(self) -> tuple[int, float]:
        return max(self.placed), inf

    def __str__(self) -> str:
        return f'"{self.word}" as word {self.position}'


def _remainders_along(line: Sequence[Item]) -> list[Phrase]:
    """For the place before each item, and for the line's end: the words and gaps that are still to come."""
    names: dict[Item, str] = {Gap.ANY: ANY_WORDS, BOUNDARY: NEW_SENTENCE}
    spelt = [ANY_WORD if is_one_word(item) else names.get(item) or getattr(item, "word", "") for item in line]
    return [tuple(filter(None, spelt[start:])) for start in range(len(line) + 1)]


def _wishes_along(line: Sequence[Item], is_urgent: bool) -> list[Wish | None]:
    """For the place before each item, and for the line's end: a wish for the next given word or slot."""
    wishes: list[Wish | None] = [None]
    for item in reversed(line):
        wish = wishes[-1]
        if isinstance(item, Token) and item.word:
            more = 0 if wish is None else wish.more + (_PER_GIVEN_WORD if wish.after == 0 else 1)
            wish = Wish(frozenset([(item.word,)]), 0, urgent=is_urgent, more=more)
        elif isinstance(item, Slot):
            wish = Wish(after=0, urgent=is_urgent, picks=item.picks, more=wish.more + 1 if wish else 0)
        elif wish and wish.after is not None and item in (Gap.ANY, Gap.WORD):
            wish = replace(wish, after=wish.after + 1 if item is Gap.WORD else None)
        wishes.append(wish)
    return wishes[::-1]


def is_one_word(item: Item | None) -> bool:
    """Is it a gap for exactly one word?"""
    return item is Gap.WORD or isinstance(item, Slot)


def _check_slots(text: str) -> None:
    if unknown := [slot for slot in regex.findall(r"\{\w+\}", text) if slot not in _SLOTS]:
        raise InputError(f"There is no slot {unknown[0]}. Choose from {', '.join(_SLOTS)}.")


def parse_line(line: str) -> list[Item]:
    """The tokens, gaps and slots of one line of a template.

    >>> [getattr(item, "text", item) for item in parse_line("The ___ sleeps.")]
    ['The', <Gap.WORD: 'one word'>, 'sleeps', '.']
    """
    if _PART_OF_A_WORD.search(line):
        raise InputError(f'A gap is a whole word, so it cannot touch letters as in "{line}". Try --matching.')
    # A stand-in word keeps the tokenizer's view of the quotes and dots around each gap.
    gaps = iter(GAPS.findall(line))
    items: list[Item] = []
    for token in tokenize_as_typed(GAPS.sub(STAND_IN, line)):
        if token.word != STAND_IN:
            items.append(token)
        elif (gap := next(gaps, "_")) in _SLOTS:
            items.append(_SLOTS[gap])
        else:
            items += [Gap.WORD] if gap[0] == "_" else SOME
    ends_on_mark = bool(items) and isinstance(items[-1], Token) and not items[-1].word
    return items if ends_on_mark else [*items, Gap.MARKS]


def _last_word(items: Sequence[Item]) -> str | None:
    """The word that a line must end on, or None if it ends on a gap."""
    for item in reversed(items):
        if is_one_word(item) or item is Gap.ANY:
            break
        if isinstance(item, Token) and item.word:
            return item.word
    return None
