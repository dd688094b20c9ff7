"""The arithmetic under attribution, against the plainest way to do the same."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from verseloom.authorship.delta import BurrowsDelta, CosineDelta
from verseloom.authorship.regression import _RIDGE, _regress
from verseloom.authorship.sparse import Sparse
from verseloom.authorship.works import Work, count_words, deal, windows


def sparse(dense):
    rows, columns = np.nonzero(dense)
    return Sparse(rows, columns, dense[rows, columns])


def random_matrix(seed, height, width):
    chance = np.random.default_rng(seed)
    return chance.random((height, width)) * (chance.random((height, width)) < chance.random(width) ** 6)


@given(st.integers(0, 99), st.integers(1, 300), st.integers(0, 40))
def test_sparse_products_equal_dense_ones(seed, height, width):
    dense = random_matrix(seed, height, width)
    np.testing.assert_allclose(sparse(dense).gram(height), dense @ dense.T, atol=1e-4)
    np.testing.assert_allclose(sparse(dense).times(dense[:2], height), dense[:2] @ dense.T)


@given(st.integers(0, 99))
def test_regression_equals_weighted_ridge_with_an_intercept(seed):
    dense, authors = random_matrix(seed, 12, 30), np.array([0] * 7 + [1] * 3 + [2] * 2)
    design = np.column_stack([dense, np.ones(12)])
    weighted = design.T * (12 / 3 / np.bincount(authors)[authors])
    penalty = np.diag([_RIDGE] * 30 + [0])
    expected = np.linalg.solve(weighted @ design + penalty, weighted @ (np.eye(3)[authors] - 1 / 3))
    weights, offsets = _regress(sparse(dense), authors, 3, 30)
    np.testing.assert_allclose(np.vstack([weights.T, -offsets]), expected, atol=1e-4)


def test_the_deltas_on_an_example_worked_by_hand():
    # The rates of "a" are 0.8 and 0.2, so the authors stand at (1, -1) and (-1, 1), the text at (2/3, -2/3).
    works = [Work(0, "", ["a"] * 80 + ["b"] * 20), Work(1, "", ["a"] * 20 + ["b"] * 80)]
    text = ["A"] * 7 + ["b"] * 3 + ["."]
    assert BurrowsDelta(works).scores([text])[0] == pytest.approx([-1 / 3, -5 / 3])
    assert CosineDelta(works).scores([text])[0] == pytest.approx([1, -1])


@given(st.lists(st.sampled_from(["owl", "bat", ",", "“"])), st.integers(1, 6))
def test_windows_are_full_and_reach_both_ends(passage, size):
    spoken = [each for each in passage if each.isalpha()]
    cut = windows(passage, size, size)
    for start, window in cut:
        assert [each for each in window if each.isalpha()] == spoken[start : start + size]
        assert count_words(window) == min(size, len(spoken))
    assert cut[0][0] == 0
    assert cut[-1][0] + count_words(cut[-1][1]) == len(spoken)


@given(
    st.lists(st.lists(st.integers(1, 9), min_size=2, max_size=5), min_size=1, max_size=4), st.integers(2, 5)
)
def test_no_fold_takes_all_of_an_author(sizes, folds):
    works = [Work(author, "", ["owl"] * size) for author, each in enumerate(sizes) for size in each]
    dealt = deal(works, folds)
    assert sorted(id(work) for fold in dealt for work in fold) == sorted(map(id, works))
    for fold in dealt:
        assert {work.author for work in works if work not in fold} == set(range(len(sizes)))
