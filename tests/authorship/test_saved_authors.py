import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from made_up_authors import works, write

from verseloom import Authors, InputError, Model
from verseloom.authorship import saved, shelf
from verseloom.storage import container

FIRST_RELEASE = Path(__file__).with_name("recipe-1.authors")
"""`works(["ann", "bob"], 2, 300)`, as the first release to save authors saved them. Never replace it."""
TEXT = write("bob", 200)


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(FIRST_RELEASE, tmp_path / "known"))


def rewrite(path, **changes):
    header, sections = container.read(FIRST_RELEASE, container.AUTHORS)
    with path.open("wb") as file:
        container.write(file, header | changes, {name: [array] for name, array in sections.items()})


def test_a_file_of_the_first_release_opens_whole_and_its_weights_mean_the_same():
    opened, texts = Authors.load(FIRST_RELEASE), works(["ann", "bob"], 2, 300)
    assert [source.text for source in opened.sources("bob")] == texts["bob"]
    # If this fails, the features have changed: raise `saved.RECIPE`, and pin a file of the new recipe too.
    assert opened.attribute(TEXT).scores["bob"] == pytest.approx(0.2426, abs=1e-3)


def test_every_answer_is_the_same_after_saving(path):
    authors = Authors.from_texts(works())
    authors.save(path)
    opened = Authors.load(path)
    for ask in (
        lambda each: each.attribute(TEXT),
        lambda each: each.attribute(TEXT, "cosine"),
        lambda each: each.verify(TEXT, "ann"),
        lambda each: each.likeness("cyd")(TEXT),
        lambda each: each.evidence(TEXT),
        lambda each: each.tree(),
    ):
        assert ask(opened) == ask(authors)


def test_adding_an_author_reads_only_theirs_and_equals_learning_all(monkeypatch):
    read, read_passage = [], shelf.read_passage
    monkeypatch.setattr(shelf, "read_passage", lambda text: read.append(text) or read_passage(text))
    new = works(["cyd"], 2, 300)
    found = Authors.load(FIRST_RELEASE).with_texts(new).attribute(TEXT)
    assert read == new["cyd"]
    assert found == Authors.from_texts(works(count=2, words=300)).attribute(TEXT)


def test_a_file_of_another_recipe_is_learnt_again(path, caplog):
    rewrite(path, recipe=saved.RECIPE + 1, features=None, tokens=None)
    assert Authors.load(path).attribute(TEXT).author == "bob"
    assert "learnt again" in caplog.text


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data[:-100], "truncated"),
        (lambda data: data[:5000] + b"spoilt" + data[5006:], "damaged"),
        (lambda data: data[:12] + b"\x63" + data[13:], "newer Verseloom"),
    ],
)
def test_damage_is_named(path, spoil, message):
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(InputError, match=message):
        Authors.load(path)


@settings(max_examples=60)
@given(
    st.sampled_from(
        ["kind", "authors", "tokens", "masks", "piece_tokens", "features", "offsets", "calibration"]
    ),
    st.sampled_from([None, -1, "x", [], {}, [[1, 1]] * 4, [["ann", 4]], [0.5]]),
)
def test_parts_that_do_not_fit_are_named(tmp_path_factory, key, value):
    path = tmp_path_factory.mktemp("spoilt") / "known"
    rewrite(path, **{key: value})
    with pytest.raises(InputError):
        Authors.load(path).evidence(TEXT)


def test_models_authors_and_texts_are_neither_mistaken_nor_overwritten(path, tmp_path):
    model, authors = Model.from_text("Red owls hunt at dusk."), Authors.load(FIRST_RELEASE)
    model.save(tmp_path / "model")
    (tmp_path / "poem.txt").write_text("Mine.", "utf-8")
    for mistake, message in (
        (lambda: Model.from_files(path), "Give it with --known"),
        (lambda: Authors.load(tmp_path / "model"), "Give it with -c"),
        (lambda: model.save(path), "not be overwritten"),
        (lambda: authors.save(tmp_path / "model"), "not be overwritten"),
        (lambda: authors.save(tmp_path / "poem.txt"), "not be overwritten"),
    ):
        with pytest.raises(InputError, match=message):
            mistake()
