"""The options that a text can be checked against. A request has them, and so may a form or its lines."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING, Any

from verseloom import constraints as rules
from verseloom.constraints.forms.form import Form
from verseloom.constraints.protocol import AnyConstraint
from verseloom.constraints.sound.ear import Ear, default_ear
from verseloom.corpora.errors import InputError
from verseloom.corpora.sources import read_text

if TYPE_CHECKING:
    from verseloom.constraints.avoid import Avoid, Earlier

_PLAIN_OPTIONS: dict[str, Callable[[Any], AnyConstraint]] = {
    "start": rules.Start,
    "end": rules.End,
    "max_word_length": rules.MaxWordLength,
    "template": rules.Template,
    "lipogram": rules.Lipogram,
    "univocalic": rules.Univocalic,
    "tautogram": rules.Tautogram,
    "acrostic": rules.Acrostic,
    "telestich": rules.Telestich,
    "mesostic": rules.Mesostic,
    "matching": rules.Matching,
}


@dataclass(slots=True)
class RuleOptions:
    min_words: int | None = None
    max_words: int | None = None
    min_chars: int | None = None
    max_chars: int | None = None
    syllables: int | None = None
    sentences: int | str | None = None
    lines: int | None = None

    include: str | Sequence[str] = ()
    exclude: str | Sequence[str] = ()
    start: str | None = None
    end: str | None = None
    word_at: Mapping[int, str] | None = None
    max_word_length: int | None = None
    vocabulary: str | PathLike[str] | Collection[str] | None = None
    """A file, or the words themselves."""
    template: str | None = None
    end_words: str | Sequence[str] | None = None
    anaphora: str | None = None
    avoid: "Earlier | Avoid | Sequence[Earlier | Avoid] | None" = ()

    meter: str | Sequence[str] | None = None
    strictness: str | None = None
    scheme: str | None = None
    rhyme: str | None = None
    rhyme_with: str | None = None
    no_rhyme_with: str | Sequence[str] = ()
    no_meter: str | Sequence[str] = ()
    alliterate: bool = False
    pronounce: str | PathLike[str] | Mapping[str, str | Sequence[str]] | Ear | None = None

    lipogram: str | None = None
    univocalic: str | None = None
    tautogram: str | None = None
    snowball: bool = False
    acrostic: str | None = None
    telestich: str | None = None
    mesostic: str | None = None
    abecedarian: bool = False
    matching: str | None = None

    def ear(self) -> Ear:
        if not isinstance(self.pronounce, Ear):
            self.pronounce = default_ear() if self.pronounce is None else Ear(self.pronounce)
        return self.pronounce

    def constraints(self) -> Iterator[AnyConstraint]:
        """The rules that mean the same in any form."""
        yield from self._of_length()
        yield from self._of_words()
        yield from self._of_patterns()
        yield from self._avoided()

    def _of_length(self) -> Iterator[AnyConstraint]:
        if self.min_words is not None or self.max_words is not None:
            yield rules.Words(self.min_words, self.max_words)
        if self.min_chars is not None or self.max_chars is not None:
            yield rules.Characters(self.min_chars, self.max_chars)
        if self.syllables is not None:
            yield rules.Syllables(self.syllables, ear=self.ear())

    def _of_words(self) -> Iterator[AnyConstraint]:
        yield from map(rules.Include, _many(self.include))
        yield from map(rules.Exclude, _many(self.exclude))
        if not isinstance(self.word_at, Mapping | None):
            raise InputError(f'word_at takes a mapping such as {{4: "moon"}}, not {self.word_at!r}.')
        for position, word in (self.word_at or {}).items():
            yield rules.WordAt(position, word)
        if self.vocabulary is not None:
            listed = self.vocabulary
            yield rules.Vocabulary(read_text(listed) if isinstance(listed, str | PathLike) else listed)

    def _of_patterns(self) -> Iterator[AnyConstraint]:
        for meter in _many(self.no_meter):
            yield rules.NoMeter(meter, ear=self.ear())
        if self.alliterate:
            yield rules.Alliterate(ear=self.ear())
        if self.snowball:
            yield rules.Snowball()
        for option, rule in _PLAIN_OPTIONS.items():
            if (value := getattr(self, option)) is not None:
                yield rule(value)
        if self.end_words is not None:
            is_list = isinstance(self.end_words, list | tuple)
            yield rules.EndWords(" ".join(map(str, self.end_words)) if is_list else self.end_words)  # type: ignore[arg-type]
        if self.abecedarian:
            yield rules.Abecedarian()

    def constraints_in(self, form: Form) -> Iterator[AnyConstraint]:
        """The rules that depend on the form."""
        if self.anaphora is not None:
            yield rules.Anaphora(self.anaphora, of_sentences=not form.lines)
        if self.abecedarian and not form.lines:
            raise InputError("An abecedarian needs lines. Give a verse form or --lines.")
        if self.rhyme_with is not None:
            yield rules.RhymeWith(self.rhyme_with, form.rhyme, ear=self.ear())
        for word in _many(self.no_rhyme_with):
            yield rules.NoRhymeWith(word, form.rhyme, ear=self.ear())

    def _avoided(self) -> "list[Avoid]":
        """Files are read once, since the output may be going to the end of one."""
        if self.avoid is None or self.avoid in ((), []):
            return []
        is_many = isinstance(self.avoid, Iterable) and not isinstance(self.avoid, str)
        given: list[Any] = [*self.avoid] if is_many else [self.avoid]  # type: ignore[misc]
        avoided = [each for each in given if isinstance(each, rules.Avoid)]
        if unread := [each for each in given if not isinstance(each, rules.Avoid)]:
            avoided.append(rules.Avoid(*unread))
        self.avoid = avoided
        return avoided


def _many(given: str | Sequence[str] | None) -> Sequence[str]:
    """An option that may be one string or several, as a sequence.

    >>> _many("moon"), _many(None)
    (['moon'], ())
    """
    return [given] if isinstance(given, str) else given or ()
