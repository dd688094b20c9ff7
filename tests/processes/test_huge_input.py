"""Work grows no faster than the input, or stops at a stated limit."""

import pytest

from verseloom import InputError
from verseloom.constraints import Matching
from verseloom.constraints.sound import scansion
from verseloom.constraints.sound.rhythm import RHYTHMS
from verseloom.constraints.sound.scan import scan

LINE = "The river runs beneath the silent hill "


def test_a_word_of_a_long_line_does_not_copy_all_that_came_before(monkeypatch):
    copied, prune = [], scansion.nsmallest

    def watched(*arguments, **keywords):
        kept = prune(*arguments, **keywords)
        copied.append(max(len(beats) for _, (_, beats, _) in kept))
        return kept

    monkeypatch.setattr(scansion, "nsmallest", watched)
    [line] = scan(LINE * 60)
    assert line.beats == "01" * 300
    assert len(copied) > len(RHYTHMS) * 420 and max(copied) < 200


@pytest.mark.parametrize(
    ("pattern", "limit"),
    [
        ("()" * 5001, "10,000"),
        ("a{200000}", "100,000"),
        ("((a{60}){60}){60}", "100,000"),
        ("(" * 17 + "a" + ")+" * 17, "100,000"),
    ],
    ids=["long", "count", "counts", "nested"],
)
def test_a_huge_expression_is_refused(pattern, limit):
    with pytest.raises(InputError, match=limit):
        Matching(pattern)


def test_an_expression_with_many_repeats_side_by_side_is_taken():
    assert Matching(r"^" + r"\w{2}[(+]? " * 500 + r"(\w+ ){100}.{0,900000}$").approves("an " * 600)
