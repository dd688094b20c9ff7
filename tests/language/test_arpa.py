import json
import math

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from verseloom import Model
from verseloom.cli.build import build
from verseloom.corpora.errors import InputError
from verseloom.corpora.sources import sample
from verseloom.language import arpa

K = "Red owls hunt at dusk. Grey bats hunt at dawn."
ODD = (
    "Thanks @ann_b for the #soup 🍲 at https://example.org/a?b=%20c today. It cost $5, or 5€ and/or 3 / 4. "
    "The <s> and </s> and <unk> and \\data\\ and \\end\\ stay. Mr. Maßen said ￭ and a￭ and ￭b :) 床前明月光."
)
HELD_OUT = "The zebras stand in the rain. I hear the sound of the river, and the night is cold. Moon the on."
BACKING_OFF = ["kneser-ney", "backoff", "witten-bell", "interpolated"]


class Reader:
    """The ARPA format, read naively."""

    def __init__(self, path):
        header, *sections, end = path.read_bytes().decode().split("\n\n")
        self.logs, self.backoffs, self.order = {}, {}, len(sections)
        sizes = [f"ngram {n}={section.count(chr(10))}" for n, section in enumerate(sections, 1)]
        assert (header.split("\n"), end) == (["\\data\\", *sizes], "\\end\\\n")
        for length, section in enumerate(sections, 1):
            title, *lines = section.split("\n")
            assert title == f"\\{length}-grams:"
            for log, text, *backoff in (line.split("\t") for line in lines):
                gram = tuple(text.split())
                assert len(gram) == length and gram not in self.logs
                self.logs[gram], self.backoffs[gram] = float(log), sum(map(float, backoff))
        self.words = [gram[0] for gram in self.logs if len(gram) == 1]

    def log10(self, gram):
        return (
            self.logs[gram] if gram in self.logs else self.backoffs.get(gram[:-1], 0) + self.log10(gram[1:])
        )

    def full_scores(self, sentence):
        line = ("<s>", *sentence.split(), "</s>")
        return [[self.log10(line[max(end - self.order, 0) : end])] for end in range(2, len(line) + 1)]


def perplexity(reader, language, text):
    sentences = language.arpa_sentences(text)
    return 10 ** -np.mean([row[0] for sentence in sentences for row in reader.full_scores(sentence)])


@pytest.fixture(scope="module")
def model():
    return Model.from_text(sample().text[:30_000])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "model.arpa"


@pytest.fixture(params=["naive", "kenlm"])
def read(request):
    if request.param == "naive":
        return Reader
    kenlm = pytest.importorskip("kenlm")
    return lambda path: kenlm.Model(str(path))


@pytest.mark.parametrize(
    ("order", "smoothing"), [(2, "kneser-ney"), (6, "kneser-ney"), *((4, s) for s in BACKING_OFF)]
)
def test_a_reader_agrees_on_every_token(model, path, read, order, smoothing):
    language = model.language(order, smoothing)
    language.save_arpa(path)
    reader = read(path)
    found = [row[0] for line in language.arpa_sentences(HELD_OUT) for row in reader.full_scores(line)]
    expected = [-bits * math.log10(2) for bits in language.score(HELD_OUT).surprisals]
    assert found == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("tokens", ["word", "char"])
def test_odd_tokens_survive(path, read, tokens):
    language = Model.from_text(ODD, tokens=tokens).language(3)
    language.save_arpa(path)
    assert perplexity(read(path), language, ODD) == pytest.approx(language.perplexity(ODD), rel=1e-5)
    kept = {"@ann_b", "#soup", "🍲", "https://example.org/a?b=%20c", "$5", "Mr.", "Maßen", ":)", "床", "￭"}
    assert (kept if tokens == "word" else {"M", "￭ß", "🍲"}) <= set(Reader(path).words)


@settings(max_examples=30)
@given(st.text(), st.integers(1, 9), st.sampled_from(BACKING_OFF))
def test_any_text_at_any_order(tmp_path_factory, text, order, smoothing):
    path, text = tmp_path_factory.mktemp("arpa") / "model.arpa", f"Owls {text} hunt."
    language = Model.from_text(text).language(order, smoothing)
    language.save_arpa(path)
    for held_out in (text, K):
        assert perplexity(Reader(path), language, held_out) == pytest.approx(
            language.perplexity(held_out), rel=1e-5
        )


def test_a_weighted_file_has_the_blends_ngrams_and_sums_to_one(path, monkeypatch):
    monkeypatch.setattr(arpa, "_GRAMS_AT_ONCE", 4)
    language = Model.from_text(K, "Red foxes hunt by night.", weights=[1, 9]).language(3)
    language.save_arpa(path)
    reader = Reader(path)
    assert perplexity(reader, language, K) == pytest.approx(language.perplexity(K), rel=1e-5)
    for context in (("<s>", "red"), ("owls", "hunt"), ("red", "hunt"), ("<unk>", "<unk>")):
        assert sum(10 ** reader.log10((*context, word)) for word in reader.words) == pytest.approx(
            1, abs=1e-5
        )


def run(*arguments):
    return CliRunner().invoke(build, list(map(str, arguments)), K)


def test_build_exports_by_the_name_and_replaces_its_own_kind(path):
    assert run("-c", "-", "-o", path).exit_code == 0
    assert Reader(path).order == 4
    record = json.loads(run("-c", "-", "-o", path, "--order", 2, "--json").stdout)
    assert record == {"file": str(path), "order": 2, "ngrams": 12 + 12, "bytes": path.stat().st_size}


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("model.arpa", ["--order", "unbounded"], "fixed order"),
        ("model.arpa", ["--order", "0"], "whole number"),
        ("model.arpa", ["--smoothing", "none"], "backs off"),
        ("model.verseloom", ["--order", "3"], "NAME.arpa"),
        ("nowhere/model.arpa", [], "folder does not exist"),
    ],
)
def test_mistakes_are_named_and_write_nothing(tmp_path, name, options, message):
    error = run("-c", "-", "-o", tmp_path / name, *options).exception
    assert isinstance(error, InputError) and message in str(error)
    assert not list(tmp_path.iterdir())


def test_an_input_or_another_kind_of_file_is_never_replaced(model, path):
    path.write_text(f"\\data\\ {K}")
    assert "is an input" in str(run("-c", path, "-o", path).exception)
    path.write_text(K)
    with pytest.raises(InputError, match="not an ARPA file"):
        model.language().save_arpa(path)
    assert path.read_text() == K


def test_a_failed_write_leaves_the_old_file(model, path, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    model.language(2).save_arpa(path)
    before = path.read_bytes()
    monkeypatch.setattr(arpa, "_texts", full_disk)
    with pytest.raises(InputError, match="Nothing was changed"):
        model.language(3).save_arpa(path)
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], before)
