"""Learning the default method: ridge regression from all kinds of feature at once to the author."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from verseloom.authorship.features import KINDS, WORDS, Keys, Kind, Pieces, Singles
from verseloom.authorship.masks import Masks
from verseloom.authorship.meanings import word_vectors
from verseloom.authorship.regression import Regression
from verseloom.authorship.works import Work, joined_by_author
from verseloom.corpora.arrays import Floats, Longs

Matrix = Any  # Dense or sparse. scipy has no types.

_PIECE_TOKENS = 300
_FEWEST_PIECES_AN_AUTHOR = 8
_SHORTEST_PIECE = 12
_FEW_PIECES = 60  # With more, a feature that is in only one half of one author's text is noise.
_CHANCE_GAP = 0.3  # About the unsteadiness that chance alone gives a feature.
_RIDGE = 0.15
_ROUNDS = 14  # Of conjugate gradients. They take most of the time of learning.


class _Block(NamedTuple):
    """The features of one kind."""

    keys: Keys
    vectors: Matrix
    """A row for each piece."""
    loadings: Matrix
    """From counts to vectors: a row for each key, and a column for each of the vectors' columns."""


def learn_regression(works: Sequence[Work], masks: Masks) -> Regression:
    passages = joined_by_author(works)
    fitting = np.median([len(passage) for passage in passages]) / _FEWEST_PIECES_AN_AUTHOR
    size = int(np.clip(fitting, _SHORTEST_PIECE, _PIECE_TOKENS))
    pieces = Pieces(passages, masks, size)
    blocks = [_by_meaning(pieces) if kind is WORDS else _by_feature(pieces, kind) for kind in KINDS]
    solved, offsets = regress([block.vectors for block in blocks], pieces.passages)
    weights = [(block.loadings @ each).astype(np.float16) for block, each in zip(blocks, solved, strict=True)]
    return Regression(masks, size, [block.keys for block in blocks], weights, offsets)


def regress(blocks: Sequence[Matrix], authors: Longs, rounds: int = _ROUNDS) -> tuple[list[Singles], Floats]:
    """For each block of columns, weights by column and author; and what to take off each author's score."""
    sizes = np.bincount(authors)
    shape = len(authors), len(sizes)
    # Each author counts alike, however much of them there is.
    shares = (1 / (len(sizes) * sizes[authors])).astype(np.float32)
    penalties = (_RIDGE / (len(authors) * shares))[:, None]

    # The dual form has one unknown to a piece and author. Centring them leaves the offsets unpenalised.
    def times(flat: Singles) -> Singles:
        duals = flat.reshape(shape)
        product = sum((block @ (block.T @ duals) for block in blocks), penalties * duals)
        return np.asarray(product - product.mean(axis=0)).ravel()

    targets = np.eye(len(sizes), dtype=np.float32)[authors]
    system = LinearOperator((targets.size,) * 2, times, dtype=np.float32)
    duals = cg(system, (targets - targets.mean(axis=0)).ravel(), maxiter=rounds)[0].reshape(shape)
    weights = [block.T @ duals for block in blocks]
    offsets = sum((block.T @ shares) @ each for block, each in zip(blocks, weights, strict=True))
    return weights, np.asarray(offsets, np.float64)


def _counts(pieces: Pieces, kind: Kind) -> tuple[Keys, Matrix]:
    keys, starts, rows, values = pieces.tally(kind)
    return keys, sparse.csc_array((values, rows, starts.astype(np.int32)), (len(pieces.passages), len(keys)))


def _by_feature(pieces: Pieces, kind: Kind) -> _Block:
    """A feature weighs more if it is rare, and if each author keeps to one rate of it."""
    keys, counts = _counts(pieces, kind)
    authors = pieces.passages
    sizes = np.bincount(authors)
    is_late = np.arange(len(authors)) >= (np.cumsum(sizes) - sizes / 2)[authors]
    halves = 2 * authors + is_late
    by_half = sparse.csc_array(
        (np.ones(counts.nnz, np.float32), halves.take(counts.indices), counts.indptr.copy()),
        (2 * len(sizes), len(keys)),
    )
    by_half.sum_duplicates()
    kept = np.flatnonzero(np.diff(by_half.indptr) > (len(authors) > _FEW_PIECES))
    counts, roots = counts[:, kept], by_half[:, kept]

    # What one half of an author's text has and the other lacks is a subject, not a habit.
    roots.data = np.sqrt(roots.data + 0.25) - 0.5  # The root of a count varies alike at every rate.
    unsteadiness = (roots[::2] - roots[1::2]).power(2).sum(axis=0) / (2 * len(sizes))
    uses = np.diff(counts.indptr)
    scales = ((np.log(len(authors) / uses) + 1) / np.sqrt(unsteadiness + _CHANCE_GAP)).astype(np.float32)
    counts.data *= np.repeat(scales, uses)
    factor = kind.weight / _usual_length(counts.data, len(authors))
    counts.data *= factor
    return _Block(keys[kept], counts, sparse.diags_array(scales * factor))


def _by_meaning(pieces: Pieces) -> _Block:
    """A piece is the sum of its words' vectors, so what is learnt of a word holds for words like it."""
    used, counts = _counts(pieces, WORDS)
    keys, meanings = word_vectors()
    _, columns, rows = np.intersect1d(used, keys, assume_unique=True, return_indices=True)
    vectors = counts[:, columns] @ meanings[rows]
    # Halfway to whitening, so that the few directions in which pieces differ most do not drown the rest.
    centred = vectors - vectors.mean(axis=0)
    variances, axes = np.linalg.eigh(centred.T @ centred)
    axes /= np.sqrt(variances + max(variances.mean(), 1))
    axes *= WORDS.weight / _usual_length((centred @ axes).ravel(), len(vectors))
    return _Block(keys, vectors @ axes, meanings @ axes)


def _usual_length(entries: Singles, rows: int) -> float:
    """The root mean square of the lengths of a matrix's rows, or 1 if they are as good as empty."""
    length = float(np.sqrt(np.square(entries).sum(dtype=np.float64) / rows))
    return length if length > 1e-3 else 1
