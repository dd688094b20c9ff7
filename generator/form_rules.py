"""The rules that a form carries, as constraints."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from verseloom import constraints as rules
from verseloom.constraints.forms.form import Form
from verseloom.constraints.forms.library import load_tables
from verseloom.constraints.forms.tables import FORM_KEYS, Options
from verseloom.constraints.protocol import AnyConstraint
from verseloom.constraints.sound.ear import Ear, default_ear
from verseloom.corpora.errors import InputError
from verseloom.rule_options import RuleOptions


class FormRules:
    def __init__(self, name: str | PathLike[str], request: RuleOptions, may_read_files: bool) -> None:
        """The form's pronunciations become the request's."""
        self._name, self._request, self._may_read_files = fspath(name), request, may_read_files
        self._tables = load_tables(self._name)
        with self._blaming("rules"):
            self._whole = self._options(self._tables.rules)
            if self._whole.pronounce is not None:
                self._share_pronunciations()
        self._whole.pronounce = request.pronounce

    def constraints(self) -> list[AnyConstraint]:
        with self._blaming("rules"):
            return list(self._whole.constraints())

    def constraints_in(self, form: Form) -> list[AnyConstraint]:
        with self._blaming("rules"):
            found = list(self._whole.constraints_in(form))
        by_line = [self._of_line(form, number) for number in range(len(form.lines))]
        return found + ([rules.ByLine(by_line)] if any(by_line) else [])

    def _of_line(self, form: Form, number: int) -> list[AnyConstraint]:
        if not (table := self._tables.lines.get(number)):
            return []
        with self._blaming(f"line.{number + 1}"):
            options = self._options(table)
            options.pronounce = self._request.ear()
            if "meter" not in table:
                options.syllables = None  # It is the line's measure.
            return [*options.constraints(), *options.constraints_in(form)]

    def _options(self, table: Options) -> RuleOptions:
        values = {key: self._with_paths(key, value) for key, value in table.items() if key not in FORM_KEYS}
        return RuleOptions(**{key.replace("-", "_"): value for key, value in values.items()})

    def _with_paths(self, key: str, value: Any) -> Any:
        """A form may come from anyone, so it reads a file only with leave. Its files lie beside it."""
        if key != "avoid" and not (key in ("vocabulary", "pronounce") and isinstance(value, str)):
            return value
        if not self._may_read_files:
            raise InputError(f"{key} names a file, which a form may read only with --allow-form-files.")
        folder = Path(self._name).absolute().parent
        return folder / value if isinstance(value, str) else [folder / each for each in value]

    def _share_pronunciations(self) -> None:
        request = self._request
        if request.pronounce not in (None, default_ear()) and not isinstance(request.pronounce, _FormsEar):
            raise InputError("pronounce cannot go with the option --pronounce. Keep one of them.")
        request.pronounce = _FormsEar(self._whole.pronounce)  # type: ignore[arg-type]

    @contextmanager
    def _blaming(self, table: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise InputError(f"In [{table}] of the form {self._name}: {error}") from None


class _FormsEar(Ear):
    """It came from a form, and not from the user."""
