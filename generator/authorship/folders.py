"""Reading a folder of known works: a folder for each author, or files named Author_Title.txt."""

import logging
from pathlib import Path

from verseloom.corpora.errors import InputError, printable
from verseloom.corpora.sources import Source, Spec, files_of, read_sources

_LAYOUT = "It should hold a folder for each author, or files with names like Author_Title.txt."
_NAMES_IN_WARNING = 5


def read_authors(folder: Spec, encoding: str | None) -> dict[str, list[Source]]:
    try:
        inner = sorted(path for path in Path(folder).iterdir() if path.is_dir())
    except NotADirectoryError as error:
        raise InputError(f"{folder} is neither a folder nor a file that `verseloom learn` saved.") from error
    except OSError as error:
        raise InputError(f"Cannot read the folder {folder}. {_LAYOUT}") from error
    inner = [path for path in inner if not path.name.startswith((".", "__MACOSX"))]
    loose = [path for path in files_of(folder) if path.parent == Path(folder)]
    # Beside the authors' folders, a file such as "unknown_letter.txt" names no author.
    named = [path for path in loose if len(inner) < 2 and "_" in path.stem[1:] and path.name[0] != "_"]
    if not (inner or named):
        raise InputError(f"The folder {folder} names no author. {_LAYOUT}")
    if others := [printable(path.name) for path in loose if path not in named]:
        listed = ", ".join(others[:_NAMES_IN_WARNING]) + " and more" * (len(others) > _NAMES_IN_WARNING)
        logging.getLogger("verseloom").warning("Passed over in %s, as no author's: %s", folder, listed)

    authors = dict(read_author(path, encoding) for path in inner)
    for path in named:
        authors.setdefault(printable(path.stem.partition("_")[0]), []).extend(read_sources(path, encoding))
    return authors


def read_author(folder: Spec, encoding: str | None) -> tuple[str, list[Source]]:
    """The name of one author's folder, and the works in it."""
    path = Path(folder)
    name = printable(path.absolute().name)
    if not path.is_dir():
        raise InputError(f"{folder} is not a folder. Put the works in a folder that has the author's name.")
    if not any(path.glob("[!.]*")):
        raise InputError(f"The folder {path} is empty. Add a work by {name}, or remove the folder.")
    return name, read_sources(path, encoding)
