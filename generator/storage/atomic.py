"""Writing a file whole or not at all, and never over an input."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from verseloom.corpora.errors import InputError, reason
from verseloom.corpora.sources import Spec, files_of


def write_text(path: Spec, text: str, inputs: Iterable[Spec] = ()) -> None:
    """Write UTF-8 text. `inputs` are the files, folders and other sources that it must not replace."""
    refuse_input(path, inputs)
    with replacing(path) as file:
        file.write(text.encode("utf-8", "replace"))


def refuse_input(path: Spec, inputs: Iterable[Spec]) -> None:
    """Raise an error if `path` is, under any name, a file that one of these sources reads."""
    if not os.path.isfile(path):
        return
    for spec in inputs:
        # Standard input may be closed, or be no file at all.
        with suppress(OSError, ValueError, AttributeError):
            files = [sys.stdin.fileno()] if spec == "-" else files_of(spec)
            if any(os.path.samestat(os.stat(file), os.stat(path)) for file in files):
                break
    else:
        return
    raise InputError(f"{path} is an input, so it will not be overwritten. Choose another name.")


def check_writable(path: Spec) -> None:
    """Raise now what would otherwise come only after the work is done."""
    target = os.path.realpath(path)
    if os.path.exists(path) and not os.path.isfile(path):
        raise InputError(f"Cannot write {path}: it is a folder or a device. Name a file.")
    if not os.path.isdir(os.path.dirname(target)):
        raise InputError(f"Cannot write {path}: its folder does not exist.")
    # Renaming would succeed over a file that its owner has made read-only.
    if os.path.exists(target) and not os.access(target, os.W_OK):
        raise InputError(f"Cannot write {path}: it is read-only.")


@contextmanager
def replacing(path: Spec) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` only once all of it is on the disk."""
    check_writable(path)
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".verseloom-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {reason(error)}. Nothing was changed.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
