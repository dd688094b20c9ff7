"""On Windows the shell leaves wildcards and ~ to the program.

Click would expand them in every argument, and so turn `find "the * sea"` or `--matching "a.*"` into the
names of files. Here only what names a file is expanded.
"""

import os
from glob import glob
from typing import Any

import click

_PATH_METAVARS = ("FILE", "FILE...", "SOURCE", "DIR", "MODEL")
_PATH_ARGUMENTS = ("file", "plan", "form")


def expand_paths(command: click.Command) -> None:
    for parameter in command.params:
        if parameter.metavar in _PATH_METAVARS or parameter.name in _PATH_ARGUMENTS:
            _expand_first(parameter)


def _expand_first(parameter: click.Parameter) -> None:
    then = parameter.callback

    def callback(context: click.Context, _parameter: click.Parameter, value: Any) -> Any:
        if isinstance(value, tuple):
            value = tuple(path for pattern in value for path in _paths(parameter, pattern))
        elif isinstance(value, str):
            value, *others = _paths(parameter, value)
            if others:
                raise click.BadParameter(f"it takes one file, and {len(others) + 1} match.")
        return then(context, parameter, value) if then else value

    parameter.callback = callback


def _paths(parameter: click.Parameter, pattern: str) -> list[str]:
    """A pattern that matches nothing stays, for the error to name it."""
    if os.path.exists(pattern):
        return [pattern]
    path = os.path.expanduser(os.path.expandvars(pattern))
    return (parameter.name != "output" and sorted(glob(path, recursive=True))) or [path]
