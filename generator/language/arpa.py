"""Writing a model as an ARPA file, the text format that KenLM, SRILM and speech recognizers read.

The file lists each n-gram with the log10 of its probability, and each context with that of its backoff:
the factor by which a token that never followed it differs from the shorter context's estimate.
"""

import os
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.arrays import Floats, Longs
from verseloom.corpora.atomic import check_writable, replacing
from verseloom.corpora.errors import InputError, reason
from verseloom.corpora.source import Spec
from verseloom.corpora.tokens import BOUNDARY, Token
from verseloom.index.indexed import IndexedCorpus
from verseloom.language.blend import Blend
from verseloom.language.encoding import UNKNOWN
from verseloom.language.grams import Grams, longer_grams
from verseloom.language.labels import END, START, UNKNOWN_WORD

JOINER = "￭"
"""Stands on the side of a token that takes no space."""
_HEADER = "\\data\\"
_NEVER = -99  # By custom, the log10 of a probability of 0.
_GRAMS_AT_ONCE = 1 << 16


def arpa_names(vocabulary: Sequence[Token], are_pieces: bool) -> list[str]:
    """A different name for each token: its text, with joiners where that is not enough or it is a piece.

    >>> tokens = [Token(2, "/", "", True, True), Token(3, "/"), Token(4, ",", "", True)]
    >>> arpa_names([BOUNDARY, Token(1, ""), *tokens], False)
    ['</s>', '<unk>', '￭/￭', '/', ',']
    """
    names = [END, UNKNOWN_WORD, *(token.text for token in vocabulary[2:])]
    taken = {START, END, UNKNOWN_WORD}
    for token in sorted(vocabulary[2:], key=lambda token: token.joins_left + token.joins_right):
        name = token.text
        if are_pieces or name in taken:
            name = JOINER * token.joins_left + name + JOINER * token.joins_right
        while name in taken:  # The corpus holds the joiner itself.
            name += JOINER
        names[token.id] = name
        taken.add(name)
    return names


def check_arpa_target(path: Spec) -> None:
    """Raise an error unless an ARPA file may be written here: only another one is ever replaced."""
    check_writable(path)
    if not os.path.exists(path):
        return
    try:
        with open(path, "rb") as file:
            opening = file.read(100)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {reason(error)}.") from error
    if opening and not opening.lstrip().startswith(_HEADER.encode()):
        raise InputError(f"{path} is not an ARPA file, so it will not be overwritten. Choose another name.")


def write_arpa(
    path: Spec, index: IndexedCorpus, order: int, names: NDArray[np.object_], blend: Blend
) -> list[int]:
    """Write the file whole or not at all, and return how many n-grams of each length it lists."""
    check_arpa_target(path)
    layers = list(longer_grams(index, order))
    sizes = [len(names), *(len(grams.tokens) for grams in layers)]
    probabilities = [
        np.concatenate([_probabilities(rows, blend) for _, rows in _blocks(layers[:depth], size)])
        for depth, size in enumerate(sizes)
    ]
    counts = [sizes[0] + 1, *sizes[1:]]  # The boundary is listed twice: as the start and as the end.
    with replacing(path) as file:

        def write(*lines: str) -> None:
            file.write("\n".join([*lines, ""]).encode("utf-8", "backslashreplace"))

        write(_HEADER, *(f"ngram {length}={count}" for length, count in enumerate(counts, 1)))
        for depth, size in enumerate(sizes):
            write("", f"\\{depth + 1}-grams:")
            logs, backoffs = np.log10(probabilities[depth]), np.zeros(size)
            if depth < len(layers):
                backoffs = np.log10(_backoffs(layers[depth], *probabilities[depth : depth + 2]))
            if not depth:
                write(*_lines([_NEVER], [START], [backoffs[BOUNDARY.id]]))
                backoffs[BOUNDARY.id] = 0
            for block, rows in _blocks(layers[:depth], size):
                write(*_lines(logs[block].tolist(), _texts(rows, names), backoffs[block].tolist()))
        write("", "\\end\\")
    return counts


def _blocks(layers: Sequence[Grams], size: int) -> Iterator[tuple[slice, Longs]]:
    """The last layer's n-grams, or with no layer the unigrams, a block at a time: one row of ids for each."""
    for start in range(0, size, _GRAMS_AT_ONCE):
        places, columns = np.arange(start, min(start + _GRAMS_AT_ONCE, size)), []
        for grams in reversed(layers):
            columns.append(grams.tokens[places])
            places = grams.contexts[places]
        yield slice(start, start + _GRAMS_AT_ONCE), np.column_stack([places, *reversed(columns)])


def _probabilities(rows: Longs, blend: Blend) -> Floats:
    """Of each row's last token. An unknown word before the row leaves the model no longer context to use."""
    ids = np.insert(rows, 0, UNKNOWN, axis=1)
    found = blend.probabilities([BOUNDARY.id], ids.ravel(), np.array([ids.size]))
    return found.reshape(ids.shape)[:, -1].copy()


def _backoffs(grams: Grams, shorter: Floats, probabilities: Floats) -> Floats:
    """For each context of these n-grams, the factor that makes its distribution sum to one."""
    seen, seen_by_shorter = (
        np.bincount(grams.contexts, each, len(shorter)) for each in (probabilities, shorter[grams.shorter])
    )
    backoffs: Floats = (1 - seen).clip(10.0**_NEVER) / (1 - seen_by_shorter).clip(10.0**_NEVER)
    return backoffs


def _texts(rows: Longs, names: NDArray[np.object_]) -> list[str]:
    spelt = names[rows]
    if rows.shape[1] > 1:
        spelt[rows[:, 0] == BOUNDARY.id, 0] = START
    return list(map(" ".join, zip(*spelt.T.tolist(), strict=True)))


def _lines(logs: Sequence[float], texts: Sequence[str], backoffs: Sequence[float]) -> list[str]:
    """A backoff of 0 goes without saying.

    >>> _lines([-1.5, -2.0], ["red owls", "at dawn"], [-0.25, 0.0])
    ['-1.5\\tred owls\\t-0.25', '-2\\tat dawn']
    """
    return [
        f"{log:.7g}\t{text}\t{backoff:.7g}" if backoff else f"{log:.7g}\t{text}"
        for log, text, backoff in zip(logs, texts, backoffs, strict=True)
    ]
