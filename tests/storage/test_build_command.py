"""`verseloom build`, as a user runs it."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from verseloom.cli import cli


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("owls.txt").write_text("Red owls hunt at dusk.")
    Path("bats.txt").write_text("Grey bats hunt at dawn.")


def run(line):
    return CliRunner().invoke(cli, line.split())


def test_build_add_and_write():
    assert "Saved one: 8 tokens from 1 source" in run("build -c owls.txt -o one").stderr
    assert json.loads(run("build -c one -c bats.txt -o grown --json").stdout)["tokens"] == 15
    run("build -c owls.txt -c bats.txt -o both")
    assert Path("grown").read_bytes() == Path("both").read_bytes()
    assert run("write -c grown --order 2 --include owls").stdout == "Red owls hunt at dawn.\n"


@pytest.mark.parametrize(("target", "cause"), [("owls.txt", "is an input"), ("bats.txt", "is not a model")])
def test_build_overwrites_no_text(target, cause):
    result = run(f"build -c owls.txt -o {target}")
    assert result.exit_code == 2 and cause in result.stderr
    assert "hunt" in Path(target).read_text()
