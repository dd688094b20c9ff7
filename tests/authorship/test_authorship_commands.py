import csv
import io
import json
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner
from made_up_authors import works, write

from verseloom.cli.attribute import attribute
from verseloom.cli.distances import table, tree
from verseloom.cli.experiment import experiment
from verseloom.cli.learn import learn
from verseloom.cli.originality import originality
from verseloom.cli.verify import verify
from verseloom.cli.write import write as write_command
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


def flatten(folder):
    (folder / "flat").mkdir()
    for path in folder.glob("known/*/*"):
        shutil.copy(path, folder / "flat" / f"{path.parent.name}_part_{path.name}")


def test_a_flat_folder_and_a_saved_file_answer_as_the_folders_do(folder, caplog):
    expected = records(attribute, "new.txt --known known --evidence")
    flatten(folder)
    (folder / "flat" / "README.txt").write_text("These are the works.", "utf-8")
    [saved] = records(learn, "--known known -o saved")
    assert (saved["authors"], saved["works"], saved["words"]) == (["ann", "bob"], 4, 2000)
    shutil.rmtree(folder / "known")
    for known in ("flat", "saved"):
        assert records(attribute, f"new.txt --known {known} --evidence") == expected
    assert "README.txt" in caplog.text


def test_a_loose_file_beside_the_authors_folders_is_no_author(folder):
    shutil.copy(folder / "new.txt", folder / "known" / "unknown_letter.txt")
    assert records(learn, "--known known -o saved")[0]["authors"] == ["ann", "bob"]


def test_an_author_is_added_to_a_saved_file_without_the_others_files(folder):
    run(learn, "--known known -o saved")
    shutil.rmtree(folder / "known")
    (folder / "cyd").mkdir()
    (folder / "cyd" / "only_work.txt").write_text(write("cyd", 900, 1), "utf-8")
    for _ in range(2):
        [saved] = records(learn, "--known saved --add cyd/ -o saved")
        assert (saved["authors"], saved["works"]) == (["ann", "bob", "cyd"], 5)
    assert records(attribute, "- --known saved", write("cyd", 300))[0]["author"] == "cyd"


def test_answers_from_a_saved_file_import_nothing_heavy():
    run(learn, "--known known -o saved")
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "verseloom",
        "attribute",
        "new.txt",
        "--known",
        "saved",
    ]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout.startswith("new.txt: bob")
    assert [name for name in ("scipy", "sklearn", "verseloom.model") if name in done.stderr] == []


@pytest.mark.parametrize("known", ["saved", "flat"])
def test_writing_like_an_author_needs_no_folder_of_theirs(folder, known):
    flatten(folder)
    run(learn, "--known known -o saved")
    shutil.rmtree(folder / "known")
    poems = records(write_command, f"--known {known} --like bob --best-of 2 -n 2 --seed 1")
    assert {"bob" in span["source"] for poem in poems for span in poem["spans"]} == {True}


def test_verify_gives_a_probability_for_each_file():
    own, other = records(verify, "new.txt - --known known --author bob", write("ann", 300))
    assert (own["file"], own["author"], other["file"], other["author"]) == ("new.txt", "bob", "-", "bob")
    assert other["probability"] < 0.1 < 0.7 < own["probability"]
    assert run(verify, "new.txt --known known --author bob").endswith("% likely by bob\n")


def test_tables_go_to_the_screen_or_to_a_file_but_never_over_an_input(folder):
    printed = list(csv.reader(io.StringIO(run(table, "distances new.txt --known known"))))
    assert printed[0] == ["", "ann_0", "ann_1", "bob_0", "bob_1", "new"]
    run(table, "distances new.txt --known known -o out.csv")
    assert list(csv.reader(io.StringIO((folder / "out.csv").read_text("utf-8-sig")))) == printed
    assert len(records(table, "frequencies --known known --words 7")[0]["frequencies"]) == 7
    with pytest.raises(InputError, match="is an input"):
        run(table, "distances out.csv --known known -o out.csv")


@pytest.mark.parametrize(("option", "label"), [("", "distance"), ("--consensus", "100%")])
def test_trees_are_printed_and_drawn(folder, option, label):
    pytest.importorskip("matplotlib", reason="needs the extra `plots`")
    assert run(tree, f"new.txt --known known --plot tree.svg {option}").endswith(";\n")
    drawn = (folder / "tree.svg").read_text("utf-8")
    assert label in drawn
    assert "bob_1" in drawn


def test_the_experiment_is_tabulated_and_drawn(folder):
    pytest.importorskip("matplotlib", reason="needs the extra `plots`")
    settings = "--known known --order 2 --max-copy 4 --max-copy 9 --guide none -n 1 --words 40"
    lines = run(experiment, f"{settings} -o loop.csv --plot loop.svg").splitlines()
    assert [line.split()[:4] for line in lines[2:]] == [["2", "4", "none", "2"], ["2", "9", "none", "2"]]
    assert len((folder / "loop.csv").read_text("utf-8").splitlines()) == 1 + 2 * 3 * 3
    assert "judged by cosine" in (folder / "loop.svg").read_text("utf-8")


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
        ("new.txt --known new.txt", "neither a folder nor a file that `verseloom learn` saved"),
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
