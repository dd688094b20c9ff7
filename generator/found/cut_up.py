"""The cut-up, of Brion Gysin and William Burroughs: a text is cut to pieces, which are laid out by chance."""

from itertools import chain, pairwise
from random import Random

import regex

from verseloom.corpora.errors import InputError

_WORD = regex.compile(r"\p{Han}\p{P}*|[^\s\p{Han}]+")
"""A word, with the marks that touch it."""
_USUAL = range(2, 6)
"""How many words a piece has, unless the user says."""


def cut_up(text: str, piece: int | None, random: Random) -> str:
    """The text with its pieces shuffled. The spaces stay, so the lines and stanzas keep their shape."""
    words = _WORD.findall(text)
    if len(words) <= (piece or 1):
        raise InputError(
            f"A cut-up needs more than {piece or 1} word{'s' * bool(piece and piece > 1)} to cut."
        )
    cuts = [0]
    while cuts[-1] < len(words):
        cuts.append(cuts[-1] + (piece or min(random.choice(_USUAL), len(words) - 1)))
    pieces = [words[start:stop] for start, stop in pairwise(cuts)]
    order = list(range(len(pieces)))
    while order == sorted(order):
        random.shuffle(order)
    shuffled = chain.from_iterable(pieces[number] for number in order)
    return _WORD.sub(lambda _: next(shuffled), text)
