"""No write destroys an input, another file, or the model that was there before."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from verseloom.corpora.errors import InputError
from verseloom.storage import check_target, load, save, write_text
from verseloom.storage.gather import gather

unix = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix signals, limits or links")
SAVE = "from verseloom.storage import load, save; index = load('model').indexed\n{}\nsave(index, 'model')"


@pytest.fixture(autouse=True)
def old_model(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("poems").mkdir()
    Path("poems/owls.txt").write_text("Owls hunt.")
    Path("rows.csv").write_text("text\nBats sleep.")
    save(gather(["poems"]).index, "model", {"old": True})
    return Path("model").read_bytes()


def save_after(code):
    return subprocess.run([sys.executable, "-B", "-c", SAVE.format(code)], capture_output=True, text=True)


@unix
def test_a_kill_leaves_the_old_model_whole(old_model):
    assert save_after("import os; os.fsync = lambda _: os.kill(os.getpid(), 9)").returncode == -9
    assert Path("model").read_bytes() == old_model


@unix
def test_a_full_disk_leaves_the_old_model_whole_and_no_litter(old_model):
    result = save_after("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))")
    assert "Cannot write model: file too large. Nothing was changed." in result.stderr
    assert Path("model").read_bytes() == old_model
    assert sorted(os.listdir()) == ["model", "poems", "rows.csv"]


@pytest.mark.parametrize(
    ("target", "spec"),
    [
        ("poems/../poems/owls.txt", "poems/owls.txt"),
        ("poems/owls.txt", "poems"),
        ("rows.csv", "rows.csv#text"),
        ("model", "model"),
    ],
)
def test_an_input_is_never_overwritten(target, spec):
    before = Path(target).read_bytes()
    with pytest.raises(InputError, match="is an input"):
        write_text(target, "New.", ["missing.txt", spec])
    with pytest.raises(InputError, match="is an input"):
        check_target(target, [spec])
    assert Path(target).read_bytes() == before


def test_a_file_on_standard_input_is_an_input(monkeypatch):
    with open("rows.csv") as file, pytest.raises(InputError, match="is an input"):
        monkeypatch.setattr("sys.stdin", file)
        write_text("rows.csv", "New.", ["-#text"])


@pytest.mark.parametrize(
    ("target", "cause"), [("rows.csv", "not a model"), ("poems", "a folder"), ("no/model", "does not exist")]
)
def test_a_model_replaces_only_a_model(target, cause):
    with pytest.raises(InputError, match=cause):
        save(load("model").indexed, target)


def test_a_model_may_be_kept_in_the_folder_that_it_is_built_from():
    for number in range(2):
        check_target("poems/model", ["poems"])
        save(gather(["poems"]).index, "poems/model", {"number": number})
    assert load("poems/model").settings == {"number": 1}


@unix
def test_a_link_is_followed_and_permissions_are_kept():
    os.symlink("rows.csv", "link")
    os.chmod("rows.csv", 0o600)
    with pytest.raises(InputError, match="is an input"):
        write_text("link", "New.", ["rows.csv"])
    write_text("link", "Café.")
    assert Path("rows.csv").read_text("utf-8") == "Café."
    assert Path("rows.csv").stat().st_mode & 0o777 == 0o600
