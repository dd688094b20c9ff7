"""The keys that a plan may have, and the kind of value that each takes."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from difflib import get_close_matches
from types import UnionType
from typing import Any, Union, get_args, get_origin

from verseloom.corpora.errors import InputError
from verseloom.request import Request

Settings = dict[str, Any]
_STRINGS = str | Sequence[str]
_NOT_IN_A_PLAN = ("jobs", "executor", "progress", "terms", "scorer")
OF_THE_CORPUS = {"corpus": _STRINGS, "weights": Sequence[float], "tokens": str, "unit": str, "encoding": str}
OF_THE_STYLE = {"known": str, "like": str | Mapping[str, float], "unlike": _STRINGS}
OF_WRITE: dict[str, Any] = {
    **{field.name: field.type for field in fields(Request) if field.name not in _NOT_IN_A_PLAN},
    **OF_THE_CORPUS,
    **OF_THE_STYLE,
    "guide": str,
    "avoid": _STRINGS,
    "word_at": Mapping[str, str],
    "shape": str,
    "size": int,
}
OF_THE_BOOK = OF_WRITE | dict.fromkeys(("title", "subtitle", "author", "language", "paper", "font"), str)
OF_AN_ENTRY = OF_WRITE | {"title": str | bool, "form": str, "count": int, "paragraphs": int, "section": str}
_IN_WORDS = {str: "text in quotes", int: "a whole number", float: "a number", bool: "true or false"}


def checked(table: Mapping[str, Any], kinds: Mapping[str, Any]) -> Settings:
    """The table, with _ for each - in its keys."""
    settings: Settings = {}
    for typed, value in table.items():
        key = typed.replace("-", "_")
        if key not in kinds:
            raise InputError(f'There is no key "{typed}" here. {_hint(key, kinds)}')
        if key in settings:
            raise InputError(f'"{typed}" is given twice.')
        if not _fits(value, kinds[key]):
            raise InputError(f'"{typed}" takes {" or ".join(_in_words(kinds[key]))}, not {value!r}.')
        settings[key] = value
    return settings


def _hint(key: str, kinds: Mapping[str, Any]) -> str:
    if key in OF_AN_ENTRY:
        return "It belongs under a [[poems]]."
    if key in OF_THE_BOOK:
        return "It belongs above the first [[poems]]."
    if key in ("jobs", "output", "json"):
        return f"Give --{key} to the command."
    close = get_close_matches(key.lower(), [*kinds, "poems"], 1)
    return f'Did you mean "{close[0]}"?' if close else "`verseloom write --help` lists the options."


def _choices(kind: Any) -> tuple[Any, ...]:
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)


def _fits(value: object, kind: Any) -> bool:
    """A type that is only named, in a string, is left for the request to check."""
    for choice in _choices(kind):
        origin, inner = get_origin(choice), get_args(choice)
        if isinstance(choice, str) or type(value) is choice or (choice is float and type(value) is int):
            return True
        if origin and isinstance(value, list | dict) and isinstance(value, origin):
            items = value.values() if isinstance(value, dict) else value
            if isinstance(value, dict) == (origin is Mapping) and all(
                _fits(each, inner[-1]) for each in items
            ):
                return True
    return False


def _in_words(kind: Any) -> list[str]:
    containers = {Sequence: "a list", Mapping: "a table"}
    return [
        words for each in _choices(kind) if (words := _IN_WORDS.get(each) or containers.get(get_origin(each)))
    ]
