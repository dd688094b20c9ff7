"""Writing a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from verseloom.corpora.errors import InputError, reason
from verseloom.corpora.source import Spec


def check_writable(path: Spec) -> None:
    """Refuse a path that cannot be written, so that the user learns of it before any long work."""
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
    temporary = target.with_name(f".verseloom-{secrets.token_hex(6)}.tmp")
    try:
        with temporary.open("xb") as file:
            if target.exists():
                shutil.copymode(target, temporary)
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {reason(error)}. Nothing was changed.") from error
    finally:
        with suppress(OSError):
            temporary.unlink()
