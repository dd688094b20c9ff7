"""What to write, in the search's own terms."""

from dataclasses import dataclass

from verseloom.constraints.forms.form import Form
from verseloom.constraints.sound.ear import Ear
from verseloom.search.rules import AnyConstraint


@dataclass(frozen=True)
class Decoding:
    """How each next token is drawn, where that is not left to the search."""

    temperature: float = 1
    top_k: int | None = None
    top_p: float | None = None
    is_exact: bool = False


@dataclass(frozen=True)
class Task:
    form: Form
    constraints: tuple[AnyConstraint, ...]
    orders: range
    """One order, or several to telescope between."""
    is_novel: bool
    max_copy: int | None
    ear: Ear | None
    """None for prose, which needs no dictionary."""
    decoding: Decoding | None = None
    is_auto: bool = False
    """The user left the order open."""
    crosses_similar: bool = False
    shares: tuple[tuple[int, float], ...] = ()
    """For each weighted part of the corpus, its first position and its share."""
