"""The command line as Windows passes it: with nothing expanded."""

import json

import pytest
from fresh import run_script

ON_WINDOWS = """
import os, sys, types
import click.core, verseloom.cli
click.core.os = types.SimpleNamespace(**vars(os) | {{"name": "nt"}})
verseloom.cli.sys = types.SimpleNamespace(platform="win32")
sys.argv[1:] = {arguments!r}
verseloom.cli.main()
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "a.txt").write_text("Red owls hunt at dusk.", "utf-8")
    (tmp_path / "b.txt").write_text("Grey bats hunt at dawn.", "utf-8")
    return lambda *arguments: run_script(ON_WINDOWS.format(arguments=arguments), tmp_path)


def test_a_star_is_expanded_in_a_file_name_and_nowhere_else(run):
    done = run("write", "-c", "*.txt", "--matching", "[a-z]*t", "--start", "Red", "--order", "2", "--json")
    assert json.loads(done.stdout)["text"] == "Red owls hunt at dawn."


def test_a_star_that_matches_too_many_files_is_refused(run):
    assert "it takes one file, and 2 match" in run("check", "haiku", "*.txt").stderr
