"""Procedures that make one text of another by a fixed rule or by chance, with no search."""

import re
from collections.abc import Mapping, Sequence
from os import PathLike
from random import Random

from verseloom.corpora.errors import InputError
from verseloom.corpora.words import WORD
from verseloom.seeds import check_seed

_N_PLUS = re.compile(r"n([+-]\d{1,4})")
_OPTIONS = {"n+7": ("meter", "pronounce"), "cut-up": ("seed", "piece"), "diastic": ("key", "stanzas")}
_MOST = 10_000


def transform(
    name: str,
    text: str,
    *,
    meter: bool = False,
    pronounce: str | PathLike[str] | Mapping[str, str | Sequence[str]] | None = None,
    seed: int | None = None,
    piece: int | None = None,
    key: str | None = None,
    stanzas: int | None = None,
) -> str:
    """A text after "n+7" (or any other number, such as "n-3"), "cut-up" or "diastic".

    >>> transform("n+7", "The Cats  sat on a mat.")
    'The Catchers  sat on a maternity.'
    """
    kind, offset = kind_of(name)
    options = {"meter": meter or None, "pronounce": pronounce, "seed": seed}
    for option, value in (options | {"piece": piece, "key": key, "stanzas": stanzas}).items():
        # A script may give every command its seed.
        if value is not None and option not in (*_OPTIONS[kind], "seed"):
            raise InputError(f"{name} takes no {option}. Its options are {' and '.join(_OPTIONS[kind])}.")
    for option, number in ("piece", piece), ("stanzas", stanzas):
        if number is not None and not (isinstance(number, int) and 1 <= number <= _MOST):
            raise InputError(f"{option} takes a whole number from 1 to {_MOST:,}, not {number!r}.")
    check_seed(seed)
    if not isinstance(text, str) or not isinstance(key, str | None):
        raise InputError("The text to transform is a string, and so is a key.")
    if not WORD.search(text):
        raise InputError("The text to transform holds no words.")

    if kind == "cut-up":
        from verseloom.found.cut_up import cut_up

        return cut_up(text, piece, Random(seed))
    if kind == "diastic":
        from verseloom.found.diastic import diastic

        return diastic(text, key, stanzas or 1)
    from verseloom.constraints.sound.ear import Ear, default_ear
    from verseloom.found.n_plus import n_plus

    return n_plus(text, offset, default_ear() if pronounce is None else Ear(pronounce), meter)


def kind_of(name: str) -> tuple[str, int]:
    """The procedure that a name stands for, and for n+7 its number."""
    if (found := _N_PLUS.fullmatch(str(name).lower())) and int(found[1]):
        return "n+7", int(found[1])
    if name not in _OPTIONS:
        raise InputError(f'There is no procedure called "{name}". Choose from {", ".join(_OPTIONS)}.')
    return name, 0
