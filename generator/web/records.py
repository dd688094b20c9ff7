"""Reads JSON that came from a page or a file, and so may hold anything."""

import json
from typing import Any, TypeVar

from verseloom.corpora.errors import InputError

Record = dict[str, Any]
Value = TypeVar("Value")
VERSION = 2
_KINDS = {str: "text", int: "a whole number", bool: "true or false", list: "a list", dict: "an object"}


def parse(data: bytes) -> Record:
    try:
        record = json.loads(data)
    except (ValueError, RecursionError):
        raise InputError("It is not valid JSON.") from None
    return typed(record, dict, "It")


def typed(value: object, kind: type[Value], name: str) -> Value:
    # Not isinstance, which takes true for a number.
    if type(value) is not kind:
        raise InputError(f"{name} must be {_KINDS[kind]}.")
    return value


def required(record: Record, key: str, kind: type[Value]) -> Value:
    return typed(record.get(key), kind, f'"{key}"')


def optional(record: Record, key: str, kind: type[Value]) -> Value | None:
    return None if record.get(key) is None else required(record, key, kind)


def listed(record: Record, key: str, kind: type[Value]) -> list[Value]:
    return [typed(each, kind, f'Each of "{key}"') for each in optional(record, key, list) or ()]


def stamp(kind: str) -> Record:
    """What a file says of itself."""
    return {"format": f"verseloom-{kind}", "version": VERSION}


def check_stamp(record: Record, kind: str) -> int:
    """The record's version of the format. Raises `InputError` if it is of another kind, or too new."""
    if record.get("format") != stamp(kind)["format"]:
        raise InputError(f"It is not a Verseloom {kind}.")
    if not 1 <= (version := required(record, "version", int)) <= VERSION:
        raise InputError(f"It is in format {version}, but this Verseloom reads formats up to {VERSION}.")
    return version
