"""What English words mean, as the built-in guide's vectors have it."""

from functools import cache
from importlib import resources

import numpy as np

from verseloom.authorship.features import Keys, Singles, word_keys

# The guide numbers its words from the commonest. These are seen often enough to be learnt one by one.
_FUNCTION_WORDS = 150


@cache
def word_vectors() -> tuple[Keys, Singles]:
    """The keys of the guide's words in order, and the direction in which each differs from the rest."""
    with (
        resources.files("verseloom.guides").joinpath("english.npz").open("rb") as file,
        np.load(file) as saved,
    ):
        words = saved["keys"].tobytes().decode().split("\n")[_FUNCTION_WORDS:]
        vectors = (saved["words"] * saved["words_scale"])[_FUNCTION_WORDS:].astype(np.float32)
    vectors -= np.average(vectors, axis=0, weights=1 / (np.arange(len(words)) + _FUNCTION_WORDS))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    keys, rows = np.unique(word_keys(words), return_index=True)
    return keys, vectors[rows]
