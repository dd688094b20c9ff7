import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner
from oracles import FOX

from verseloom.cli import cli


def run(*arguments, stdin=None):
    return CliRunner().invoke(cli, arguments, input=stdin, catch_exceptions=False)


def process(*arguments, **environment):
    command = [sys.executable, "-m", "verseloom", *arguments]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, check=True).stdout


def test_asking_for_more_than_exist_prints_those_found():
    result = run("write", "-c", "-", "--order", "3", "-n", "3", stdin=FOX)
    assert result.exit_code == 1
    assert sorted(result.stdout.splitlines()) == [
        "A red fox jumped over the treat.",
        "The brown dog wept over the fallen log.",
    ]
    assert "Only two (2) such texts exist" in result.stderr


def test_json_has_the_text_and_its_sources():
    record = json.loads(
        run("write", "-c", "-", "--include", "fox", "--seed", "5", "--json", stdin=FOX).stdout
    )
    assert record["lines"] == [record["text"]]
    assert record["seed"] == 5
    assert {(span["source"], span["line"]) for span in record["spans"]} == {("stdin", 1)}


def test_the_seed_that_is_reported_writes_the_text_again():
    first = run("write", "haiku")
    assert run("write", "haiku", "--seed", first.stderr.split()[-1]).stdout == first.stdout


def test_a_seed_gives_the_same_text_in_any_process():
    arguments = "write", "sonnet", "--seed", "3", "--include", "moon", "--topic", "snow", "-n", "2"
    assert process(*arguments, PYTHONHASHSEED="1") == process(*arguments, PYTHONHASHSEED="2", LC_ALL="C")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["write", "sonet"], 'Did you mean "sonnet"'),
        (["write", "-c", "missing.txt"], "missing.txt"),
        (["write", "--order", "many"], "order"),
        (["write", "--word-at", "moon"], "4=moon"),
        (["write", "--weights", "1,2"], "-c"),
    ],
)
def test_a_mistake_exits_2(arguments, message):
    result = run(*arguments)
    assert result.exit_code == 2
    assert message in result.stderr


def test_check_exits_by_its_verdict():
    poem = run("write", "couplet", "--seed", "1").stdout
    assert run("check", "couplet", "-", stdin=poem).exit_code == 0
    failed = run("check", "haiku", "-", stdin=poem)
    assert (failed.exit_code, failed.stdout) == (1, "the text has 2 lines, but the form haiku has 3\n")


def test_a_printed_form_can_be_used_as_a_file(tmp_path):
    (tmp_path / "mine.toml").write_text(run("forms", "haiku").stdout)
    assert (
        run("write", str(tmp_path / "mine.toml"), "--seed", "1").stdout
        == run("write", "haiku", "--seed", "1").stdout
    )


def test_help_imports_nothing_heavy():
    code = "import sys, verseloom.cli; print({'numpy', 'regex', 'nltk', 'rich'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_a_closed_pipe_ends_quietly():
    command = [sys.executable, "-m", "verseloom", "write", "-n", "100000", "--order", "2", "--seed", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as writer:
        writer.stdout.readline()
        writer.stdout.close()
        assert writer.stderr.read() == b""


def test_writing_like_an_author_says_whom_it_is_attributed_to(tmp_path, sample_text):
    stanzas = sample_text.split("\n\n")
    for name, text in (
        ("plain", "\n\n".join(stanzas[:40])),
        ("quaint", "\n\n".join(stanzas[40:80]).replace(" the ", " ye ")),
    ):
        (tmp_path / name).mkdir()
        (tmp_path / name / "work.txt").write_text(text, "utf-8")
    result = run(
        "write", "--known", str(tmp_path), "--like", "quaint", "--unlike", "plain", "-n", "8", "--seed", "1"
    )
    assert " ye " in result.stdout
    assert "Attributed to quaint" in result.stderr
