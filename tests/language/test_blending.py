import json

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from verseloom import Model
from verseloom.cli.fill import fill
from verseloom.cli.find import find
from verseloom.cli.next import next_command
from verseloom.cli.score import score
from verseloom.language.smoothing import SMOOTHINGS

CATS, DOGS = "the cat runs\n", "the dog runs\n" * 20
WORDS = ["ash", "elm", "oak"]
lines = st.lists(st.sampled_from(WORDS), min_size=1, max_size=5).map(" ".join)
corpora = st.lists(lines, max_size=6).map(lambda found: "\n".join([" ".join(WORDS), *found]))


@settings(max_examples=40)
@given(corpora, corpora, lines, st.sampled_from([1, 3, "unbounded"]), st.sampled_from(list(SMOOTHINGS)[1:]))
def test_a_blend_is_the_weighted_mean_of_its_parts(first, second, text, order, smoothing):
    blend, a, b = (
        Model.from_text(*texts, weights=weights, unit="line").language(order, smoothing)
        for texts, weights in (([first, second], [3, 1]), ([first], None), ([second], None))
    )
    after_a, after_b = a.next(text), b.next(text)
    assert blend.next(text) == pytest.approx({w: 0.75 * after_a[w] + 0.25 * after_b[w] for w in after_a})
    pairs = zip(a.score(text).surprisals, b.score(text).surprisals, strict=True)
    expected = [0.75 * 2**-x + 0.25 * 2**-y for x, y in pairs]
    assert [2**-bits for bits in blend.score(text).surprisals] == pytest.approx(expected)


@pytest.mark.parametrize("smoothing", SMOOTHINGS)
def test_parts_with_different_words_still_sum_to_one(smoothing):
    language = Model.from_text(CATS, DOGS, weights=[9, 1], unit="line").language(2, smoothing)
    for context in ("", "the", "cat", "dog"):
        assert sum(language.next(context).values()) == pytest.approx(1)


def test_a_saved_model_keeps_its_weights_and_characters_follow_them(tmp_path):
    Model.from_text(CATS, DOGS, weights=[9, 1], tokens="char", unit="line").save(tmp_path / "model")
    found = Model.load(tmp_path / "model").language(3, "none").next("the")
    assert found == pytest.approx({" c": 0.9, " d": 0.1})


def test_every_language_command_follows_weights_or_says_why_not(tmp_path):
    for name, text in (("a", CATS), ("b", DOGS)):
        (tmp_path / name).write_text(text)
    corpus = ["-c", str(tmp_path / "a"), "-c", str(tmp_path / "b"), "--weights", "9,1", "--unit", "line"]

    def probabilities(command, *arguments):
        arguments = [*arguments, *corpus, "--smoothing", "none", "--json"]
        result = CliRunner().invoke(command, arguments, "the cat runs\nthe dog runs")
        assert (result.exit_code, result.stderr) == (0, "")
        return [json.loads(line)["probability"] for line in result.stdout.splitlines()]

    for arguments in (
        (next_command, "the"),
        (next_command, "runs", "--before"),
        (fill, "the ___ runs"),
        (score, "-"),
    ):
        assert probabilities(*arguments) == pytest.approx([0.9, 0.1])
    assert "--weights cannot change" in CliRunner().invoke(find, ["the", *corpus]).stderr
