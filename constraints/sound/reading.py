"""A reading: one way to say a word."""

from typing import NamedTuple

from verseloom.constraints.sound.phones import Phones

# The letters of a shape, one for each syllable.
PEAK = "S"
"""The stress of a longer word, which needs a beat: the first syllable of "garden"."""
SLACK = "w"
"""A syllable beside a stress in its own word, which cannot take a beat: the last of "garden"."""
SPARE = "p"
"""A syllable of a longer word that goes either way: the last of "memory"."""
HEAVY = "H"
"""Wants a beat, but can give way to a strong neighbour: "moon", the last syllable of "holiday"."""
FREE = "x"
"""A small word that goes either way: "thou", "was"."""
LIGHT = "l"
"""Takes a beat only between weak syllables: "of", "and"."""
CLITIC = "c"
"""Shuns a beat: "the"."""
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
    """An elision or an expansion, heard only in metrical verse: "flow'r"."""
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
