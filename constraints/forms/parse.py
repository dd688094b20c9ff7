"""A form from its settings, as a TOML file or the options give them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from verseloom.constraints.forms.form import Form, Line
from verseloom.constraints.forms.measures import Measure
from verseloom.constraints.forms.tables import Options, read_tables, unknown_key
from verseloom.constraints.sound.meter import Meter
from verseloom.constraints.sound.rhyme import KINDS as RHYME_KINDS
from verseloom.corpora.errors import InputError

MAX_LINES = 1000
MAX_LINE_LENGTH = 60
"""In syllables or in words."""
_KEYS: dict[str, tuple[Any, str]] = {
    "description": (str, "a text"),
    "lines": (int, "a whole number"),
    "usual-lines": (int, "a whole number"),
    "sentences": (int | str, 'a whole number or "any"'),
    "meter": (str | list, "a meter or a list of meters"),
    "strictness": (str, "strict, normal or loose"),
    "syllables": (int | list, "a whole number or a list of them"),
    "words": (list | str, 'the fewest and most words of a line, such as [3, 9], or "corpus"'),
    "scheme": (str, 'a text such as "ABAB CC"'),
    "rhyme": (str, " or ".join(RHYME_KINDS)),
    "end-words": (str, 'a text such as "ABC CAB"'),
    "inner-words": (dict, 'line numbers with labels from end-words, such as { 7 = "B" }'),
    "refrains": (list, "lists of line numbers, such as [[1, 4, 7], [2, 8]]"),
    "gaps": (bool, "true or false"),
    "refrain-word": (bool, "true or false"),
    "rules": (dict, "a table, [rules]"),
    "line": (dict, "tables such as [line.1]"),
}
_COUNTED_BY = {"scheme": "its scheme has", "end-words": "its end words have", "lines": "it is to have"}
_FREE = "x-.*"


def parse_form(name: str, settings: Mapping[str, Any]) -> Form:
    for key, value in settings.items():
        if key not in _KEYS:
            raise unknown_key(name, key, _KEYS)
        if not isinstance(value, _KEYS[key][0]):
            raise _bad(name, key, value)
    if settings.get("rhyme", "perfect") not in RHYME_KINDS:
        raise _bad(name, "rhyme", settings["rhyme"])
    lines = _lines(name, settings)
    if settings.get("refrain-word") and not any(line.rhyme for line in lines):
        raise InputError(f"The form {name} has a refrain word, so it needs a scheme with a rhyme in it.")
    sentences = settings.get("sentences", "any" if len(lines) > 1 else 1)
    return Form(
        name,
        settings.get("description", ""),
        lines,
        None if sentences == "any" else _count(name, "sentences", sentences, MAX_LINES),
        settings.get("rhyme", "perfect"),
        settings.get("gaps", True),
        has_refrain_word=settings.get("refrain-word", False),
    )


def _lines(name: str, settings: Mapping[str, Any]) -> tuple[Line, ...]:
    measures, own_rules = _measures(name, settings), read_tables(name, settings).lines
    patterns = {key: settings[key].split() for key in ("scheme", "end-words") if key in settings}
    stated = _stated_lines(name, settings, patterns)
    if stated is None and not measures and not own_rules:
        return ()
    last_ruled = max(own_rules, default=-1) + 1
    count = _count(name, "lines", max(len(measures), last_ruled) if stated is None else stated, MAX_LINES)
    if last_ruled > count:
        raise InputError(f"The form {name} has a table [line.{last_ruled}], but only {count} lines.")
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
            _own_measure(name, measures[n % len(measures)], own_rules.get(n, {}), settings),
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


def _stated_lines(name: str, settings: Mapping[str, Any], patterns: Mapping[str, list[str]]) -> int | None:
    """The number of lines that the settings give, or None. It is an error for them to disagree."""
    counts = {key: sum(map(len, stanzas)) for key, stanzas in patterns.items()}
    if "lines" in settings:
        counts["lines"] = settings["lines"]
    elif "usual-lines" in settings and not counts:
        counts["lines"] = settings["usual-lines"]
    if len(set(counts.values())) > 1:
        said = ", but ".join(f"{_COUNTED_BY[key]} {count}" for key, count in counts.items())
        raise InputError(f"The form {name} needs one number of lines: {said}. Change one of them.")
    return next(iter(counts.values()), None)


def _measures(name: str, settings: Mapping[str, Any]) -> list[Measure]:
    """The measures that the lines take in turn, or none if the settings give none."""
    given = [key for key in ("meter", "syllables", "words") if key in settings]
    if len(given) > 1:
        raise InputError(f"The form {name} measures its lines both by {given[0]} and by {given[1]}.")
    if not given:
        return []
    key = given[0]
    if settings.get("words") == "corpus":
        return [Measure(is_free=True)]
    if isinstance(settings.get("words"), str):
        raise _bad(name, key, settings[key])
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


def _own_measure(name: str, usual: Measure, rules: Options, settings: Mapping[str, Any]) -> Measure:
    """A line's measure: the `usual` one, unless the line's own table gives another meter or length."""
    if key := next((key for key in ("meter", "syllables") if key in rules), None):
        strictness = rules.get("strictness", settings.get("strictness", "normal"))
        measure, *others = _measures(name, {key: rules[key], "strictness": strictness})
        if others:
            raise InputError(f"In the form {name}, a line has one meter, not {rules[key]!r}.")
        return measure
    if usual.meter:
        is_changed = "strictness" in rules and not usual.syllabic
        return Measure(Meter.parse(usual.meter.name, rules["strictness"])) if is_changed else usual
    least, most = rules.get("min-words"), rules.get("max-words")
    if least is None and most is None:
        return usual
    most = max(usual.words[1], least or 0) if most is None else most
    least = min(usual.words[0], most) if least is None else least
    counts = [_count(name, "a line's length", count, MAX_LINE_LENGTH) for count in (least, most)]
    return Measure(words=(min(counts), counts[1]))


def _labels(name: str, key: str, stanzas: Sequence[str] | None, count: int) -> list[str | None]:
    """Each line's label, or None if it is free, as an x or a label that is used only once is.

    >>> _labels("mine", "scheme", ["AbxB", "a"], 5)
    ['A', 'B', None, 'B', 'A']
    """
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
    """The number of the refrain of each line that is in one. Lines count from 1 here, as in the settings."""
    refrains: dict[int, int] = {}
    for refrain, group in enumerate(groups):
        if not isinstance(group, list) or len(group) < 2:
            raise _bad(name, "refrains", groups)
        for number in group:
            if refrains.setdefault(_count(name, "refrains", number, count), refrain) != refrain:
                raise InputError(f"In the form {name}, line {number} belongs to two refrains.")
    return refrains


def _count(name: str, key: str, value: object, most: int) -> int:
    """The value, if it is a whole number from 1 to `most`. Otherwise it is an error."""
    if not isinstance(value, int) or isinstance(value, bool) or not 1 <= value <= most:
        raise InputError(f"In the form {name}, {key} takes numbers from 1 to {most}, not {value!r}.")
    return value


def _bad(name: str, key: str, value: object) -> InputError:
    return InputError(f"In the form {name}, {key} must be {_KEYS[key][1]}, not {value!r}.")
