"""Writing a result, but never over an input."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from verseloom.corpora.atomic import check_writable, replacing
from verseloom.corpora.errors import InputError
from verseloom.corpora.sources import Spec, files_of
from verseloom.storage.container import MODEL, is_model, kind_of


def write_text(path: Spec, text: str, inputs: Iterable[Spec] = ()) -> None:
    """Write UTF-8 text. `inputs` are the files, folders and other sources that it must not replace."""
    refuse_input(path, inputs)
    with replacing(path) as file:
        file.write(text.encode("utf-8", "replace"))


def check_target(path: Spec, inputs: Iterable[Spec] = (), kind: str = MODEL) -> None:
    """Raise an error unless a file of this kind may be saved here: only another of its kind is replaced."""
    check_writable(path)
    refuse_input(path, inputs)
    if (
        os.path.exists(path)
        and os.path.getsize(path)
        and not (is_model(path) and kind_of(path) in (kind, None))
    ):
        raise InputError(f"{path} is not a {kind}, so it will not be overwritten. Choose another name.")


def refuse_input(path: Spec, inputs: Iterable[Spec]) -> None:
    """Raise an error if `path` is, under any name, a file that one of these sources reads."""
    if os.path.isfile(path) and any(_reads(spec, path) for spec in inputs):
        raise InputError(f"{path} is an input, so it will not be overwritten. Choose another name.")


def _reads(spec: Spec, path: Spec) -> bool:
    # Standard input may be closed, or be no file at all.
    with suppress(OSError, ValueError, AttributeError):
        files = [sys.stdin.fileno() if file == Path("-") else file for file in files_of(spec)]
        return any(os.path.samestat(os.stat(file), os.stat(path)) for file in files)
    return False
