import json

import pytest
from click.testing import CliRunner

from verseloom.cli.fill import fill
from verseloom.cli.find import find
from verseloom.cli.next import SMOOTHING_NAMES, next_command
from verseloom.cli.score import score
from verseloom.corpora.errors import InputError
from verseloom.language.smoothing import SMOOTHINGS

CATS = "the cat runs\nthe cat sleeps\nthe dog runs\n"
K = "Red owls hunt at dusk. Grey bats hunt at dawn."
BIGRAMS = ("--order", "2", "--smoothing", "none")


@pytest.fixture
def run(tmp_path):
    def run(command, *arguments, corpus=CATS, stdin=None):
        (tmp_path / "corpus.txt").write_text(corpus, "utf-8")
        return CliRunner().invoke(
            command, [*arguments, "-c", str(tmp_path / "corpus.txt")], stdin, color=True
        )

    return run


def records(result):
    assert result.exit_code == 0, result.exception
    return [json.loads(line, parse_constant=pytest.fail) for line in result.stdout.splitlines()]


def test_every_smoothing_is_offered():
    assert tuple(SMOOTHINGS) == SMOOTHING_NAMES


def test_next_and_fill_give_the_exact_values(run):
    assert records(run(next_command, "the", *BIGRAMS, "--json")) == [
        {"token": "cat", "probability": 2 / 3},
        {"token": "dog", "probability": 1 / 3},
    ]
    assert run(next_command, "", *BIGRAMS).stdout == "1.0000  the\n"
    assert run(next_command, "runs", *BIGRAMS).stdout == "1.0000  </s>\n"
    assert run(next_command, "cat", "--before", *BIGRAMS).stdout == "1.0000  the\n"
    assert run(fill, "the ___ runs", *BIGRAMS).stdout == "0.5000  cat\n0.5000  dog\n"


def test_json_lists_the_whole_distribution_and_k_implies_add_k(run):
    found = records(run(next_command, "hunt", "--k", "0.5", "--json", corpus=K))
    assert found[0] == {"token": "at", "probability": 2.5 / (2 + 0.5 * 11)}
    assert sum(record["probability"] for record in found) == pytest.approx(1)
    assert len(records(run(next_command, "hunt", "-n", "2", "--json", corpus=K))) == 2


def test_an_unseen_context_says_what_would_help(run):
    result = run(next_command, "mole", *BIGRAMS)
    assert (result.exit_code, result.stdout) == (0, "")
    assert "--smoothing" in result.stderr


def test_score_ranks_and_writes_infinity_as_null(run):
    lines = "the dog sleeps\n\nthe dog runs\n* * *\nthe cat runs\n"
    found = records(run(score, "-", *BIGRAMS, "--rank", "--json", stdin=lines))
    assert [record["probability"] for record in found] == pytest.approx([1 / 3, 1 / 3, 0])
    assert found[2] == {
        "text": "the dog sleeps",
        "probability": 0,
        "log2": None,
        "perplexity": None,
        "unknown": [],
    }


def test_score_lists_unknown_words_and_surprisals(run):
    [found] = records(
        run(score, "-", "--order", "2", "--surprisal", "--json", corpus=K, stdin="Red moles hunt")
    )
    assert found["unknown"] == ["moles"]
    assert found["log2"] == pytest.approx(-sum(found["surprisals"]))
    assert max(found["surprisals"]) == found["surprisals"][found["tokens"].index("moles")]


def test_characters_as_tokens(run):
    names, options = "Joanna\nJohn\nAnn Lee\n", ("--tokens", "char", "--order", "3", "--smoothing", "none")
    assert run(next_command, "Jo", *options, corpus=names).stdout == "0.5000  a\n0.5000  h\n"
    assert run(next_command, "", *options, corpus=names).stdout == "0.6667  J\n0.3333  A\n"
    assert run(next_command, "Ann", *options, corpus=names).stdout.split()[1::2] in (["a", "␣L"], ["␣L", "a"])
    assert run(fill, "Ann ___", *options, corpus=names).stdout == "1.0000  Lee\n"
    [found] = records(run(score, "-", *options, "--json", corpus=names, stdin="anna"))
    assert found["probability"] == pytest.approx(1 / 3 * 1 / 2)
    assert records(run(find, "john", "--tokens", "char", "--json", corpus=names))[0]["count"] == 1


def test_subwords_leave_no_word_unknown(run):
    pytest.importorskip("tokenizers", reason="needs the subword extra")
    [found] = records(run(score, "-", "--tokens", "subword", "--json", corpus=K, stdin="Bats hunts"))
    assert found["unknown"] == []
    distribution = records(run(next_command, "Red", "--tokens", "subword", "--json", corpus=K))
    assert sum(record["probability"] for record in distribution) == pytest.approx(1)


def test_held_out_perplexity(run):
    assert run(score, "-", "--held-out", *BIGRAMS, stdin="the cat runs\nthe dog runs").stdout == "1.32\n"


def test_find_tallies_fillers(run):
    [found] = records(run(find, "the ___ runs", "--json"))
    assert (found["count"], found["fillers"]) == (2, {"cat": 1, "dog": 1})
    assert [(match["text"], match["line"]) for match in found["matches"]] == [
        ("The cat runs", 1),
        ("The dog runs", 3),
    ]
    assert run(find, "the ___", "-n", "1").stdout.splitlines()[:2] == ["3 matches", "cat (2)"]


@pytest.mark.parametrize("options", [(), ("--surprisal",), ("--json",)])
def test_control_characters_never_reach_the_terminal(run, options):
    shown = run(score, "-", *options, stdin="the cat\x1b]0;title\x07 runs\x9b2J the dog runs".encode()).stdout
    assert "title" in shown
    assert not any(control in shown for control in ("\x1b]", "\x07", "\x9b"))


@pytest.mark.parametrize(
    ("command", "arguments", "message"),
    [
        (next_command, ("the", "--order", "-1"), "order"),
        (next_command, ("the", "--k", "2", "--smoothing", "none"), "--k"),
        (next_command, ("the", "--before", "--start"), "--start"),
        (fill, ("the cat",), "gap"),
        (score, ("-", "-c", "-"), "not both"),
        (score, ("-", "--model", "any"), "--corpus cannot"),
        (score, ("-", "--held-out", "--rank"), "--rank cannot"),
        (find, ("",), "no word"),
    ],
)
def test_mistakes_are_input_errors(run, command, arguments, message):
    error = run(command, *arguments, stdin="the cat").exception
    assert isinstance(error, InputError)
    assert message in str(error)
