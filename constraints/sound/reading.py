"""A reading: one way to say a word."""

from dataclasses import dataclass

from verseloom.constraints.sound.phones import Phones, stress_of

# The letters of a shape, one for each syllable.
PEAK = "S"
"""The stress of a longer word, which needs a beat: the first syllable of "garden"."""
SLACK = "w"
"""A syllable beside a stress in its own word, which cannot take a beat: the last of "garden"."""
HEAVY = "H"
"""Wants a beat, but can give way to a neighbour: "moon"."""
FREE = "x"
"""Goes either way: "thou", the last syllable of "holiday"."""
LIGHT = "l"
"""Takes a beat only between weak syllables: "of", the last syllable of "memory"."""
CLITIC = "c"
"""Shuns a beat: "the"."""
SHAPE_LETTERS = PEAK + SLACK + HEAVY + FREE + LIGHT + CLITIC


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to say a word."""

    phones: Phones
    """ARPAbet, each vowel with its stress."""
    shape: str
    """All that meter needs to know, one letter for each syllable."""
    guessed: bool = False
    """Made up from the spelling."""
    poetic: bool = False
    """An elision or an expansion, heard only in metrical verse."""

    @property
    def stress(self) -> str:
        """A digit for each syllable: 1 main stress, 2 lesser stress, 0 none."""
        return stress_of(self.phones)

    @property
    def syllables(self) -> int:
        return len(self.shape)
