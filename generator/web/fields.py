"""The fields of a `Request` that the page may set. None names a path, a program or an unlisted model."""

import re
from dataclasses import asdict, dataclass, field
from math import nan
from typing import Any

from verseloom.corpora.errors import InputError
from verseloom.web.draft import Share
from verseloom.web.records import Record, typed

_LONGEST_TEXT = 2000
_MODELS = {
    "HuggingFaceTB/SmolLM2-135M": "Downloads 270 MB on first use. Slower, and better.",
    "HuggingFaceTB/SmolLM2-360M": "Downloads 730 MB on first use. The slowest, and the best.",
}


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    kind: str = "text"
    """One of "text", "list", "flag", "choice", "whole" and "number"."""
    hint: str = ""
    choices: tuple[str, ...] = ()
    least: float = 1
    most: int = 10_000
    notes: dict[str, str] = field(default_factory=dict)
    """What a user should know about some choices before a search uses them."""

    def checked(self, value: object) -> object:
        """The value as a `Request` takes it. It may come as it was typed.

        >>> Field("include", "Include", "list").checked("moon, the tide,")
        ['moon', 'the tide']
        """
        if self.kind == "flag":
            return typed(value, bool, self.label)
        if self.kind == "list":
            entries = (
                self._text(value).split(",") if isinstance(value, str) else typed(value, list, self.label)
            )
            return [text for each in entries if (text := self._text(each).strip())]
        if self.kind in ("text", "choice"):
            return self._text(value).strip()
        try:
            number = (int if self.kind == "whole" else float)(str(value))
        except ValueError:
            number = nan
        if not self.least <= number <= self.most:
            kind = "a whole number" if self.kind == "whole" else "a number"
            raise InputError(f"{self.label} must be {kind} from {self.least:g} to {self.most:,}.")
        return number

    def _text(self, value: object) -> str:
        text = typed(value, str, self.label)
        if self.choices and text not in self.choices:
            raise InputError(f"{self.label} must be one of {', '.join(self.choices)}.")
        if len(text) > _LONGEST_TEXT:
            raise InputError(f"{self.label} takes at most {_LONGEST_TEXT:,} characters.")
        return text


GROUPS = {
    "Words": (
        Field("include", "Include", "list", "moon, the tide"),
        Field("exclude", "Exclude", "list", "love, heart"),
        Field("start", "Start with"),
        Field("end", "End with"),
        Field("anaphora", "Anaphora", hint="I remember"),
        Field("end_words", "End words", hint="one for each line"),
        Field("topic", "Topic", hint="winter"),
        Field("template", "Template", hint="the {adj} ___ of ..."),
    ),
    "Sound": (
        Field("meter", "Meter", hint="iambic tetrameter"),
        Field("strictness", "Strictness", "choice", choices=("strict", "normal", "loose")),
        Field("scheme", "Scheme", hint="ABAB CC"),
        Field("rhyme", "Rhyme", "choice", choices=("perfect", "slant", "assonance", "consonance")),
        Field("rhyme_with", "Rhyme with"),
        Field("no_rhyme_with", "No rhyme with", "list"),
        Field("alliterate", "Alliterate", "flag"),
    ),
    "Letters": (
        Field("acrostic", "Acrostic", hint="first letters"),
        Field("telestich", "Telestich", hint="last letters"),
        Field("mesostic", "Mesostic", hint="inner letters"),
        Field("lipogram", "Lipogram", hint="letters to avoid"),
        Field("univocalic", "Univocalic", hint="the only vowel"),
        Field("tautogram", "Tautogram", hint="the only initial"),
        Field("abecedarian", "Abecedarian", "flag"),
        Field("snowball", "Snowball", "flag"),
    ),
    "Look": (
        Field("title", "Title", "flag"),
        Field("case", "Capitals", "choice", choices=("line", "sentence", "lower")),
        Field("cast", "Cast", "list", "Holmes=Priya"),
        Field("no_names", "No names", "flag"),
    ),
    "Length": (
        Field("lines", "Lines", "whole", most=200),
        Field("sentences", "Sentences", "whole", most=100),
        Field("syllables", "Syllables", "whole"),
        Field("min_words", "Fewest words", "whole"),
        Field("max_words", "Most words", "whole"),
        Field("max_chars", "Most characters", "whole"),
        Field("max_word_length", "Longest word", "whole"),
    ),
    "Search": (
        Field("guide", "Guide", "choice", choices=("builtin", "none", *_MODELS), notes=_MODELS),
        Field("beam", "Beam", "whole", "24 drafts", most=1024),
        Field("order", "Order", hint="auto"),
        Field("temperature", "Temperature", "number", least=0, most=100),
        Field("max_copy", "Copy limit", "whole", "8 words"),
        Field("allow_verbatim", "Allow copies", "flag"),
        Field("cento", "Cento", "flag", notes={"true": "Whole lines of the texts, quoted as they stand."}),
        Field("seed", "Seed", "whole", least=0, most=2**53 - 1),
        Field("timeout", "Timeout", "number", "to suit the guide", least=0.1, most=600),
    ),
}
FIELDS = {each.name: each for fields in GROUPS.values() for each in fields}


def checked_options(options: Record) -> dict[str, Any]:
    for name in options.keys() - FIELDS.keys():
        raise InputError(f'The workbench has no option "{name}".')
    return {name: FIELDS[name].checked(value) for name, value in options.items() if str(value).strip()}


def weight_of(share: Share) -> Any:
    """A text's weight as a checked number, or None if it has none."""
    weight = Field("weight", f"The weight of {share.name}", "number", least=0.001, most=1_000_000)
    return weight.checked(share.weight) if share.weight is not None and str(share.weight).strip() else None


def described() -> list[Record]:
    """What the page builds its controls from."""
    return [{"title": title, "fields": [*map(asdict, fields)]} for title, fields in GROUPS.items()]


def in_page_terms(message: str) -> str:
    """Advice names the command line's options. On the page they have labels.

    >>> in_page_terms("raise the limit (--max-copy)")
    'raise the limit (“Copy limit”)'
    """

    def label(option: re.Match[str]) -> str:
        named = FIELDS.get(option[1].replace("-", "_"))
        return f"“{named.label}”" if named else option[0]

    return re.sub(r"--([a-z][a-z-]+)", label, message)
