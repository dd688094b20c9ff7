"""The `verseloom` command. Each command imports what is heavy only when it runs."""

import atexit
import gc
import logging
import os
import sys
from collections.abc import Iterator
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import click

from verseloom.cli.endings import failing_in_one_line, stopping_quietly
from verseloom.cli.streams import guard_streams
from verseloom.cli.wildcards import expand_paths


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        with failing_in_one_line():
            return super().invoke(ctx)


def _commands() -> Iterator[click.Command]:
    """Those of every module in this package."""
    for module in iter_modules(__path__):
        members = vars(import_module(f"{__name__}.{module.name}")).values()
        yield from (each for each in members if isinstance(each, click.Command))


@click.group(cls=_Commands, commands=list(_commands()))
@click.version_option(package_name="verseloom")
def cli() -> None:
    """Write new text from any corpus under a poet's rules."""


def main() -> None:
    # The matrices are small, so more threads only take time to start; and little garbage is cyclic.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)  # Sweeping up at exit would take a sixth of a short run.
    guard_streams()
    logging.basicConfig(format="%(message)s")
    if sys.platform == "win32":
        for command in cli.commands.values():
            expand_paths(command)
    # Printing --help or --version can fail too, before any command is invoked.
    with stopping_quietly(), failing_in_one_line():
        cli(prog_name="verseloom", windows_expand_args=False)
