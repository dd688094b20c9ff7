"""Verseloom writes new text from any corpus under a poet's rules."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from verseloom.authorship import Authors
    from verseloom.checking.faults import check
    from verseloom.constraints.sound.scan import scan
    from verseloom.corpora.errors import InputError, VerseloomError
    from verseloom.errors import Impossible, SearchError, TimedOut
    from verseloom.model import Model
    from verseloom.poem import Poem, Span

__all__ = [
    "Authors",
    "Impossible",
    "InputError",
    "Model",
    "Poem",
    "SearchError",
    "Span",
    "TimedOut",
    "VerseloomError",
    "check",
    "scan",
]
_HOMES = {
    "corpora.errors": ("InputError", "VerseloomError"),
    "errors": ("Impossible", "SearchError", "TimedOut"),
    "poem": ("Poem", "Span"),
    "authorship": ("Authors",),
    "model": ("Model",),
    "checking.faults": ("check",),
    "constraints.sound.scan": ("scan",),
}


def __getattr__(name: str) -> Any:
    # Importing on first use keeps NumPy out of `verseloom --help`.
    for module, names in _HOMES.items():
        if name in names:
            globals()[name] = getattr(import_module(f"verseloom.{module}"), name)
            return globals()[name]
    raise AttributeError(f"module 'verseloom' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
