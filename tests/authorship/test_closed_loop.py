import pytest
from made_up_authors import works, write

from verseloom import Authors, InputError
from verseloom.authorship import experiment, summarize

QUICK = {"guide": "none", "count": 2, "words": 60}


def test_imitations_keep_their_copy_limit_and_go_to_their_author():
    authors = Authors.from_texts(works(["ann", "bob"], 1, 2400))
    results = experiment(authors, order=2, max_copy=[4, 12], **QUICK)
    own, tight, loose = (each for each in summarize(results) if each.method == "combined")
    assert (own.order, own.copied, own.passages) == (None, 1, 4)
    assert (tight.copied, tight.longest) == (0, 4)
    assert loose.copied > 0.2
    assert 4 < loose.longest <= 12
    assert min(tight.attributed, loose.attributed) >= 0.75
    assert {each.method for each in results} == {"combined", "cosine", "burrows"}
    assert results == experiment(authors, order=2, max_copy=[4, 12], **QUICK)


def test_the_judges_never_see_what_was_imitated():
    # Each author's two works have swapped styles, so only a leak could get an imitation right.
    texts = {"x": [write("ann", 900), write("bob", 900)], "y": [write("bob", 900, 1), write("ann", 900, 1)]}
    results = experiment(Authors.from_texts(texts), order=2, max_copy=8, **QUICK)
    assert {each.attributed for each in results if each.method == "combined"} == {0}


def test_what_cannot_be_written_is_a_row_that_says_why(caplog):
    results = experiment(Authors.from_texts(works(["ann", "bob"], 2, 40)), order=9, max_copy=12, **QUICK)
    written = [each for each in results if each.order]
    assert {(each.passages, each.likeness, bool(each.note)) for each in written} == {(0, None, True)}
    assert "ann, bob" in caplog.text


@pytest.mark.parametrize("mistake", [{"order": "x"}, {"count": 0}, {"form": "sonet"}, {"max_copy": [0]}])
def test_mistakes_are_named(mistake):
    with pytest.raises(InputError):
        experiment(Authors.from_texts(works(["ann", "bob"], 2, 40)), **mistake)
