"""Verseloom writes new text from any corpus under a poet's rules."""

from typing import TYPE_CHECKING

from verseloom.corpora.lazy import on_first_use

if TYPE_CHECKING:
    from verseloom.authorship import Authors
    from verseloom.checking.faults import check
    from verseloom.constraints.sound.scan import scan
    from verseloom.corpora.errors import InputError, VerseloomError
    from verseloom.errors import Impossible, SearchError, TimedOut
    from verseloom.found.erasure import Erasure, erase, erasures
    from verseloom.found.transform import transform
    from verseloom.guides.protocol import Editor, Guide
    from verseloom.model import Model
    from verseloom.poem import Poem, Span
    from verseloom.scoring.term import Term

__all__ = [
    "Authors",
    "Editor",
    "Erasure",
    "Guide",
    "Impossible",
    "InputError",
    "Model",
    "Poem",
    "SearchError",
    "Span",
    "Term",
    "TimedOut",
    "VerseloomError",
    "check",
    "erase",
    "erasures",
    "scan",
    "transform",
]
if not TYPE_CHECKING:
    __getattr__, __dir__ = on_first_use(
        __name__,
        {
            "authorship": "Authors",
            "checking.faults": "check",
            "constraints.sound.scan": "scan",
            "corpora.errors": "InputError VerseloomError",
            "errors": "Impossible SearchError TimedOut",
            "found.erasure": "Erasure erase erasures",
            "found.transform": "transform",
            "guides.protocol": "Editor Guide",
            "model": "Model",
            "poem": "Poem Span",
            "scoring.term": "Term",
        },
    )
