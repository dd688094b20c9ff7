from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from verseloom.index.suffixes import SuffixArray, pack
from verseloom.index.tokens import TokenIndex
from verseloom.index.windows import WindowFilter

ids = st.sampled_from([2, 3, 4, 300])
corpora = st.lists(st.lists(ids, min_size=1, max_size=6), min_size=1, max_size=6)
runs = st.lists(st.sampled_from([0, 2, 3, 4, 300, 999]), min_size=1, max_size=4)


def flatten(sentences):
    return [0, *(token for sentence in sentences for token in (*sentence, 0))]


def index_of(sentences):
    return TokenIndex(np.array(flatten(sentences), np.int32))


@given(corpora, runs)
def test_queries_equal_naive_counting(sentences, run):
    tokens, index = flatten(sentences), index_of(sentences)
    starts = [at for at in range(len(tokens)) if tokens[at : at + len(run)] == run]
    assert index.count(run) == len(starts)
    assert index.following(run) == Counter(
        tokens[at + len(run)] for at in starts if at + len(run) < len(tokens)
    )


@given(corpora, st.lists(ids, min_size=1, max_size=6))
def test_longest_match_equals_naive_search(sentences, run):
    tokens = [*flatten(sentences), 300]
    found = [n for n in range(len(run) + 1) for at in range(len(tokens)) if tokens[at : at + n] == run[:n]]
    assert SuffixArray(np.array(tokens, np.int32)).longest(pack(run)) == max(found)


@given(corpora, st.integers(1, 3))
def test_crossovers_are_where_sentences_meet_and_part(sentences, length):
    tokens = flatten(sentences)
    rests = {at: tokens[at : tokens.index(0, at) + 1] for at in range(1, len(tokens)) if tokens[at]}
    expected = []
    for at, rest in rests.items():
        peers = [other for other in rests if rests[other][:length] == rest[:length]]
        if len({tokens[peer - 1] for peer in peers}) > 1 and len({tuple(rests[peer]) for peer in peers}) > 1:
            expected.append(at)
    index = index_of(sentences)
    assert index.crossovers(length).tolist() == expected
    assert index.has_crossovers(length) == bool(expected)


@given(st.lists(ids, min_size=1, max_size=30), st.lists(ids, min_size=3, max_size=12))
def test_the_window_filter_misses_no_run(sequence, text):
    held = {tuple(sequence[at : at + 3]) for at in range(len(sequence))}
    suspects = WindowFilter(np.array(sequence, np.int32), 3).suspects(
        pack(text), range(0, 4 * len(text) - 8, 4)
    )
    assert {4 * at for at in range(len(text) - 2) if tuple(text[at : at + 3]) in held} <= set(suspects)
