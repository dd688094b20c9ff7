"""The arithmetic under attribution, against the plainest way to do the same."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up_authors import works, write
from scipy import sparse

from verseloom.authorship.delta import BurrowsDelta, CosineDelta
from verseloom.authorship.features import Kind, Pieces, View
from verseloom.authorship.masks import Masks
from verseloom.authorship.ridge import _RIDGE, learn_regression, regress
from verseloom.authorship.works import Work, count_words, deal, read_passage, windows


@given(st.integers(0, 99))
def test_regression_equals_weighted_ridge_with_an_intercept(seed):
    chance, authors = np.random.default_rng(seed), np.array([0] * 7 + [1] * 3 + [2] * 2)
    dense = (chance.random((12, 30)) * (chance.random((12, 30)) < 0.2)).astype(np.float32)
    design = np.column_stack([dense, np.ones(12)])
    weighted = design.T * (12 / 3 / np.bincount(authors)[authors])
    penalty = np.diag([_RIDGE] * 30 + [0])
    expected = np.linalg.solve(weighted @ design + penalty, weighted @ (np.eye(3)[authors] - 1 / 3))
    weights, offsets = regress([sparse.csc_array(dense[:, :20]), dense[:, 20:]], authors, rounds=50)
    np.testing.assert_allclose(np.vstack([*weights, -offsets]), expected, atol=1e-3)


@given(st.lists(st.lists(st.sampled_from(["owl", "bat", ","]), max_size=9), min_size=1), st.integers(1, 4))
def test_a_tally_counts_the_runs_within_each_piece(passages, length):
    masks = Masks(frozenset(), frozenset(), frozenset())
    tally = Pieces(passages, masks, size=9).tally(Kind(View.WORD, length, 1))
    counted = [Counter(zip(*(each[at:] for at in range(length)), strict=False)) for each in passages]
    expected = [
        [
            (row, counts[run] ** 0.3 * 9 / len(passages[row]))
            for row, counts in enumerate(counted)
            if counts[run]
        ]
        for run in set().union(*counted)
    ]
    entries = list(zip(tally.pieces.tolist(), tally.values.tolist(), strict=True))
    found = [entries[start:stop] for start, stop in zip(tally.starts, tally.starts[1:], strict=False)]

    def rounded(columns):
        return sorted([(row, round(value, 3)) for row, value in column] for column in columns)

    assert rounded(found) == rounded(expected)


def learnt(texts):
    known = [Work(author, "", read_passage(text)) for author, own in enumerate(texts) for text in own]
    return learn_regression(known, Masks.learn(known))


def test_a_passage_scores_the_same_alone_and_among_others():
    regression = learnt(works().values())
    passages = [read_passage(write("ann", words)) for words in (0, 1, 40, 700)]
    alone = [regression.scores([passage])[0] for passage in passages]
    np.testing.assert_allclose(regression.scores(passages), alone, atol=1e-6)


def test_what_is_learnt_of_a_word_holds_for_words_like_it():
    rural, urban = "oak elm birch willow cedar pine ", "lawyer doctor banker clerk merchant priest "
    regression = learnt([[rural * 20], [urban * 20]])
    unseen = [["beech", "maple", "fir", "poplar"], ["surgeon", "attorney", "physician", "tradesman"]]
    assert regression.scores(unseen).argmax(axis=1).tolist() == [0, 1]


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
