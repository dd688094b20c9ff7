"""Seeds: the one that is drawn where none is given, and those that a user may give."""

import secrets

from verseloom.corpora.errors import InputError


def new_seed() -> int:
    return secrets.randbelow(1_000_000_000)


def check_seed(seed: object) -> None:
    if seed is not None and not (isinstance(seed, int) and seed >= 0):
        raise InputError(f"The seed is a whole number from 0 up, not {seed!r}.")
