"""A reading: one way to say a word."""

from typing import NamedTuple

from verseloom.constraints.sound.phones import Phones

# The letters of a shape, one for each syllable.
PEAK = "S"
"""The stressed syllable of a longer word, which needs a beat: the first of "garden"."""
SLACK = "w"
"""A syllable beside a stress in its own word, which cannot take a beat: the last of "garden"."""
SPARE = "p"
"""A syllable of a longer word that goes either way: the last of "memory"."""
HEAVY = "H"
"""A syllable that wants a beat, but can give way to a strong neighbour: "moon", the last of "holiday"."""
FREE = "x"
"""A small word that goes either way: "thou", "was"."""
LIGHT = "l"
"""A small word that takes a beat only between weak syllables: "of", "and"."""
CLITIC = "c"
"""An article, which avoids the beat: "the"."""
SHAPE_LETTERS = PEAK + SLACK + SPARE + HEAVY + FREE + LIGHT + CLITIC


class Reading(NamedTuple):
    """One way to say a word."""

    phones: Phones
    """ARPAbet, each vowel with its stress."""
    shape: str
    """All that meter needs to know, one letter for each syllable."""
    guessed: bool = False
    """Worked out from the spelling, and so perhaps wrong."""
    poetic: bool = False
    """It drops or adds a syllable, as is done only in metrical verse: "flow'r"."""
    strained: bool = False
    """Poetic, and of a kind that today's reader would not supply unasked: "walkèd" for "walked"."""

    @property
    def stress(self) -> str:
        """A digit for each syllable: 1 main stress, 2 lesser stress, 0 none."""
        import pronouncing  # Prose needs no dictionary, and this loads its package.

        return str(pronouncing.stresses(" ".join(self.phones)))

    @property
    def syllables(self) -> int:
        return len(self.shape)


def has_stress(shape: str) -> bool:
    """Does any syllable want a beat? None does in a small word such as "it" or "of"."""
    return PEAK in shape or HEAVY in shape
