import json

import pytest
from click.testing import CliRunner

from verseloom.cli.rhymes import rhymes
from verseloom.cli.scan import scan
from verseloom.constraints.sound.ear import Ear
from verseloom.constraints.sound.rhyming_words import find_rhymes
from verseloom.corpora.errors import InputError

COUPLET = "The river runs beneath the hill\nAnd all the stones are lying still\n"


def run(command, *arguments, stdin=None):
    return CliRunner().invoke(command, list(map(str, arguments)), input=stdin)


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_scan_writes_beats_above_syllables():
    assert run(scan, "-", stdin=COUPLET).stdout.splitlines() == [
        "  x  / x   /    x /      x  /",
        "The river runs beneath the hill     A   8  iambic tetrameter",
        "x   /     x   /    x    /x     /",
        "And all the stones are lying still  A   8  iambic tetrameter",
        "",
        "Meter: iambic tetrameter (2)",
        "Scheme: AA",
    ]


def test_scan_takes_each_file_as_a_poem(tmp_path):
    paths = [tmp_path / "one.txt", tmp_path / "two.txt"]
    for path, line in zip(paths, COUPLET.splitlines(), strict=True):
        path.write_text(line)
    found = records(run(scan, *paths, "--json"))
    assert [(r["file"], r["beats"], r["rhyme"], r["guessed"]) for r in found] == [
        (str(path), "01010101", None, []) for path in paths
    ]


def test_scan_refuses_a_text_it_cannot_say():
    assert isinstance(run(scan, "-", stdin="床前明月光").exception, InputError)


def test_rhymes_from_a_corpus_and_the_users_file(tmp_path):
    (tmp_path / "words.txt").write_text("zyl Z IH1 L")
    result = run(
        rhymes, "zyl", "-c", "-", "--pronounce", tmp_path / "words.txt", "--json", stdin=COUPLET + "still"
    )
    assert records(result) == [
        {"word": "still", "syllables": 1, "count": 2},
        {"word": "hill", "syllables": 1, "count": 1},
    ]


def test_rhymes_can_be_limited():
    assert len(run(rhymes, "moon", "-n", 3).stdout.split()) == 3
    assert {r["syllables"] for r in records(run(rhymes, "moon", "--syllables", 3, "--json"))} == {3}


def test_no_rhyme_is_not_an_error_but_an_unknown_word_is():
    result = run(rhymes, "orange")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "No perfect rhyme" in result.stderr
    assert isinstance(run(rhymes, "zzyqx").exception, InputError)


def test_a_very_long_line_is_scanned_whole():
    marks, text, *_ = run(scan, "-", stdin="the river runs beneath the hill " * 60).stdout.splitlines()
    assert marks.split() == list("x/" * 240)
    assert marks.rindex("/") == text.rindex("ill")


@pytest.mark.parametrize("kind", ["perfect", "slant"])
def test_words_that_share_a_sound_each_get_their_own_rhymes(kind):
    """The dictionary judges one word of each group, where a corpus's words are each judged."""
    asked = ["leave", "believe", "sleeve", "eve", "deceive"]
    found = {word: find_rhymes(word, kind) for word in asked}
    everything = dict.fromkeys(set(asked).union(*found.values()), 1)
    for word in asked:
        assert sorted(found[word]) == find_rhymes(word, kind, counts=everything)


def test_remembered_rhymes_belong_to_their_ear_and_not_to_the_caller():
    find_rhymes("moon").clear()
    assert "soon" in find_rhymes("moon") and "zyl" not in find_rhymes("moon")
    assert "zyl" in find_rhymes("moon", ear=Ear({"zyl": ["Z UW1 N"]}))
