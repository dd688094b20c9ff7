"""Runs the examples in a page of the manual. As a script, it writes their real output into the pages."""

import doctest
import io
import os
import re
import subprocess
import sys
from contextlib import chdir, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
_BLOCK = re.compile(r"^```(console|python|pycon)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
_COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.MULTILINE)


def with_real_output(page):
    """The page as it reads once each example is followed by what it prints. It runs in an empty folder."""
    names = {}
    with TemporaryDirectory() as folder, chdir(folder):
        return _BLOCK.sub(
            lambda block: (
                f"```{block[1]}\n{_shell(block[2]) if block[1] == 'console' else _python(block[2], names)}```"
            ),
            page.read_text("utf-8"),
        )


def _shell(block):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    shown = ""
    for command in _COMMAND.findall(block):
        result = subprocess.run(command, shell=True, env=environment, capture_output=True, encoding="utf-8")
        if result.returncode > 1 and "2>&1" not in command:
            raise AssertionError(f"{command} failed: {result.stderr}")
        shown += f"$ {command}\n{result.stdout}"
    return shown


def _python(block, names):
    shown = ""
    for part in doctest.DocTestParser().parse(block):
        if isinstance(part, str):
            shown += part
            continue
        printed = io.StringIO()
        try:
            with redirect_stdout(printed):
                exec(compile(part.source, "<example>", "single"), names)
        except Exception as error:
            if part.exc_msg is None:
                raise
            name = f"{type(error).__module__}.{type(error).__name__}".removeprefix("builtins.")
            printed.write(f"Traceback (most recent call last):\n{name}: {error}\n")
        output = re.sub(r"^$(?=\n)", "<BLANKLINE>", printed.getvalue(), flags=re.MULTILINE)
        shown += (
            ">>> "
            + part.source.rstrip("\n").replace("\n", "\n... ").replace("\n... \n", "\n...\n")
            + "\n"
            + output
        )
    return shown


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or PAGES):
        path.write_text(with_real_output(path.resolve()), "utf-8")
