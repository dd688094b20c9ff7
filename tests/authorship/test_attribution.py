import math
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from made_up_authors import HABITS, works, write

from verseloom.authorship import Authors
from verseloom.authorship.methods import METHODS
from verseloom.corpora.errors import InputError
from verseloom.corpora.words import words

each_method = pytest.mark.parametrize("method", METHODS)


@pytest.fixture(scope="module")
def authors():
    return Authors.from_texts(works())


@each_method
def test_each_method_knows_each_author(authors, method):
    for name in authors.names:
        found = authors.attribute(write(name, 600), method)
        assert (found.author, found.words, found.fits, found.notes) == (name, 600, True, ())
        assert found.confidence == found.probabilities[name] > 0.8
        assert list(found.scores.values()) == sorted(found.scores.values(), reverse=True)


@each_method
def test_two_authors_with_one_short_text_each(method):
    owls, ships = "Red owls hunt at dusk. Grey owls sleep by day.", "Our ship left port, and we sailed on."
    authors = Authors.from_texts({"ann": owls, "bob": ships})
    assert authors.attribute("Grey owls hunt by day.", method).author == "ann"
    found = authors.attribute("We sailed, and our ship left.", method)
    assert found.author == "bob"
    assert found.confidence < 0.9


@settings(max_examples=25)
@given(st.lists(st.lists(st.text("abA月 .,'", max_size=30), min_size=1, max_size=3), min_size=2, max_size=3))
def test_any_corpus_gives_probabilities(drawn):
    texts = {f"author {number}": [*more, "a b a b"] for number, more in enumerate(drawn)}
    texts["sparse"] = ["c d e f" + "." * len(drawn[0][0])]
    authors = Authors.from_texts(texts)
    for method in METHODS:
        found = authors.attribute("a b " + drawn[0][0] + " x y", method)
        assert sum(found.probabilities.values()) == pytest.approx(1)
        assert all(map(math.isfinite, found.scores.values()))


def test_the_author_with_most_text_is_not_favoured():
    authors = Authors.from_texts(works(["ann"], 12) | works(["bob"], 3, 300))
    found = authors.attribute_many(write("bob", 60, seed) for seed in range(40))
    assert sum(each.author == "bob" for each in found) >= 36


def test_confidence_is_about_the_share_that_is_right(authors):
    cases = [(name, write(name, 8, seed)) for name in authors.names for seed in range(150)]
    found = authors.attribute_many(text for _, text in cases)
    right = sum(each.author == name for each, (name, _) in zip(found, cases, strict=True)) / len(cases)
    assert right < 0.95
    assert sum(each.confidence for each in found) / len(found) == pytest.approx(right, abs=0.08)


def test_authors_who_write_alike_get_no_confidence():
    twins = Authors.from_texts({name: [write("ann", 900, f"{name}{n}") for n in range(3)] for name in "xy"})
    assert (
        max(each.confidence for each in twins.attribute_many(write("ann", 100, n) for n in range(20))) < 0.9
    )


def test_no_candidate_fits_an_outsider_or_another_language(authors):
    assert "No candidate fits" in authors.attribute(write("dee", 1000)).notes[0]
    foreign = authors.attribute("la lune se lève sur le lac " * 20)
    assert not foreign.fits
    assert foreign.confidence == pytest.approx(1 / 3)


def test_verification_tells_the_author_from_rivals_and_outsiders(authors):
    found = {name: authors.verify(write(name, 1000), "ann") for name in HABITS}
    assert found["ann"].probability > 0.9
    assert max(found[name].probability for name in ("bob", "cyd", "dee")) < 0.3
    assert (found["ann"].author, found["ann"].words, found["ann"].notes) == ("ann", 1000, ())


def test_an_outsider_is_not_verified_as_the_nearer_of_two():
    pair = Authors.from_texts(works(["ann", "bob"]))
    text = write("dee", 1000)
    assert max(pair.verify(text, name).probability for name in pair.names) < 0.5


def test_the_probability_of_verification_is_about_the_share_of_true_claims(authors):
    true, false = (
        [authors.verify(write(name, 12, seed), "ann").probability for seed in range(150)]
        for name in ("ann", "dee")
    )
    believed = [each for each in true + false if each > 0.5]
    share = sum(each > 0.5 for each in true) / len(believed)
    assert 0.6 < share < 0.97
    assert sum(believed) / len(believed) == pytest.approx(share, abs=0.12)


def test_another_language_is_not_verified(authors):
    found = authors.verify("la lune se lève sur le lac ; " * 20, "ann")
    assert found.probability < 0.2
    assert "in none of the known works" in found.notes[0]


def test_names_do_not_decide():
    texts = works(["ann", "bob"])
    texts["ann"] = [text.replace("marsh", "Hale") for text in texts["ann"]]
    authors = Authors.from_texts(texts)
    text = write("bob", 200)
    assert "marsh" in text
    assert authors.attribute(text.replace("marsh", "Hale")).scores == pytest.approx(
        authors.attribute(text.replace("marsh", "Finch")).scores
    )


def test_a_short_text_is_refused_or_flagged(authors):
    with pytest.raises(InputError, match="Text 2 is too short to judge: it has 1 word"):
        authors.attribute_many([write("ann", 60), "Hello!"])
    assert "too short" in authors.attribute(write("ann", 12)).notes[-1]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda _: Authors.from_texts({"ann": "one two three four"}), "two authors.*to verify one"),
        (lambda authors: authors.verify("one two three four", "anne"), "no author 'anne'"),
        (lambda authors: authors.verify("one two", "ann"), "too short"),
        (lambda authors: authors.tree(method="combined"), "burrows or cosine"),
        (lambda authors: authors.frequencies(words=0), "number of words"),
        (lambda _: Authors.from_texts({"ann": "one two three four", "bob": []}), "too little by bob"),
        (lambda authors: authors.attribute("one two three four", "svm"), "Choose from combined"),
        (lambda authors: authors.attribute_many("one two three four"), "list of texts"),
        (lambda authors: authors.rolling("one two three four", step=0), "step"),
        (lambda authors: authors.likeness("anne"), "no author 'anne'"),
        (lambda authors: authors.likeness({"ann": -1, "bob": 2}), "share"),
        (lambda authors: authors.likeness("ann", ["ann"]), "both like and unlike"),
    ],
)
def test_mistakes_are_named(authors, mistake, message):
    with pytest.raises(InputError, match=message):
        mistake(authors)


def test_executors_change_no_result(authors):
    texts = [write(name, 80, seed) for name in authors.names for seed in range(3)]
    for pool in (ThreadPoolExecutor(2), ProcessPoolExecutor(1, get_context("spawn"))):
        with pool:
            for method in METHODS:
                expected = [authors.attribute(text, method) for text in texts]
                for found, alone in zip(authors.attribute_many(texts, method, pool), expected, strict=True):
                    assert found.probabilities == pytest.approx(alone.probabilities)
            assert authors.cross_validate("cosine", executor=pool) == authors.cross_validate("cosine")
            assert authors.attribute_many([], executor=pool) == []


def test_rolling_finds_where_the_author_changes(authors):
    windows = authors.rolling(write("ann", 400) + " " + write("cyd", 450), window=200, step=200)
    assert [(each.start, each.stop, each.attribution.author) for each in windows] == [
        (0, 200, "ann"),
        (200, 400, "ann"),
        (400, 600, "cyd"),
        (600, 800, "cyd"),
        (650, 850, "cyd"),
    ]


def test_evidence_names_habits_with_their_true_rates(authors):
    text = write("ann", 600)
    evidence = authors.evidence(text, rival="bob")
    assert evidence.author == "ann"
    clues = {clue.phrase: clue for clue in evidence.for_author}
    assert {";", "upon", "whilst"} <= set(clues)
    assert {clue.phrase for clue in evidence.for_rival} & set(HABITS["bob"][0])
    rates = [words(" ".join(works()[name])).count("upon") / 2700 * 10_000 for name in ("ann", "bob")]
    assert [clues["upon"].rate, clues["upon"].rival_rate] == pytest.approx(rates)
    assert clues["upon"].count == words(text).count("upon")


def test_cross_validation_judges_each_work_once():
    validation = Authors.from_texts(works(["ann", "bob"]) | works(["cyd"], 1)).cross_validate()
    assert validation.confusion == [[3, 0, 0], [0, 3, 0], [0, 0, 0]]
    assert validation.untested == ["cyd"]
    with pytest.raises(InputError, match="whole works"):
        Authors.from_texts(works(count=1)).cross_validate()


def test_cross_validation_never_learns_from_the_work_it_judges():
    # Each work has a style of its own, so only a leak could get most passages right.
    texts = {"x": [write("ann", 900), write("bob", 900)], "y": [write("bob", 900, 1), write("ann", 900, 1)]}
    assert Authors.from_texts(texts).cross_validate(words=100).accuracy < 0.7


def test_likeness_prefers_the_author_the_blend_or_the_contrast(authors):
    ann, bob, cyd = (write(name, 150) for name in authors.names)
    assert max([ann, bob, cyd, ""], key=authors.likeness("bob")) == bob
    mixed = write("ann", 80, 1) + " " + write("bob", 70, 1)
    assert max([ann, bob, cyd, mixed], key=authors.likeness({"ann": 70, "bob": 30})) == mixed
    assert sorted([ann, bob, cyd], key=authors.likeness("ann", ["bob"])) == [bob, cyd, ann]


def test_the_map_puts_a_text_among_its_authors_works(authors):
    *known, questioned = authors.map({"new": write("bob", 900)})
    nearest = min(known, key=lambda point: math.dist((point.x, point.y), (questioned.x, questioned.y)))
    assert (questioned.author, nearest.author) == (None, "bob")
