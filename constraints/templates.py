"""Words at set places: a template with gaps, or a word at a position."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import groupby
from math import inf

import regex

from verseloom.constraints.protocol import TEXT_START, Constraint, Phrase, Wish, phrase_of
from verseloom.corpora.errors import InputError
from verseloom.corpora.tokenize import tokenize
from verseloom.corpora.tokens import BOUNDARY, LINE_BREAK, Token


class Gap(Enum):
    WORD = "one word"
    ANY = "any tokens, or none"
    MARKS = "any marks, or none"


Item = Token | Gap
SOME = (Gap.ANY, Gap.WORD, Gap.ANY)
_LETTER = r"[[\p{L}\p{N}]--\p{Han}]"
_GAPS = regex.compile(
    rf"(_{{2,}}|(?<!{_LETTER})_(?!{_LETTER})|(?<!{_LETTER}|\.)\.{{3,}}|(?<!{_LETTER}|…)…+)", regex.V1
)
_PART_OF_A_WORD = regex.compile(rf"(?:{_LETTER}['’-]?|_['’-])__|__(?:['’-]?{_LETTER})", regex.V1)


class Pattern(Constraint[int]):
    """Matches a row of items. Bit n of the state says that the first n items are still to be read."""

    def __init__(self, items: Sequence[Item]) -> None:
        self._items = items
        self._has_lines = LINE_BREAK in items
        self._boundaries = [number for number, item in enumerate(items, 1) if item is BOUNDARY]
        # What each state leads to without reading anything.
        self._skips = [1]
        for number, item in enumerate(items, 1):
            self._skips.append(1 << number | (self._skips[-1] if item in (Gap.ANY, Gap.MARKS) else 0))
        self._wishes = [self._wish_at(number) for number in range(len(items) + 1)]

    def start(self) -> int:
        return self._skips[-1]

    def extend(self, state: int, token: Token) -> int | None:
        if token is BOUNDARY:
            # Only where the items ask for one does a boundary move the pattern on.
            due = [number for number in self._boundaries if state >> number & 1]
            return self._skips[due[0] - 1] if due else state
        if token is LINE_BREAK and not self._has_lines:
            return state
        further, state = 0, state & ~1
        while state:
            number = state.bit_length() - 1
            state ^= 1 << number
            item = self._items[number - 1]
            if item is token:  # It was set down as dictated, so no gap may take it for filling.
                return self._skips[number - 1]
            if isinstance(item, Token):
                fits = item.word == token.word if item.word else item.text == token.text
                further |= self._skips[number - 1] * fits
            elif item is Gap.WORD:
                further |= self._skips[number - 1] * bool(token.word)
            elif token is not LINE_BREAK and (item is Gap.ANY or not token.word):
                further |= self._skips[number]
        return further or None

    def accepts(self, state: int) -> bool:
        return bool(state & 1)

    def wish(self, state: int) -> Wish | None:
        nearest = (state & -state).bit_length() - 1
        wish = self._wishes[nearest]
        # While a gap of any length is open, the words need not come just yet.
        is_open = nearest < len(self._items) and self._items[nearest] is Gap.ANY
        return (
            Wish(wish.phrases, urgent=self._has_lines)
            if wish and is_open and wish.phrases != TEXT_START
            else wish
        )

    def word_range(self) -> tuple[int, float]:
        least = sum(item is Gap.WORD or (isinstance(item, Token) and bool(item.word)) for item in self._items)
        return least, inf if Gap.ANY in self._items else least

    def closes_with(self) -> Phrase:
        last = _last_word(self._items)
        return (last,) if last else ()

    def _wish_at(self, number: int) -> Wish | None:
        """The next words to the left in this line, and how far off they are."""
        after: int | None = 0
        for item in reversed(self._items[:number]):
            if item is LINE_BREAK:
                return None
            if isinstance(item, Token) and item.word:
                return Wish(frozenset([(item.word,)]), after=after, urgent=self._has_lines)
            if item is Gap.ANY:
                after = None
            elif item is Gap.WORD and after is not None:
                after += 1
        return Wish(TEXT_START, after=after) if after else None


class Template(Pattern):
    """The poet's words and marks, with `___` for one word and `...` for several. It takes any word.

    A template of several lines is a poem of as many lines.
    """

    advice = "leave longer gaps (...) or use a larger corpus"

    def __init__(self, text: str, lines: Sequence[Sequence[Item]] | None = None, name: str = "") -> None:
        """`lines` are the text's items, where they are not to be read from it."""
        self.text = text
        self._name = name
        if lines:
            self.advice = "keep less of it, or use a larger corpus"
        self._lines = lines or [parse_line(line) for line in str(text).splitlines() if line.strip()]
        items = [item for line in self._lines for item in (LINE_BREAK, *line)][1:]
        if not isinstance(text, str) or not any(item is Gap.WORD for item in items):
            raise InputError(f"A template needs a gap to fill, ___ or ..., and {text!r} has none.")
        super().__init__(items)

    def __reduce__(self) -> tuple[type["Template"], tuple[object, ...]]:
        # The line breaks compare by identity, which a copy would lose.
        return Template, (self.text, self._lines, self._name)

    def whole_lines(self) -> dict[int, list[str]]:
        """The words of each line that has no gap, from 0."""
        return {
            number: [item.word for item in line if isinstance(item, Token) and item.word]
            for number, line in enumerate(self._lines)
            if Gap.WORD not in line
        }

    def dictates(self, state: int) -> Token | None:
        nearest = (state & -state).bit_length() - 1
        item = self._items[nearest - 1] if nearest else None
        return item if isinstance(item, Token) and item.text.strip() else None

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
class WordAt(Constraint[tuple[()]]):
    """The word at this position, from 1, is this one. The search reads all of them as one `Positions`."""

    position: int
    word: str

    def __post_init__(self) -> None:
        if not isinstance(self.position, int) or not 1 <= self.position <= _LAST_POSITION:
            raise InputError(
                f"A word's position is a number from 1 to {_LAST_POSITION}, not {self.position!r}."
            )
        phrase_of(self.word)


_LAST_POSITION = 1000


class Positions(Pattern):
    """Words at set positions, in a text whose number of words may be known."""

    advice = "move the words further apart, or choose commoner ones"

    def __init__(self, rules: Sequence[WordAt], length: int | None) -> None:
        self._words: dict[int, str] = {}
        for rule in rules:
            for position, word in enumerate(phrase_of(rule.word), rule.position):
                if self._words.setdefault(position, word) != word:
                    raise InputError(
                        f'Word {position} cannot be both "{self._words[position]}" and "{word}".'
                    )
        length = length if length and length <= _LAST_POSITION else None
        items: list[Item] = [Gap.MARKS]
        for position in range(1, max(*self._words, length or 0) + 1):
            given = self._words.get(position)
            items += [Token(-1, given, given) if given else Gap.WORD, Gap.MARKS]
        super().__init__(items if length else [*items[:-1], Gap.ANY])

    def phrases(self) -> tuple[Phrase, ...]:
        return tuple((word,) for word in self._words.values())

    def opens_with(self) -> Phrase:
        return (self._words[1],) if 1 in self._words else ()

    def __str__(self) -> str:
        return " and ".join(f'"{word}" as word {position}' for position, word in sorted(self._words.items()))


def parse_line(line: str) -> list[Item]:
    if _PART_OF_A_WORD.search(line):
        raise InputError(f'A gap is a whole word, so it cannot touch letters as in "{line}". Try --matching.')
    # A stand-in word keeps the tokenizer's view of the quotes and dots around each gap.
    gaps = iter(_GAPS.findall(line))
    items: list[Item] = []
    for token in tokenize(_GAPS.sub(" ǂ ", line).replace("ǂ ,", "ǂ,").replace("ǂ .", "ǂ.")):
        items += [token] if token.text != "ǂ" else [Gap.WORD] if next(gaps, "_")[0] == "_" else SOME
    ends_on_mark = bool(items) and isinstance(items[-1], Token) and not items[-1].word
    return items if ends_on_mark else [*items, Gap.MARKS]


def _last_word(items: Sequence[Item]) -> str | None:
    for item in reversed(items):
        if item is Gap.WORD or item is Gap.ANY:
            break
        if isinstance(item, Token) and item.word:
            return item.word
    return None
