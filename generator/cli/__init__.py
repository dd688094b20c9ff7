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

from verseloom.corpora.errors import InputError
from verseloom.errors import SearchError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(2)
        except SearchError as error:
            click.echo(error, err=True)
            ctx.exit(1)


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
    logging.basicConfig(format="%(message)s")
    # Poems hold curly quotes and other scripts, which a pipe's default encoding may lack.
    sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    cli(prog_name="verseloom")
