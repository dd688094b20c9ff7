"""Words, free-standing tokens, and tokens back to text."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from verseloom.corpora.render import render
from verseloom.corpora.tokenize import tokenize
from verseloom.corpora.tokens import BOUNDARY, LINE_BREAK
from verseloom.corpora.words import fold, words

AWKWARD = "Mr. Hale's 'tis th' self-love, 3.5 p.m. (ılık) “Straße” İz ǆ — a/b $4 月光。かな … ¿qué? - e\u0301"
ANY_TEXT = st.text(st.characters(exclude_characters="_"), max_size=30) | st.text(AWKWARD + "\n", max_size=40)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("’Tis the Owl’s self-love -- truly!", ["tis", "the", "owl's", "self-love", "truly"]),
        ("CAFE\u0301 in 1984, 3.5", ["café", "in", "1984", "3.5"]),
        ("明月ok。", ["明", "月", "ok"]),
        ("-- ' ?", []),
    ],
)
def test_words(text, expected):
    assert words(text) == expected


def test_tokenize_keeps_case_and_supplies_nothing():
    tokens = tokenize("Dr. Finch said, \"the boys' hats")
    assert [token.text for token in tokens] == ["Dr.", "Finch", "said", ",", "“", "the", "boys'", "hats"]
    assert {token.id for token in tokens} == {-1}


@given(ANY_TEXT)
def test_tokens_hold_exactly_the_words_of_the_text(text):
    assert [token.word for token in tokenize(text) if token.word] == words(text)


@given(ANY_TEXT)
def test_a_folded_word_folds_to_itself(text):
    assert [fold(word) for word in words(text)] == words(text)


@given(ANY_TEXT, st.data())
def test_rendering_keeps_the_words_in_any_order(text, data):
    pool = [BOUNDARY, LINE_BREAK, *tokenize(AWKWARD), *tokenize(text)]
    tokens = data.draw(st.lists(st.sampled_from(pool), max_size=40))
    assert words(render(tokens)) == [token.word for token in tokens if token.word]


@pytest.mark.parametrize(
    ("first", "between", "second", "expected"),
    [
        ("owls hunt.", BOUNDARY, "'tis late.", "Owls hunt. 'Tis late."),
        ("owls hunt—", BOUNDARY, '"go," I said.', "Owls hunt— “Go,” I said."),
        ("owls hunt,", LINE_BREAK, "(and bats)", "Owls hunt,\n(And bats)"),
        ("明月。", BOUNDARY, "清風。", "明月。清風。"),
    ],
)
def test_boundaries_and_line_breaks(first, between, second, expected):
    assert render([BOUNDARY, *tokenize(first), between, *tokenize(second), BOUNDARY]) == expected


def test_errors_import_nothing_heavy():
    heavy = {"numpy", "regex", "chardet", "nupunkt"}
    code = f"import sys, verseloom.corpora.errors; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
