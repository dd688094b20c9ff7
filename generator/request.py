"""The one description of a request to write, shared by Python and the command line."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Literal

from verseloom.constraints.forms.form import Form
from verseloom.constraints.forms.library import load_form
from verseloom.constraints.length import Characters, Syllables, Words
from verseloom.constraints.protocol import Constraint, Predicate
from verseloom.constraints.rhyming import RhymeWith
from verseloom.constraints.sound.ear import Ear, default_ear
from verseloom.constraints.words import End, Exclude, Include, Start
from verseloom.corpora.errors import InputError
from verseloom.search.plan import Task
from verseloom.search.rules import AnyConstraint

Rule = AnyConstraint | Callable[[str], object]
FormName = str | PathLike[str]
MAX_ORDER = 100


@dataclass(slots=True)
class Request:
    """The options of `write`. Each means what the command line's option of that name does."""

    seed: int | None = None
    timeout: float = 10
    order: int | Literal["auto"] = "auto"

    min_words: int | None = None
    max_words: int | None = None
    min_chars: int | None = None
    max_chars: int | None = None
    syllables: int | None = None
    sentences: int | None = None
    lines: int | None = None

    include: str | Sequence[str] = ()
    exclude: str | Sequence[str] = ()
    start: str | None = None
    end: str | None = None

    meter: str | None = None
    strictness: str | None = None
    scheme: str | None = None
    rhyme: str | None = None
    rhyme_with: str | None = None
    pronounce: str | PathLike[str] | Mapping[str, str | Sequence[str]] | Ear | None = None

    max_copy: int | None = None
    allow_verbatim: bool = False

    def __post_init__(self) -> None:
        if self.order != "auto" and not (isinstance(self.order, int) and 1 <= self.order <= MAX_ORDER):
            raise InputError(f'The order is "auto" or a number from 1 to {MAX_ORDER}, not {self.order!r}.')
        if not (isinstance(self.timeout, int | float) and self.timeout > 0):
            raise InputError(f"The timeout is a number of seconds above 0, not {self.timeout!r}.")
        if self.seed is not None and not (isinstance(self.seed, int) and self.seed >= 0):
            raise InputError(f"The seed is a whole number from 0 up, not {self.seed!r}.")
        if self.max_copy is not None and not (isinstance(self.max_copy, int) and self.max_copy >= 1):
            raise InputError(f"The copy limit is a number of words from 1 up, not {self.max_copy!r}.")
        if self.max_copy is not None and self.allow_verbatim:
            raise InputError("A copy limit cannot be set while verbatim text is allowed.")

    def task(self, form_name: FormName, rules: Sequence[Rule]) -> Task:
        form = self.form(form_name)
        constraints = (*map(_as_constraint, rules), *self._constraints(form))
        order = None if self.order == "auto" else self.order
        ear = self.ear() if form.lines else None
        return Task(form, constraints, order, not self.allow_verbatim, self.max_copy, ear)

    def form(self, name: FormName) -> Form:
        if not isinstance(name, str | PathLike):
            raise InputError(f'The first argument is a form, such as "sentence", not {name!r}.')
        return load_form(
            name,
            lines=self.lines,
            sentences=self.sentences,
            meter=self.meter,
            strictness=self.strictness,
            scheme=self.scheme,
            rhyme=self.rhyme,
        )

    def ear(self) -> Ear:
        if not isinstance(self.pronounce, Ear):
            self.pronounce = default_ear() if self.pronounce is None else Ear(self.pronounce)
        return self.pronounce

    def _constraints(self, form: Form) -> Iterator[AnyConstraint]:
        if self.min_words is not None or self.max_words is not None:
            yield Words(self.min_words, self.max_words)
        if self.min_chars is not None or self.max_chars is not None:
            yield Characters(self.min_chars, self.max_chars)
        if self.syllables is not None:
            yield Syllables(self.syllables, ear=self.ear())
        yield from map(Include, _many(self.include))
        yield from map(Exclude, _many(self.exclude))
        if self.start is not None:
            yield Start(self.start)
        if self.end is not None:
            yield End(self.end)
        if self.rhyme_with is not None:
            yield RhymeWith(self.rhyme_with, form.rhyme, ear=self.ear())


def _many(given: str | Sequence[str]) -> Sequence[str]:
    return [given] if isinstance(given, str) else given


def _as_constraint(rule: Rule) -> AnyConstraint:
    if isinstance(rule, Constraint):
        return rule
    if callable(rule) and not isinstance(rule, type):
        return Predicate(rule)
    raise InputError(f"{rule!r} is neither a constraint nor a function of the text.")
