import runpy
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import verseloom
from verseloom.book.plan import read_plan
from verseloom.corpora.words import words

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def run(monkeypatch, capsys):
    def stanzas(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *map(str, arguments)])
        runpy.run_path(str(EXAMPLES / name), run_name="__main__")
        return capsys.readouterr().out.rstrip().split("\n\n")

    return stanzas


def test_every_example_has_a_test():
    assert all(f"test_{path.stem}" in globals() for path in EXAMPLES.glob("*.py"))


def test_book():
    entries = read_plan(EXAMPLES / "book.toml").entries
    assert sum(entry.count * entry.paragraphs for entry in entries if entry.is_long_prose) >= 1000


def test_shapes(run, tmp_path):
    run("shapes.py", tmp_path / "shapes.svg", "--size", 20)
    *shapes, credits = ElementTree.parse(tmp_path / "shapes.svg").iterfind("{*}g")
    assert [max(len(row.text) for row in shape) for shape in shapes] == [31, 20, 20, 20]
    assert credits[0].text.startswith("From sample")


def test_vanishing(run):
    first, second = run("vanishing.py", "--letters", "um")
    assert "u" not in first.lower()
    assert not {"u", "m"} & set(second.lower())


def test_mesostics(run, tmp_path, sample_text):
    (corpus := tmp_path / "corpus.txt").write_text(sample_text, "utf-8")
    first, second = run("mesostics.py", corpus, "--phrase", "to sea")
    columns = zip(*first.split("\n"), *second.split("\n"), strict=False)
    assert tuple("TOSEA") in columns


def test_renga(run):
    first, second = run("renga.py", "--links", 2)
    assert verseloom.check("haiku", first) == verseloom.check("haiku", second) == []
    assert set(words(first)) & set(words(second))


def test_erosion(run):
    first, second = run("erosion.py", "--steps", 1)
    assert verseloom.check("quatrain", second) == []
    pairs = zip(first.split("\n"), second.split("\n"), strict=True)
    assert [words(old) == words(new) for old, new in pairs] == [False, True, True, True]
