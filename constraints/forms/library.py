"""Finds forms: the built-in ones beside this file, and users' own."""

import tomllib
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache, lru_cache
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from verseloom.constraints.forms.form import Form
from verseloom.constraints.forms.parse import parse_form
from verseloom.constraints.forms.tables import FORM_KEYS, Tables, read_tables
from verseloom.corpora.errors import InputError
from verseloom.corpora.sources import read_text

_MEASURES = {"meter", "syllables", "words"}


@cache
def _built_in() -> dict[str, str]:
    return {path.stem: path.read_text("utf-8") for path in sorted(Path(__file__).parent.glob("*.toml"))}


def form_names() -> list[str]:
    return list(_built_in())


def form_toml(name: str) -> str:
    """The TOML text of a built-in form by its name, or of a file by its path."""
    if name in _built_in():
        return _built_in()[name]
    if name.lower().endswith(".toml"):
        return read_text(name)
    close = get_close_matches(name.lower(), form_names(), 1)
    hint = f'Did you mean "{close[0]}"?' if close else f"Choose from {', '.join(form_names())}."
    raise InputError(f'"{name}" is neither a built-in form nor a .toml file. {hint}')


def load_form(
    form: str | PathLike[str],
    needed_lines: int = 0,
    usual_lines: int = 0,
    **changes: str | int | tuple[str, ...] | None,
) -> Form:
    """A form with some of its settings changed.

    Unless it fixes its own number of lines, it gets `needed_lines`; failing that, verse gets `usual_lines`.
    """
    name, changed = fspath(form), tuple([change for change in changes.items() if change[1] is not None])
    return _parse(name, form_toml(name), needed_lines, usual_lines, changed)


def load_tables(name: str) -> Tables:
    """A form's `[rules]` and `[line.N]` tables."""
    return read_tables(name, _settings(name, form_toml(name)))


@lru_cache(maxsize=64)
def _settings(name: str, toml: str) -> Mapping[str, Any]:
    try:
        return tomllib.loads(toml)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"The form {name} is not valid TOML: {error}.") from None


@lru_cache(maxsize=64)
def _parse(name: str, toml: str, needed: int, usual: int, changes: tuple[tuple[str, Any], ...]) -> Form:
    settings = dict(_settings(name, toml))
    for key, value in read_tables(name, settings).rules.items():
        if key in FORM_KEYS and settings.setdefault(key, value) != value:
            raise InputError(f"The form {name} gives {key} twice, at its top and in [rules].")
    changed = {key: list(value) if isinstance(value, tuple) else value for key, value in changes}
    if "meter" in changed:
        if "syllables" in settings:
            raise InputError(f"The form {name} counts syllables, so it cannot take a meter too.")
        if isinstance(settings.get("meter"), list):
            settings.setdefault("usual-lines", len(settings["meter"]))
        settings = {key: value for key, value in settings.items() if key not in _MEASURES}
    if "scheme" in changed:
        settings.pop("lines", None)
    lines = needed or (usual if "usual-lines" in settings or "meter" in changed else 0)
    if lines and not any(isinstance(settings.get(key), list) for key in ("meter", "syllables")):
        changed["usual-lines"] = lines
    return parse_form(name, settings | changed)
