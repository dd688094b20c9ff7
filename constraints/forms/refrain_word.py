"""The ghazal's refrain word: the same last word or phrase after each rhyme."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import takewhile

from verseloom.constraints.forms.form import Form
from verseloom.constraints.forms.measures import Hearing
from verseloom.constraints.protocol import Constraint, Phrase
from verseloom.constraints.sound.ear import Ear
from verseloom.corpora.tokens import LINE_BREAK, Token

_State = tuple[int, int, int]
"""The line, the slots of its measure, and the tokens of its tail that have been read."""


def shared_ending(lines: Iterable[Sequence[str]]) -> Phrase:
    """The last words that the first line shares with the other lines that end on the same word.

    If there are none, that is its last word.

    >>> shared_ending([["rain", "at", "night"], ["the", "sea"], ["again", "at", "night"]])
    ('at', 'night')
    """
    backwards = list(dict.fromkeys(tuple(reversed(line)) for line in lines))
    alike = [line[:-1] or line for line in backwards if line[0] == backwards[0][0]]
    shared = [words[0] for words in takewhile(lambda words: len(set(words)) == 1, zip(*alike, strict=False))]
    return tuple(reversed(shared if len(alike) > 1 else shared[:1]))


def with_refrain_word(form: Form, tail: Phrase, ear: Ear) -> Form:
    """The form in which each rhymed line is measured up to its rhyme, and then has this tail."""
    readings = [ear.readings(word, guess=True) for word in tail]
    lines = [
        replace(line, measure=line.measure.before(readings), tail=tail) if line.rhyme else line
        for line in form.lines
    ]
    return replace(form, lines=tuple(lines), has_refrain_word=False)


class RefrainWord(Constraint[_State]):
    """Dictates each line's tail once the line is full, and a stop after it.

    `Verse` is what enforces the tail.
    """

    advice = "choose another with --end"

    def __init__(self, form: Form, ear: Hearing, tokens: Sequence[Token], stop: str = ".") -> None:
        self._lines, self._ear, self._tokens = form.lines, ear, tokens
        is_free = form.sentences is None
        self._stop = Token(-1, stop, "", joins_left=True)
        self._stops = [
            self._stop if is_free and form.ends_sentence(n) else None for n in range(len(form.lines))
        ]

    def start(self) -> _State:
        return 0, self._lines[0].measure.starts, 0

    def extend(self, state: _State, token: Token) -> _State | None:
        number, slots, read = state
        if token is LINE_BREAK:
            number = min(number + 1, len(self._lines) - 1)
            return number, self._lines[number].measure.starts, 0
        if not token.word or not self._lines[number].tail:
            return number, slots, read + (read == len(self._tokens))
        if (due := self.dictates(state)) and due.word == token.word:
            return number, slots, read + 1
        measure = self._lines[number].measure
        return number, measure.step(slots, measure.usable(self._ear.readings(token.word))), read

    def dictates(self, state: _State) -> Token | None:
        number, slots, read = state
        if not self._lines[number].tail or not slots & self._lines[number].measure.end:
            return None
        return [*self._tokens, self._stops[number], None][read]

    def insists(self, state: _State) -> bool:
        return self.dictates(state) is self._stop

    def supplies(self) -> tuple[Phrase, ...]:
        return (tuple([token.word for token in self._tokens]),)

    def __str__(self) -> str:
        return f'the refrain word "{" ".join(token.text for token in self._tokens)}"'
