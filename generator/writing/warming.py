"""Has a corpus make the tables that ordinary requests need, so that they can be saved with it."""

import gc
import mmap
from contextlib import suppress
from functools import partial
from tempfile import TemporaryFile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verseloom.constraints.forms.library import form_names, load_form
from verseloom.corpora.errors import InputError, VerseloomError, reason
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.sounds import Rhyming
from verseloom.language.model import AUTO_ORDERS
from verseloom.language.ranges import RunFinder
from verseloom.language.smoothing import KneserNey
from verseloom.request import Request
from verseloom.writing.material import Material
from verseloom.writing.preparation import writer_for

_WORTH_SAVING = 20_000
"""In tokens. A smaller corpus makes its tables in no time."""
_MOST_IN_MEMORY = 20_000_000
"""In bytes, for one table."""


def warm(index: IndexedCorpus, folder: str) -> None:
    """Make the tables that ordinary requests need.

    Large ones wait in nameless files in `folder`, as all of them together might not fit in memory.
    """
    if len(index.corpus.tokens) < _WORTH_SAVING:
        return
    suffixes, tables = (index.tokens.suffixes.positions, index.words.suffixes.positions), index.tables
    usual, tables.put_away = tables.put_away, partial(_on_disk, folder)
    try:
        for step in _estimate, _write_prose, _write_verse:
            # Each has an index of its own, so that all else that it works out is freed.
            step(IndexedCorpus(index.corpus, *suffixes, tables))
            gc.collect()
    except OSError as error:
        raise InputError(f"Cannot write in {folder}: {reason(error)}. Nothing was changed.") from error
    finally:
        tables.put_away = usual


def _on_disk(folder: str, table: NDArray[Any]) -> NDArray[Any]:
    if table.nbytes < _MOST_IN_MEMORY:
        return table
    with TemporaryFile(dir=folder) as file:
        file.write(np.ascontiguousarray(table).data)
        file.flush()
        mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    return np.frombuffer(mapped, table.dtype).reshape(table.shape)


def _write_prose(index: IndexedCorpus) -> None:
    first = index.corpus.vocabulary[index.corpus.tokens[index.words.positions[0]]]
    _write(Material(index), "sentence")
    _write(Material(index), "sentence", include=first.word)


def _write_verse(index: IndexedCorpus) -> None:
    material = Material(index)
    _write(material, "free-verse", lines=2)
    if _write(material, "couplet"):
        index.derive(Rhyming)
        for name in form_names():
            # Checking a request works out which words can open its rhymes. A refrain word needs a search.
            if not load_form(name).has_refrain_word:
                with suppress(VerseloomError):
                    writer_for(material, name, (), Request(guide="none"))


def _estimate(index: IndexedCorpus) -> None:
    """What the default language model needs: for `next` after any text, and for `score`."""
    smoothing = KneserNey(index, len(index.corpus.vocabulary), 1)
    smoothing.unigrams(longest=False)
    for length in range(2, AUTO_ORDERS["word"] + 1):
        smoothing.discounts(length, continued=False)
        smoothing.discounts(length - 1, continued=True)
    index.derive(RunFinder)


def _write(material: Material, form: str, **options: Any) -> bool:
    """Write one text for the sake of its tables. False if the corpus allows none, as in Chinese."""
    with suppress(VerseloomError):
        return bool(next(writer_for(material, form, (), Request(seed=0, **options)).texts(1)))
    return False
