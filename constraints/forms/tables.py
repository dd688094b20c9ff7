"""The `[rules]` and `[line.N]` tables of a form, whose keys are the rule options."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Any, NamedTuple

from verseloom.corpora.errors import InputError

Options = dict[str, Any]
_NUMBER, _TEXT, _FLAG = (int, "a whole number"), (str, "a text"), (bool, "true or false")
_TEXTS = (str | list, "a text or a list of texts")
RULE_KEYS: dict[str, tuple[Any, str]] = {
    **dict.fromkeys(["min-words", "max-words", "min-chars", "max-chars", "max-word-length"], _NUMBER),
    **dict.fromkeys(["syllables", "lines"], _NUMBER),
    **dict.fromkeys(["start", "end", "template", "anaphora", "matching"], _TEXT),
    **dict.fromkeys(["strictness", "scheme", "rhyme", "rhyme-with"], _TEXT),
    **dict.fromkeys(["lipogram", "univocalic", "tautogram", "acrostic", "telestich", "mesostic"], _TEXT),
    **dict.fromkeys(["include", "exclude", "end-words", "meter", "no-rhyme-with", "no-meter"], _TEXTS),
    **dict.fromkeys(["alliterate", "snowball", "abecedarian"], _FLAG),
    "sentences": (int | str, 'a whole number or "any"'),
    "word-at": (dict, 'positions with words, such as { 4 = "moon" }'),
    "vocabulary": (str | list, "a list of words, or a file"),
    "pronounce": (str | dict, "words with their sounds, or a file"),
    "avoid": (str | list, "a file or a list of files"),
}
FORM_KEYS = frozenset(["lines", "sentences", "meter", "strictness", "scheme", "rhyme"])
"""These options change the form, and are no constraints."""
_OF_WHOLE_TEXTS = (FORM_KEYS - {"meter", "strictness"}) | {"pronounce", "avoid", "abecedarian"}


class Tables(NamedTuple):
    rules: Options
    lines: dict[int, Options]
    """By line, from 0."""


def read_tables(name: str, settings: Mapping[str, Any]) -> Tables:
    """A form's tables, from its settings. A key or value that is wrong raises an error that names it."""
    lines = settings.get("line", {})
    if not isinstance(lines, dict):
        raise InputError(f"In the form {name}, line takes a table for each line, such as [line.1].")
    found = Tables(_options(name, "rules", settings.get("rules", {})), {})
    for number, table in lines.items():
        if not number.isdecimal() or number.startswith("0") or len(number) > 9:
            raise InputError(f"The form {name} has a table [line.{number}]. Lines are numbered from 1.")
        options = found.lines[int(number) - 1] = _options(name, f"line.{number}", table)
        if misplaced := sorted(options.keys() & _OF_WHOLE_TEXTS):
            raise InputError(
                f"In the form {name}, {misplaced[0]} is for a whole text. Move it from [line.{number}] "
                "to [rules]."
            )
    return found


def unknown_key(name: str, key: str, known: Collection[str], place: str = "") -> InputError:
    close = get_close_matches(key, known, 1)
    hint = f'Did you mean "{close[0]}"?' if close else f"The keys are {', '.join(sorted(known))}."
    if not place and key.replace("_", "-") in RULE_KEYS.keys() - known:
        hint = "It is a rule, so put it under [rules]."
    return InputError(f'The form {name} has an unknown key "{key}"{place}. {hint}')


def _options(name: str, title: str, table: object) -> Options:
    if not isinstance(table, dict):
        raise InputError(f"In the form {name}, {title} must be a table, [{title}], not {table!r}.")
    options: Options = {}
    for typed, value in table.items():
        if (key := typed.replace("_", "-")) not in RULE_KEYS:
            raise unknown_key(name, typed, RULE_KEYS, f" in [{title}]")
        if key in options:
            raise InputError(f"In the form {name}, [{title}] has {key} twice.")
        if not _has_right_type(key, value):
            raise InputError(
                f"In the form {name}, {typed} in [{title}] must be {RULE_KEYS[key][1]}, not {value!r}."
            )
        options[key] = {int(place): word for place, word in value.items()} if key == "word-at" else value
    return options


def _has_right_type(key: str, value: object) -> bool:
    kind = RULE_KEYS[key][0]
    if not isinstance(value, kind) or isinstance(value, bool) != (kind is bool):
        return False
    if isinstance(value, dict):
        is_placed = key != "word-at" or all(place.isdecimal() and len(place) < 10 for place in value)
        return is_placed and all(map(_is_texts, value.values()))
    return not isinstance(value, list) or _is_texts(value)


def _is_texts(value: object) -> bool:
    return all(isinstance(each, str) for each in (value if isinstance(value, list) else [value]))
