"""A saved model's tables make it quicker, and never change what it writes."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from verseloom import Model, check
from verseloom.scoring import subject
from verseloom.search import lookahead
from verseloom.storage import container, tables
from verseloom.writing import warming

REQUESTS = [
    ("sentence", {"include": "moon"}),
    ("couplet", {}),
    ("couplet", {"lipogram": "z"}),
    ("couplet", {"end_words": "zeppelin discipline", "scheme": "xx"}),
    ("couplet", {"template": "My ... blog\n..."}),
]


def texts_of(model, requests=REQUESTS):
    return [model.write(form, seed=4, **options).text for form, options in requests]


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    Model.sample().save(path := tmp_path_factory.mktemp("models") / "sample.verseloom")
    return path


@pytest.fixture(scope="module")
def expected():
    return texts_of(Model.sample())


def test_the_tables_are_mapped_and_change_no_text(saved, expected):
    model = Model.load(saved)
    assert not model.words.tokens.ranks.flags.writeable
    assert texts_of(model) == expected


def test_a_fresh_process_hears_few_of_the_words(saved):
    script = (
        "import sys, verseloom; from verseloom.constraints.sound.ear import default_ear;"
        "model = verseloom.Model.load(sys.argv[1]); model.write('couplet', seed=1);"
        "print(len(default_ear()._known) / len(model.words.words.ids))"
    )
    assert float(subprocess.check_output([sys.executable, "-c", script, saved])) < 0.5


@pytest.mark.parametrize("damage", ["cut", "overwritten"])
def test_damaged_tables_are_made_again(saved, expected, tmp_path, damage):
    data = saved.read_bytes()
    start = len(data) // 3
    (path := tmp_path / "damaged").write_bytes(data[:start] + b"\1" * (len(data) - start) * (damage != "cut"))
    assert texts_of(Model.load(path), REQUESTS[:2]) == expected[:2]


def test_large_tables_wait_on_the_disk_and_are_the_same(saved, tmp_path, monkeypatch):
    monkeypatch.setattr(warming, "_MOST_IN_MEMORY", 100_000)
    (model := Model.sample()).save(tmp_path / "model")
    assert not model.words.tokens.ranks.flags.writeable
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [saved.read_bytes()]


def test_the_tables_of_other_code_are_not_used(saved, monkeypatch):
    monkeypatch.setattr(tables, "_maker", lambda: "another release")
    assert Model.load(saved).words.tokens.ranks.flags.writeable


def test_saving_again_keeps_the_tables_or_leaves_them_out(saved, tmp_path):
    Model.load(saved).save_copy(tmp_path / "again")
    assert container.read(tmp_path / "again")[0]["tables"] == container.read(saved)[0]["tables"]
    Model.load(saved).save(tmp_path / "small", tables=False)
    assert 3 * (tmp_path / "small").stat().st_size < saved.stat().st_size


@given(st.lists(st.sampled_from(["rain", "the", "moon", "quux", "owl"]), unique=True), st.integers(1, 400))
def test_a_sample_of_places_is_evenly_spread(sample, words, most):
    index = sample.words.words
    every = [place for word in words for place in index.find([word]).tolist()]
    places, stride = index.sample(words, most)
    assert places.tolist() == every[::stride] and len(places) <= most


def test_a_large_corpus_is_written_from_throughout(monkeypatch):
    monkeypatch.setattr(subject, "_MOST_COMPARED", 40)
    monkeypatch.setattr(lookahead, "_MOST_WEIGHED", 2000)
    monkeypatch.setattr(lookahead, "_MOST_PAIRS", 10_000)
    model = Model.sample()
    poems = list(model.write_many(3, "quatrain", seed=1))
    assert not any(check("quatrain", poem) for poem in poems)
    starts = [piece[0] for poem in poems for piece in poem.pieces if isinstance(piece, tuple)]
    assert np.histogram(starts, 5, (0, len(model.corpus.tokens)))[0].all()
