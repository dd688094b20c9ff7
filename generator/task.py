"""What to write, in the search's own terms."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from verseloom.constraints.forms.form import Form
from verseloom.constraints.protocol import AnyConstraint
from verseloom.constraints.sound.ear import Ear
from verseloom.corpora.arrays import Longs

if TYPE_CHECKING:
    from verseloom.guides.protocol import AnyGuide, Editor
    from verseloom.scoring.term import Term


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
    guide: "AnyGuide | None" = None
    """None for the corpus's own counts."""
    beam: int | None = None
    terms: "tuple[Term, ...]" = ()
    """The user's own terms of the score."""
    topic: str = ""
    topic_words: frozenset[str] = frozenset()
    """The words of the corpus that belong to the topic."""
    is_spelt: bool = False
    """Its tokens are pieces of words."""
    is_cento: bool = False
    """Each line is a whole line of the corpus."""
    is_erasure: bool = False
    """The corpus is one page, and the text is what is left when words of it are deleted."""
    line_lengths: Longs | None = field(default=None, compare=False)
    """For free verse to imitate: the words in each line of the corpus."""

    @property
    def judges_novelty(self) -> bool:
        """A found text is quotation, so it is judged only if the user has set a copy limit."""
        return self.is_novel and not (self.quotes_source and self.max_copy is None)

    @property
    def quotes_source(self) -> bool:
        return self.is_cento or self.is_erasure

    @property
    def usual_words(self) -> int:
        """About how long a text will be."""
        least = [each.word_range()[0] for each in self.constraints]
        return max([*least, 8 * len(self.form.lines), 16 * (self.form.sentences or 0)])

    @property
    def supplied(self) -> frozenset[str]:
        """The user's own words."""
        return frozenset([word for each in self.constraints for phrase in each.supplies() for word in phrase])

    @property
    def editor(self) -> "Editor[Any] | None":
        """The guide, if it is an `Editor`."""
        from verseloom.guides.protocol import Editor

        return self.guide if isinstance(self.guide, Editor) else None

    @property
    def asks_for_the_best(self) -> bool:
        """Would a text that merely keeps the rules be less than what was asked for?"""
        return bool(self.form.lines or self.guide or self.beam or self.terms)
