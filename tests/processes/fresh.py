"""Commands and scripts in a process of their own."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="It needs signals, limits and /dev/full.")
VERSELOOM = [sys.executable, "-m", "verseloom"]
PIPES = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


def in_shell(line, folder):
    """The line may redirect streams and set limits, and calls the command `verseloom`."""
    script = f'verseloom() {{ "$0" -m verseloom "$@"; }}; {line}'
    return subprocess.run(["bash", "-c", script, sys.executable], cwd=folder, timeout=50, **PIPES)


def run_script(source, folder):
    (folder / "script.py").write_text(source, "utf-8")
    return subprocess.run([sys.executable, "script.py"], cwd=folder, timeout=50, **PIPES)


@contextmanager
def started(command, temporary):
    """In a process group of its own, as at a terminal, and with its own folder for temporary files."""
    process = subprocess.Popen(
        command,
        env=os.environ | {"TMPDIR": str(temporary)},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
        **PIPES,
    )
    with process:
        try:
            yield process
        except BaseException:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            raise
