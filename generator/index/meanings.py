"""Word vectors: learnt from the company that words keep in the corpus, or pretrained."""

from collections.abc import Sequence
from importlib import import_module
from itertools import compress
from pathlib import Path

import numpy as np

from verseloom.corpora.errors import NeedsExtra
from verseloom.index.classes import Floats
from verseloom.index.words import WordIndex

_SMALL_WORDS = 250
"""The commonest words say nothing about a subject."""
_LEAST_USES = 3
_MOST_WORDS = 6000
_CONTEXTS = 3000
_WINDOW = 10
_DIMENSIONS = 250


def telling_words(index: WordIndex) -> list[str]:
    """The words that are neither too common nor too rare to have a subject, commonest first."""
    uses = np.bincount(index.stream, minlength=len(index.ids))
    ranked = np.argsort(-uses, kind="stable")
    small = min(_SMALL_WORDS, len(ranked) // 30)
    least = _LEAST_USES if (uses >= _LEAST_USES).sum() > 10 * small + 100 else 1
    words = list(index.ids)
    return [words[id_] for id_ in ranked[small : small + _MOST_WORDS].tolist() if uses[id_] >= least]


def learnt_vectors(index: WordIndex, words: Sequence[str]) -> Floats:
    """Positive pointwise mutual information, reduced by SVD (Levy, Goldberg and Dagan 2015)."""
    rows = np.full(len(index.ids), -1)
    rows[[index.ids[word] for word in words]] = np.arange(len(words))
    stream = rows[index.stream]
    stream, width = stream[stream >= 0], min(_CONTEXTS, len(words))
    counts = np.zeros(len(words) * width, np.float32)
    for distance in range(1, _WINDOW + 1):
        for word, context in (
            (stream[distance:], stream[:-distance]),
            (stream[:-distance], stream[distance:]),
        ):
            np.add.at(counts, (word * width + context)[context < width], np.float32(1 + _WINDOW - distance))
    table = counts.reshape(len(words), width)
    by_context = table.sum(0) ** 0.75
    expected = table.sum(1, keepdims=True) * (by_context / max(by_context.sum(), 1))
    information = np.log(np.maximum(table / np.maximum(expected, 1e-9), 1))
    # A randomized range finder (Halko, Martinsson and Tropp 2011) stands in for the full SVD.
    basis = np.random.default_rng(0).standard_normal((width, min(_DIMENSIONS, width)), np.float32)
    for _ in range(2):
        basis = np.linalg.qr(information.T @ (information @ basis))[0]
    left, values, _ = np.linalg.svd(information @ basis, full_matrices=False)
    return unit(left * np.sqrt(values))


def pretrained_likeness(words: Sequence[str], topic: Sequence[str]) -> Floats:
    """How like each word is to each word of a topic."""
    try:
        wordllama = import_module("wordllama")
    except ImportError as error:
        raise NeedsExtra.to("use pretrained vectors", "vectors") from error
    # Its weights come inside its package.
    model = wordllama.WordLlama.load(cache_dir=Path(str(wordllama.__file__)).parent, disable_download=True)
    likeness: Floats = unit(model.embed(list(words))) @ unit(model.embed(list(topic))).T
    # A vector is the mean of a word's subwords, so "grant" would pass for a kin of "grief".
    pieces = [set(compress(each.ids, each.attention_mask)) for each in model.tokenize([*words, *topic])]
    is_apart = np.array(
        [[own.isdisjoint(other) for other in pieces[len(words) :]] for own in pieces[: len(words)]]
    )
    return np.asarray(likeness * is_apart, np.float32)


def unit(vectors: Floats) -> Floats:
    """Each vector scaled to length 1. Zeros stay zeros.

    >>> unit(np.array([[0, 4], [0, 0]], np.float32)).tolist()
    [[0.0, 1.0], [0.0, 0.0]]
    """
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9), np.float32)
