"""The methods of attribution, by name. Each is imported only when it has to learn."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from verseloom.authorship.delta import BurrowsDelta, CosineDelta
from verseloom.authorship.masks import Masks
from verseloom.authorship.works import Passage, Work
from verseloom.corpora.arrays import Floats
from verseloom.corpora.errors import InputError


class Scorer(Protocol):
    def scores(self, passages: Sequence[Passage]) -> Floats:
        """A row for each passage and a column for each author. Higher is more like."""


class Method(NamedTuple):
    learn: Callable[[Sequence[Work], Masks], Scorer]
    favours_size: bool
    """Left alone, it leans to the author with the most text, so calibration levels its scores."""


def _combined(works: Sequence[Work], masks: Masks) -> Scorer:
    from verseloom.authorship.ridge import learn_regression

    return learn_regression(works, masks)


def _language_models(works: Sequence[Work], masks: Masks) -> Scorer:
    from verseloom.authorship.language_models import LanguageModels

    return LanguageModels(works, masks)


def _burrows(works: Sequence[Work], _masks: Masks) -> Scorer:
    return BurrowsDelta(works)


def _cosine(works: Sequence[Work], _masks: Masks) -> Scorer:
    return CosineDelta(works)


METHODS = {
    "combined": Method(_combined, True),
    "language-model": Method(_language_models, True),
    "burrows": Method(_burrows, False),
    "cosine": Method(_cosine, False),
}
DEFAULT_METHOD = "combined"


def method_named(name: str) -> Method:
    if name not in METHODS:
        raise InputError(f"Unknown method {name!r}. Choose from {', '.join(METHODS)}.")
    return METHODS[name]
