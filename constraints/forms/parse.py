"""A form from its settings, as a TOML file or the options give them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from verseloom.constraints.forms.form import Form, Line
from verseloom.constraints.forms.measures import Measure
from verseloom.constraints.sound.meter import Meter
from verseloom.corpora.errors import InputError

MAX_LINES = 1000
MAX_LINE_LENGTH = 60
"""In syllables or in words."""
RHYME_KINDS = ("perfect", "slant", "assonance", "consonance")
_KEYS: dict[str, tuple[Any, str]] = {
    "description": (str, "a text"),
    "lines": (int, "a whole number"),
    "usual-lines": (int, "a whole number"),
    "sentences": (int | str, 'a whole number or "any"'),
    "meter": (str | list, "a meter or a list of meters"),
    "strictness": (str, "strict, normal or loose"),
    "syllables": (int | list, "a whole number or a list of them"),
    "words": (list, "the fewest and most words of a line, such as [3, 9]"),
    "scheme": (str, 'a text such as "ABAB CC"'),
    "rhyme": (str, " or ".join(RHYME_KINDS)),
    "end-words": (str, 'a text such as "ABC CAB"'),
    "inner-words": (dict, 'line numbers with labels from end-words, such as { 7 = "B" }'),
    "refrains": (list, "lists of line numbers, such as [[1, 4, 7], [2, 8]]"),
    "gaps": (bool, "true or false"),
}
_COUNTED_BY = {"scheme": "its scheme has", "end-words": "its end words have", "lines": "it is to have"}
_FREE = "x-.*"


def parse_form(name: str, settings: Mapping[str, Any]) -> Form:
    for key, value in settings.items():
        if key not in _KEYS:
            close = get_close_matches(key, _KEYS, 1)
            hint = f'Did you mean "{close[0]}"?' if close else f"The keys are {', '.join(_KEYS)}."
            raise InputError(f'The form {name} has an unknown key "{key}". {hint}')
        if not isinstance(value, _KEYS[key][0]):
            raise _bad(name, key, value)
    if settings.get("rhyme", "perfect") not in RHYME_KINDS:
        raise _bad(name, "rhyme", settings["rhyme"])
    lines = _lines(name, settings)
    sentences = settings.get("sentences", "any" if len(lines) > 1 else 1)
    return Form(
        name,
        settings.get("description", ""),
        lines,
        None if sentences == "any" else _count(name, "sentences", sentences, MAX_LINES),
        settings.get("rhyme", "perfect"),
        settings.get("gaps", True),
    )


def _lines(name: str, settings: Mapping[str, Any]) -> tuple[Line, ...]:
    measures = _measures(name, settings)
    patterns = {key: settings[key].split() for key in ("scheme", "end-words") if key in settings}
    counts = {key: sum(map(len, stanzas)) for key, stanzas in patterns.items()}
    if "lines" in settings:
        counts["lines"] = settings["lines"]
    elif "usual-lines" in settings and not counts:
        counts["lines"] = settings["usual-lines"]
    if len(set(counts.values())) > 1:
        said = ", but ".join(f"{_COUNTED_BY[key]} {count}" for key, count in counts.items())
        raise InputError(f"The form {name} needs one number of lines: {said}. Change one of them.")
    if not counts and not measures:
        return ()
    count = _count(name, "lines", next(iter(counts.values()), len(measures)), MAX_LINES)
    measures = measures or [Measure()]
    if len(measures) > count:
        raise InputError(
            f"The form {name} sets the length of {len(measures)} lines, so it cannot have only {count}."
        )
    stanzas = next(iter(patterns.values()), [" " * count])
    opens_stanza = [place == 0 for stanza in stanzas for place in range(len(stanza))]
    rhymes, end_words = (_labels(name, key, patterns.get(key), count) for key in ("scheme", "end-words"))
    inner = _inner_words(name, settings.get("inner-words", {}), end_words)
    refrains = _refrains(name, settings.get("refrains", []), count)
    lines = tuple(
        Line(
            measures[n % len(measures)],
            rhymes[n],
            end_words[n],
            inner.get(n),
            refrains.get(n + 1),
            opens_stanza[n],
        )
        for n in range(count)
    )
    kinds = {(line.refrain, line.measure, line.rhyme) for line in lines if line.refrain is not None}
    if len(kinds) > len(set(refrains.values())):
        raise InputError(f"In the form {name}, the lines of a refrain must have one meter and one rhyme.")
    return lines


def _measures(name: str, settings: Mapping[str, Any]) -> list[Measure]:
    given = [key for key in ("meter", "syllables", "words") if key in settings]
    if len(given) > 1:
        raise InputError(f"The form {name} measures its lines both by {given[0]} and by {given[1]}.")
    if not given:
        return []
    key = given[0]
    values = settings[key] if isinstance(settings[key], list) else [settings[key]]
    if not values or (key == "meter" and not all(isinstance(value, str) for value in values)):
        raise _bad(name, key, settings[key])
    if key == "meter":
        return [Measure(Meter.parse(value, settings.get("strictness", "normal"))) for value in values]
    numbers = [_count(name, key, value, MAX_LINE_LENGTH) for value in values]
    if key == "syllables":
        return [Measure(Meter.syllabic(number), syllabic=True) for number in numbers]
    if len(numbers) != 2 or numbers[0] > numbers[1]:
        raise _bad(name, key, values)
    return [Measure(words=(numbers[0], numbers[1]))]


def _labels(name: str, key: str, stanzas: Sequence[str] | None, count: int) -> list[str | None]:
    """A label that stands once binds nothing. Letter case is ignored, but x and X are always free."""
    if stanzas is None:
        return [None] * count
    labels = [label.lower() for label in "".join(stanzas)]
    if not all(label.isalnum() or label in _FREE for label in labels):
        raise _bad(name, key, " ".join(stanzas))
    uses = Counter(labels)
    return [label.upper() if uses[label] > 1 and label not in _FREE else None for label in labels]


def _inner_words(name: str, given: Mapping[str, Any], end_words: Sequence[str | None]) -> dict[int, str]:
    if not all(
        line.isdecimal() and isinstance(label, str) and label.upper() in end_words
        for line, label in given.items()
    ):
        raise _bad(name, "inner-words", given)
    return {
        _count(name, "inner-words", int(line), len(end_words)) - 1: label.upper()
        for line, label in given.items()
    }


def _refrains(name: str, groups: Sequence[Any], count: int) -> dict[int, int]:
    refrains: dict[int, int] = {}
    for refrain, group in enumerate(groups):
        if not isinstance(group, list) or len(group) < 2:
            raise _bad(name, "refrains", groups)
        for number in group:
            if refrains.setdefault(_count(name, "refrains", number, count), refrain) != refrain:
                raise InputError(f"In the form {name}, line {number} belongs to two refrains.")
    return refrains


def _count(name: str, key: str, value: object, most: int) -> int:
    if not isinstance(value, int) or isinstance(value, bool) or not 1 <= value <= most:
        raise InputError(f"In the form {name}, {key} takes numbers from 1 to {most}, not {value!r}.")
    return value


def _bad(name: str, key: str, value: object) -> InputError:
    return InputError(f"In the form {name}, {key} must be {_KEYS[key][1]}, not {value!r}.")
