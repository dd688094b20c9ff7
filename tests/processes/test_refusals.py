"""What the system refuses a command is told in one line."""

import errno

import click
import pytest
from click.testing import CliRunner
from fresh import in_shell, linux_only

from verseloom.cli import cli

pytestmark = linux_only
FULL = "Error: Cannot write to standard output: no space left on device.\n"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("verseloom write --seed 1 >/dev/full", FULL),
        ("verseloom --help >/dev/full", FULL),
        ("verseloom forms >&-", "Error: Cannot write to standard output: it is closed.\n"),
        ("verseloom scan - <&-", "Error: Cannot read stdin: it is closed.\n"),
        (
            "ulimit -f 1; verseloom write --seed 1 -n 99 -o a.txt",
            "Error: Cannot write a.txt: file too large. Nothing was changed.\n",
        ),
    ],
)
def test_a_full_or_closed_stream_gives_one_line(tmp_path, line, message):
    done = in_shell(line, tmp_path)
    assert (done.stderr, done.returncode, list(tmp_path.iterdir())) == (message, 2, [])


@pytest.mark.parametrize("redirection", ["<&- >&- 2>&-", "2>/dev/full"])
def test_a_stream_that_no_result_needs_may_be_full_or_closed(tmp_path, redirection):
    done = in_shell(f"echo 'A b c d. E b c f.' >in; verseloom write -c in -o a.txt {redirection}", tmp_path)
    assert done.returncode == 0 and (tmp_path / "a.txt").read_text("utf-8").strip()


def test_want_of_memory_gives_one_line(tmp_path):
    done = in_shell("ulimit -v 500000; verseloom write -c - </dev/zero", tmp_path)
    assert done.stderr.startswith("Error: There is not enough memory.") and done.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (ImportError("libm.so: failed to map segment from shared object"), "not enough memory"),
        (OSError(errno.ENOSPC, "No space left on device", "copy"), "no space left on device (copy)"),
    ],
)
def test_any_command_tells_of_a_refusal_in_one_line(monkeypatch, error, message):
    def fail():
        raise error

    monkeypatch.setitem(cli.commands, "fail", click.Command("fail", callback=fail))
    result = CliRunner().invoke(cli, ["fail"], catch_exceptions=False)
    assert result.exit_code == 2 and message in result.stderr and result.stderr.count("\n") == 1
