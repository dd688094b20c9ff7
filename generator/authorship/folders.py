"""Reading a folder that holds a folder for each author."""

from os import PathLike, fspath
from pathlib import Path

from verseloom.corpora.errors import InputError
from verseloom.corpora.sources import Source, read_sources

_LAYOUT = "It should hold a folder for each author, with a file for each work."


def read_authors(folder: str | PathLike[str], encoding: str | None) -> dict[str, list[Source]]:
    name = fspath(folder)
    try:
        inner = sorted(path for path in Path(name).iterdir() if path.is_dir())
    except OSError as error:
        raise InputError(f"Cannot read the folder {name}. {_LAYOUT}") from error
    inner = [path for path in inner if not path.name.startswith((".", "__MACOSX"))]
    if len(inner) < 2:
        raise InputError(f"Attribution needs at least two authors, and {name} has {len(inner)}. {_LAYOUT}")
    for path in inner:
        if not any(path.glob("[!.]*")):
            raise InputError(f"The folder {path} is empty. Add a work by {path.name}, or remove the folder.")
    return {path.name: read_sources([path], encoding) for path in inner}
