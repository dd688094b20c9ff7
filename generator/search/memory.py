"""What a batch has given so far."""

from dataclasses import dataclass, field


@dataclass
class Memory:
    texts: set[int] = field(default_factory=set)
    """A hash for each."""
    lines: set[int] = field(default_factory=set)
    """A hash for each."""
    passages: set[int] = field(default_factory=set)
    """The end of each source sentence that was drawn on."""
