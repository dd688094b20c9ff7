import json
import sys

import pytest
from click.testing import CliRunner
from made_up_authors import works, write

from verseloom.cli.attribute import attribute
from verseloom.cli.originality import originality
from verseloom.corpora.errors import InputError


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, texts in works(["ann", "bob"], 2, 500).items():
        (tmp_path / "known" / name).mkdir(parents=True)
        for number, text in enumerate(texts):
            (tmp_path / "known" / name / f"{number}.txt").write_text(text, "utf-8")
    (tmp_path / "new.txt").write_text(write("bob", 300), "utf-8")
    return tmp_path


def run(command, arguments, stdin=None):
    return CliRunner().invoke(command, arguments.split(), input=stdin, catch_exceptions=False).stdout


def records(command, arguments, stdin=None):
    return [json.loads(line) for line in run(command, f"{arguments} --json", stdin).splitlines()]


def test_one_record_for_each_file():
    first, second = records(attribute, "new.txt - --known known --evidence", write("ann", 300))
    assert (first["file"], first["author"], second["file"], second["author"]) == (
        "new.txt",
        "bob",
        "-",
        "ann",
    )
    assert 0.5 < first["confidence"] < 1
    assert list(first["scores"]) == ["bob", "ann"]
    assert "whilst" in [clue["phrase"] for clue in second["evidence"]["for_author"]]


def test_the_verdict_and_its_evidence_are_shown():
    lines = run(attribute, "new.txt --known known --evidence").splitlines()
    assert lines[0].startswith("new.txt: bob ")
    assert lines[1].split()[:2] == ["For", "bob"]


def test_windows_and_cross_validation():
    windows = records(attribute, "new.txt --known known --window 200")
    assert [(each["start"], each["stop"]) for each in windows] == [(0, 200), (100, 300)]
    assert run(attribute, "new.txt --known known --window 200").splitlines()[2].split()[:2] == [
        "101-300",
        "bob",
    ]
    assert run(attribute, "--known known --cross-validate").splitlines()[0] == "ann: 2 of 2 right"
    assert len(records(attribute, "--known known --cross-validate --window 100")) == 20


def test_an_empty_folder_is_named(folder):
    (folder / "known" / "cyd").mkdir()
    with pytest.raises(InputError, match="cyd is empty"):
        run(attribute, "new.txt --known known")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("- --known known", "Standard input is too short to judge"),
        ("new.txt --known missing", "Cannot read the folder missing"),
        ("new.txt --known known/ann", "a folder for each author"),
        ("new.txt --known known --rival cyd", "no author 'cyd'"),
        ("--known known", "either a FILE"),
        ("new.txt --known known --step 5", "needs --window"),
        ("new.txt --known known --window 0", "window must be"),
    ],
)
def test_mistakes_are_named(arguments, message):
    with pytest.raises(InputError, match=message):
        run(attribute, arguments, "Hello there.")


@pytest.mark.parametrize(
    ("arguments", "label"),
    [
        ("new.txt", "in question"),
        ("new.txt --window 100", "words into the text"),
        ("--cross-validate", "100% right"),
    ],
)
def test_plots_are_drawn(folder, arguments, label):
    pytest.importorskip("matplotlib", reason="needs the extra `plots`")
    run(attribute, f"{arguments} --known known --plot plot.svg")
    drawn = (folder / "plot.svg").read_text("utf-8")
    assert label in drawn
    assert "bob" in drawn


def test_a_plot_without_the_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(InputError, match=r"verseloom\[plots\]"):
        run(attribute, "new.txt --known known --plot plot.png")


@pytest.mark.parametrize("tokens", ["word", "char"])
def test_originality_names_source_and_line(folder, tokens):
    (folder / "owls.txt").write_text("Moles dig.\n\nRed owls hunt at dusk.", "utf-8")
    arguments, text = f"- -c owls.txt --tokens {tokens}", "Red owls hunt at dawn."
    [report] = records(originality, arguments, text)
    assert (report["longest"], report["runs"][0]["line"]) == (4, 3)
    assert run(originality, arguments, text).splitlines()[1].strip() == "4  Red owls hunt at  owls.txt:3"
