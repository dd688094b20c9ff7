"""Verseloom writes new text from any corpus under a poet's rules."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from verseloom.corpora.errors import InputError, VerseloomError
    from verseloom.errors import Impossible, SearchError, TimedOut
    from verseloom.model import Model
    from verseloom.poem import Poem, Span

__all__ = ["Impossible", "InputError", "Model", "Poem", "SearchError", "Span", "TimedOut", "VerseloomError"]
_MODULES = ("corpora.errors", "errors", "poem", "model")


def __getattr__(name: str) -> Any:
    # Importing on first use keeps NumPy out of `verseloom --help`.
    for module in _MODULES if name in __all__ else ():
        if found := getattr(import_module(f"verseloom.{module}"), name, None):
            globals()[name] = found
            return found
    raise AttributeError(f"module 'verseloom' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
