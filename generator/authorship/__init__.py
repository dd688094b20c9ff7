"""Who wrote a text, and how much of it is copied."""

from typing import TYPE_CHECKING

from verseloom.corpora.lazy import on_first_use

if TYPE_CHECKING:
    from verseloom.authorship.authors import Authors, Window
    from verseloom.authorship.closed_loop import Imitation, experiment, summarize, tabulate
    from verseloom.authorship.copying import Originality, SharedRun, originality
    from verseloom.authorship.evidence import Clue, Evidence
    from verseloom.authorship.judge import Attribution, Verification
    from verseloom.authorship.tables import Table
    from verseloom.authorship.text_map import Point
    from verseloom.authorship.trees import Tree
    from verseloom.authorship.validation import HeldOut, Validation

__all__ = [
    "Attribution",
    "Authors",
    "Clue",
    "Evidence",
    "HeldOut",
    "Imitation",
    "Originality",
    "Point",
    "SharedRun",
    "Table",
    "Tree",
    "Validation",
    "Verification",
    "Window",
    "experiment",
    "originality",
    "summarize",
    "tabulate",
]
if not TYPE_CHECKING:
    __getattr__, __dir__ = on_first_use(
        __name__,
        {
            "authorship.authors": "Authors Window",
            "authorship.closed_loop": "Imitation experiment summarize tabulate",
            "authorship.copying": "Originality SharedRun originality",
            "authorship.evidence": "Clue Evidence",
            "authorship.judge": "Attribution Verification",
            "authorship.tables": "Table",
            "authorship.text_map": "Point",
            "authorship.trees": "Tree",
            "authorship.validation": "HeldOut Validation",
        },
    )
