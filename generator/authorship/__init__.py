"""Who wrote a text, and how much of it is copied."""

from verseloom.authorship.authors import Authors, Window
from verseloom.authorship.copying import Originality, SharedRun, originality
from verseloom.authorship.evidence import Clue, Evidence
from verseloom.authorship.judge import Attribution
from verseloom.authorship.text_map import Point
from verseloom.authorship.validation import HeldOut, Validation

__all__ = [
    "Attribution",
    "Authors",
    "Clue",
    "Evidence",
    "HeldOut",
    "Originality",
    "Point",
    "SharedRun",
    "Validation",
    "Window",
    "originality",
]
