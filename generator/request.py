"""The one description of a request to write, shared by Python and the command line."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from typing import TYPE_CHECKING

from verseloom.constraints.forms.library import load_form
from verseloom.constraints.protocol import AnyConstraint, as_constraint
from verseloom.corpora.errors import InputError
from verseloom.form_rules import FormRules
from verseloom.rule_options import RuleOptions
from verseloom.seeds import check_seed
from verseloom.task import Decoding, Task

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from verseloom.guides.protocol import AnyGuide
    from verseloom.scoring.term import Term

Rule = AnyConstraint | Callable[[str], object]
FormName = str | PathLike[str]
CASES = ("line", "sentence", "lower")
MAX_ORDER = 100
_MOST_ORDERS = 12
_AUTO_ORDERS = range(2, 6)
_DECODING_ORDERS = range(3, 4)
_MAX_TEMPERATURE = 100
_MOST = {"jobs": 256, "beam": 1024, "best_of": 10_000, "top_k": 10**9, "max_copy": 10**9}


@dataclass(slots=True)
class Request(RuleOptions):
    """The options of `write`. Each means what the command line's option of that name does."""

    seed: int | None = None
    timeout: float | None = None
    """For each text. By default 10 seconds, and more for a long one or under a pretrained guide."""
    jobs: int = 1
    executor: "Executor | None" = None
    progress: Callable[[str], object] | None = None
    """Told how the search is getting on. It may raise an exception to stop it."""

    guide: "str | PathLike[str] | AnyGuide | None" = None
    beam: int | None = None
    terms: "Sequence[Term]" = ()
    """To add to the score."""
    order: int | str | tuple[int, int] = "auto"
    temperature: float | None = None
    top_k: int | None = None
    top_p: float | None = None
    exact: bool = False
    cross_similar: bool = False
    topic: str | None = None
    vectors: str | None = None
    best_of: int | None = None
    scorer: Callable[[str], float] | None = None
    """Higher is better."""
    rerank: str | PathLike[str] | None = None

    max_copy: int | None = None
    allow_verbatim: bool = False
    cento: bool = False

    title: bool = False
    case: str | None = None
    """By default as in the corpus."""
    cast: str | Sequence[str] | Mapping[str, str] | None = ()
    no_names: bool = False
    allow_form_files: bool = False

    def __post_init__(self) -> None:
        self._check_values()
        self._check_combinations()

    def _check_values(self) -> None:
        if self.timeout is not None and not (isinstance(self.timeout, int | float) and self.timeout > 0):
            raise InputError(f"The timeout is a number of seconds above 0, not {self.timeout!r}.")
        check_seed(self.seed)
        for name, most in _MOST.items():
            if (value := getattr(self, name)) is not None and not (
                isinstance(value, int) and 1 <= value <= most
            ):
                raise InputError(
                    f"{name.replace('_', '-')} takes a whole number from 1 to {most:,}, not {value!r}."
                )
        if self.case not in (None, *CASES):
            raise InputError(f"The case is {', '.join(CASES[:-1])} or {CASES[-1]}, not {self.case!r}.")
        if self.terms:
            from verseloom.scoring.term import Term

            if not isinstance(self.terms, Sequence) or not all(isinstance(each, Term) for each in self.terms):
                raise InputError(f"terms takes a list of Term objects, not {self.terms!r}.")

    def _check_combinations(self) -> None:
        if self.best_of and not (self.scorer or self.rerank):
            raise InputError("best-of needs something to choose by: --rerank, --like, or a scorer in Python.")
        if self.exact and (self.guide not in (None, "none") or self.beam or self.terms):
            raise InputError("Exact sampling follows the counts, so it takes no guide, beam or terms.")
        if self.scorer and self.rerank:
            raise InputError("Give a scorer or a model to rerank with, not both.")
        if self.max_copy is not None and self.allow_verbatim:
            raise InputError("A copy limit cannot be set while verbatim text is allowed.")

    @property
    def has_pretrained_guide(self) -> bool:
        """Is the guide a pretrained model, from the hub or a folder?"""
        return isinstance(self.guide, str | PathLike) and self.guide not in ("builtin", "none")

    def task(self, form_name: FormName, given: Sequence[Rule], usual_lines: int = 0) -> Task:
        if not isinstance(form_name, str | PathLike):
            raise InputError(f'The first argument is a form, such as "sentence", not {form_name!r}.')
        carried = FormRules(form_name, self, self.allow_form_files)
        constraints = [*map(as_constraint, given), *self.constraints(), *carried.constraints()]
        form = load_form(
            form_name,
            max([each.lines_needed() or 0 for each in constraints], default=0),
            usual_lines,
            lines=self.lines,
            sentences=self.sentences,
            meter=self.meter if isinstance(self.meter, str | None) else tuple(self.meter),
            strictness=self.strictness,
            scheme=self.scheme,
            rhyme=self.rhyme,
        )
        constraints += [*self.constraints_in(form), *carried.constraints_in(form)]
        if self.case or self.cento:
            form = replace(form, case=self.case or "spelt")
        decoding = self._decoding()
        return Task(
            form,
            tuple(constraints),
            self._orders(decoding),
            not self.allow_verbatim,
            self.max_copy,
            self.ear() if form.lines else None,
            decoding,
            self.order == "auto",
            self.cross_similar,
            beam=self.beam,
            terms=tuple(self.terms),
            is_cento=self.cento,
        )

    def _orders(self, decoding: Decoding | None) -> range:
        if self.order == "auto" and not self.exact:
            return _DECODING_ORDERS if decoding else _AUTO_ORDERS
        bounds = self.order if isinstance(self.order, tuple) else str(self.order).split("-")
        numbers = [int(bound) for bound in bounds if str(bound).isdecimal()]
        if decoding and (self.order == "auto" or len(set(numbers)) > 1):
            raise InputError("Exact sampling, temperature, top-k and top-p need one fixed order, such as 3.")
        if len(numbers) != len(bounds) or not (
            0 < len(numbers) <= 2 and 1 <= numbers[0] <= numbers[-1] <= MAX_ORDER
        ):
            raise InputError(
                f'The order is "auto", from 1 to {MAX_ORDER}, or a range such as 3-6, not {self.order!r}.'
            )
        if numbers[-1] - numbers[0] >= _MOST_ORDERS:
            raise InputError(f"A range spans at most {_MOST_ORDERS} orders, and {self.order!r} has more.")
        return range(numbers[0], numbers[-1] + 1)

    def _decoding(self) -> Decoding | None:
        if self.temperature is None and self.top_k is None and self.top_p is None and not self.exact:
            return None
        temperature = 1 if self.temperature is None else self.temperature
        if not (isinstance(temperature, int | float) and 0 <= temperature <= _MAX_TEMPERATURE):
            raise InputError(
                f"The temperature is a number from 0 to {_MAX_TEMPERATURE}, not {temperature!r}."
            )
        if self.top_p is not None and not (isinstance(self.top_p, int | float) and 0 < self.top_p <= 1):
            raise InputError(f"Top-p is a number above 0 and at most 1, not {self.top_p!r}.")
        return Decoding(temperature, self.top_k, self.top_p, self.exact)
