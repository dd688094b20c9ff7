"""Saving, opening and growing a model."""

import pickle
from dataclasses import astuple
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from verseloom import Model
from verseloom.corpora.corpus import Corpus
from verseloom.corpora.errors import InputError
from verseloom.corpora.render import render
from verseloom.corpora.sources import Source, read_sources, sample
from verseloom.index.indexed import IndexedCorpus
from verseloom.storage import container, is_model, load, save
from verseloom.storage.gather import add, gather

VERSION_1 = Path(__file__).with_name("version-1.verseloom")
VERSION_2 = VERSION_1.with_name("version-2.verseloom")
TEXTS = st.lists(
    st.sampled_from(["Rose", "rose", "owls", "Mr.", "月", "[1]", " ", " ", ". ", '"', "\n"])
).map("".join)


def build(*texts, unit="auto"):
    return IndexedCorpus(Corpus.from_sources([Source("text", text) for text in texts], unit))


def sources_of(index):
    return [original.source() for original in index.corpus.originals]


def everything(index):
    corpus = index.corpus
    arrays = [value for value in vars(corpus).values() if isinstance(value, np.ndarray)]
    arrays += [index.tokens.suffixes.positions, index.words.suffixes.positions]
    return (
        [(array.data.format, array.tolist()) for array in arrays],
        [astuple(token) for token in corpus.vocabulary],
        [original.source() for original in corpus.originals],
        corpus.source_names,
        corpus.punctuated,
        corpus.readings,
    )


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("models") / "model"


@given(TEXTS, TEXTS, st.sampled_from(["auto", "line"]))
def test_a_saved_model_is_the_same_and_grows_into_the_model_of_both(path, first, second, unit):
    index = build("owls " + first, unit=unit)
    save(index, path, {"weights": [2, 0.5]})
    opened, settings = load(path)
    assert (everything(opened), settings) == (everything(index), {"weights": [2, 0.5]})
    grown = add(opened, [Source("text", second)], unit)
    assert everything(grown) == everything(build("owls " + first, second, unit=unit))


def test_gathering_models_and_files(tmp_path):
    files = [tmp_path / name for name in ("a.txt", "b.txt", "c.txt")]
    for file, text in zip(files, ["Hale sleeps.", "Moles dig.", "We met Hale."], strict=True):
        file.write_text(text)
    save(gather(files[:2]).index, tmp_path / "model", {"tokens": "char"})
    mixed = gather([tmp_path / "model", files[2]])
    assert everything(mixed.index) == everything(gather(files).index)
    assert mixed.index.corpus.vocabulary[2].text == "Hale"
    assert (mixed.group_sources, mixed.settings) == ((0, 2), {"tokens": "char"})
    assert everything(gather([tmp_path / "model"], "line").index) == everything(
        gather(files[:2], "line").index
    )


def test_a_model_alone_is_mapped_and_can_be_sent_to_a_process():
    index = gather([VERSION_2]).index
    assert not index.corpus.tokens.flags.writeable and not index.words.suffixes.positions.flags.writeable
    assert everything(IndexedCorpus(pickle.loads(pickle.dumps(index.corpus)))) == everything(index)


def test_version_1_still_opens():
    index, settings = load(VERSION_1)
    corpus = index.corpus
    assert render([corpus.vocabulary[number] for number in corpus.tokens]) == (
        "Red owls (mostly) hunt at dusk. Grey bats hunt at the café. Moles dig月"
    )
    assert (corpus.locate(11), settings) == (("owls.txt", 2), {"weights": [2, 1]})
    assert corpus.originals[1].source() == Source("moles.txt", "moles dig\n\n月\n", "line")
    assert everything(index) == everything(IndexedCorpus(Corpus.from_sources(sources_of(index))))


def test_a_weighted_model_of_version_1_keeps_its_shares_headings_and_quotes():
    model = Model.load(VERSION_1.with_name("version-1-weighted.verseloom"))
    assert model.weights == ((0, 3 / 6), (1, 1 / 6), (2, 2 / 6))
    assert [summary.unit for summary in model.summaries()] == ["sentence", "sentence", "line"]
    phrases = ["canto ii", '"Come in," said Ann', "for $5", "dogs sleep"]
    assert [model.find(phrase).count for phrase in phrases] == [1, 1, 1, 1]


def test_version_2_still_opens():
    index, settings = load(VERSION_2)
    assert [aside.text for aside in index.corpus.readings[0].set_aside] == ["THE OWL"]
    assert (index.corpus.locate(1), settings) == (("owls.txt", 3), {"weights": [2, 1]})
    # If this fails, texts are now read or sorted differently, and `load` must read version 2 again.
    assert everything(index) == everything(IndexedCorpus(Corpus.from_sources(sources_of(index))))


def test_without_tables_a_model_takes_at_most_20_bytes_a_token(path):
    index = IndexedCorpus(Corpus.from_sources([sample()]))
    save(index, path, with_tables=False)
    assert path.stat().st_size <= 20 * len(index.corpus.tokens)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: data[:-1], "is truncated"),
        (lambda data: data[:14], "is truncated"),
        (lambda data: data[:-1] + b"\1", "is damaged"),
        (lambda data: data[:12] + b"\4" + data[13:], "newer Verseloom, in format 4"),
        (lambda data: b"", "not a Verseloom model"),
        (lambda data: pickle.dumps({}), "not a Verseloom model"),
    ],
)
def test_an_unusable_model_names_the_cause(tmp_path, change, cause):
    (tmp_path / "model").write_bytes(change(VERSION_1.read_bytes()))
    with pytest.raises(InputError, match=cause):
        load(tmp_path / "model")


def test_a_change_to_any_byte_is_noticed(tmp_path):
    data = VERSION_1.read_bytes()
    for place in range(len(data)):
        path = tmp_path / str(place)
        path.write_bytes(data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :])
        with pytest.raises(InputError):
            gather([path])


JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=3), lambda inner: st.lists(inner, max_size=4)
)


@given(st.data())
def test_wrong_contents_under_a_right_checksum_raise_only_our_error(tmp_path_factory, data):
    header, sections = container.read(data.draw(st.sampled_from([VERSION_1, VERSION_2])))
    name = data.draw(st.sampled_from([*header, *sections]))
    if name in header:
        header[name] = data.draw(JSON)
    else:
        size = len(sections[name])
        sections[name] = np.frombuffer(data.draw(st.binary(min_size=size, max_size=size) | st.binary()), "u1")
    path = tmp_path_factory.mktemp("wrong") / "model"
    with path.open("wb") as file:
        container.write(file, header, {name: [array] for name, array in sections.items()})
    try:
        index = load(path).indexed
        assert index.corpus.locate(len(index.corpus.tokens) - 1)[0] in index.corpus.source_names
        add(index, [Source("more", "Moles dig.")])
    except InputError as error:
        assert "damaged" in str(error) or "cannot grow" in str(error)


def test_a_model_is_not_taken_for_text(tmp_path):
    assert is_model(VERSION_1) and not is_model(tmp_path) and not is_model(__file__)
    with pytest.raises(InputError, match="is a saved model"):
        read_sources([VERSION_1])
