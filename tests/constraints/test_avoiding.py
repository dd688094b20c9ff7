import json
import re

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from oracles import FOX

from verseloom import Impossible, InputError, Model, check
from verseloom.cli import cli
from verseloom.constraints import Avoid
from verseloom.corpora.words import words


def run(*arguments, stdin=None):
    return CliRunner().invoke(cli, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def lines_of(text):
    return {tuple(words(line)) for line in text.splitlines()} - {()}


@pytest.mark.parametrize("style", [[], ["--title"], ["--json"], ["--json", "--title"], ["--sources"]])
def test_no_line_of_an_earlier_output_comes_again(tmp_path, style):
    request = ["write", "haiku", "-n", 3, "--seed", 1]
    (tmp_path / "old.txt").write_text(run(*request, *style).stdout)
    assert lines_of(run(*request, "--avoid", tmp_path / "old.txt").stdout).isdisjoint(
        lines_of(run(*request).stdout)
    )


@pytest.mark.parametrize(
    "earlier",
    [
        "A RED FOX jumped -- over the treat!",
        "Foxes\n\nA red fox jumped\nover the treat.\n\n* * *\n",
        "It rained. A red fox\n\njumped over the treat. It cleared.",
        json.dumps({"text": "A red fox jumped\nover the treat."}),
    ],
)
def test_a_sentence_is_avoided_whatever_its_capitals_marks_and_breaks(earlier):
    texts = Model.from_text(FOX).stream(order=3, avoid=earlier)
    assert list(map(str, texts)) == ["The brown dog wept over the fallen log."]


@pytest.mark.parametrize("kind", ["txt", "md", "html", "json", "jsonl"])
def test_a_folder_of_saved_output_is_avoided(tmp_path, kind):
    request = ["write", "-c", "-", "--order", 3, "--seed", 1]
    run(*request, "--title", "-o", tmp_path / f"old.{kind}", stdin=FOX)
    again = run(*request, "--avoid", tmp_path, stdin=FOX)
    assert again.exit_code == 0 and again.stdout != run(*request, stdin=FOX).stdout


def test_the_dot_of_a_title_does_not_end_a_sentence():
    assert check("sentence", "We met Dr. Finch at noon.", avoid="So.\nWe met\nDr. Finch at\nnoon.")


def test_avoiding_everything_is_named_as_the_cause():
    model = Model.from_text(FOX)
    with pytest.raises(Impossible, match="--avoid"):
        model.write(order=3, avoid=model.stream(order=3))


def test_one_avoid_grows_poem_by_poem(sample):
    earlier, poems = Avoid(), []
    for _ in range(4):
        poems.append(poem := sample.write("haiku", seed=1, avoid=earlier, title=True))
        assert not earlier.clashes(poem)
        earlier.add(poem)
        assert earlier.clashes(poem)
    assert len({line for poem in poems for line in [poem.title, *poem.lines]}) == 16


def test_a_name_of_a_missing_file_is_not_taken_for_a_text(sample, tmp_path):
    with pytest.raises(InputError, match=re.escape("my poems.txt")):
        sample.write(avoid="my poems.txt")
    with pytest.raises(InputError, match="not 5"):
        sample.write(avoid=5)
    (tmp_path / "empty.txt").touch()
    assert sample.write(seed=1, avoid=tmp_path / "empty.txt").text


def test_the_output_never_replaces_what_is_avoided(tmp_path):
    (old := tmp_path / "old.txt").write_text("Rain.")
    assert run("write", "--avoid", old, "-o", old).exit_code == 2
    assert old.read_text() == "Rain."


LINES = st.lists(
    st.lists(st.sampled_from(["a", "ab", "b"]), min_size=1, max_size=3).map(" ".join), max_size=4
)


@given(LINES, LINES, LINES.filter(bool))
def test_a_line_is_barred_just_when_it_was_written_before(first, added, new):
    earlier = Avoid("".join(f"{line}.\n" for line in first))
    earlier.add("".join(f"{line}.\n" for line in added))
    text = "".join(f"{line.upper()}!\n" for line in new)
    faults = [fault for fault in check("free-verse", text, earlier) if "earlier" in fault.message]
    assert bool(faults) == bool({*first, *added} & set(new))
