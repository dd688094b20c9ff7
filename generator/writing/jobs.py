"""Writes chunks of a batch on any `concurrent.futures` executor. The model travels by its path."""

import os
import pickle
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import lru_cache
from itertools import count
from tempfile import TemporaryDirectory
from typing import NamedTuple

from verseloom.corpora.turns import takes_turns, wait_until
from verseloom.draft import Draft, Piece, Pieces, Place
from verseloom.request import FormName, Request, Rule
from verseloom.writing.material import Material
from verseloom.writing.pool import cannot_send, one_thread, process_pool
from verseloom.writing.preparation import writer_for

_Packed = tuple[list[Piece], tuple[bytes, ...]]
"""A draft's pieces and lines. Its linked list would be too deep to pickle."""
_Pending = deque[Future[list[_Packed]]]


class Errand(NamedTuple):
    """All that a worker needs."""

    path: str
    form: FormName
    rules: tuple[Rule, ...]
    request: Request


@contextmanager
def chunks_elsewhere(
    model: Material, form: FormName, rules: tuple[Rule, ...], request: Request, seed: int, needed: int | None
) -> Iterator[Iterator[Iterator[Draft]]]:
    """Chunks 1, 2 and so on, of which `needed` are expected, from the request's jobs or its executor."""
    pending: _Pending = deque()
    jobs = request.jobs if request.jobs > 1 else os.cpu_count() or 1
    with ExitStack() as stack:
        stack.callback(_cancel, pending)
        if request.executor:
            executor = request.executor
            folder = stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        else:
            pool = stack.enter_context(process_pool(min(jobs, needed or jobs), request.has_pretrained_guide))
            executor, folder = pool, pool.folder
        if not (path := model.path):
            model.save_copy(path := os.path.join(folder, "model"))
        sent = replace(request, seed=seed, executor=None, scorer=None, progress=None)
        errand = Errand(path, form, rules, sent)

        def submit(number: int) -> Future[list[_Packed]]:
            return executor.submit(_write_chunk, errand, number)

        pending.extend(map(submit, range(1, min(2 * jobs, needed or 2 * jobs) + 1)))
        yield _in_order(pending, submit, needed)


def _in_order(
    pending: _Pending, submit: Callable[[int], Future[list[_Packed]]], needed: int | None
) -> Iterator[Iterator[Draft]]:
    """Each chunk that is taken is replaced by an order for another."""
    for number in count(len(pending) + 1):
        if needed is None or number <= needed or not pending:
            pending.append(submit(number))
        yield map(_unpack, _result(pending.popleft()))


def _cancel(pending: _Pending) -> None:
    for future in pending:
        future.cancel()


def _result(future: Future[list[_Packed]]) -> list[_Packed]:
    wait_until(future.done)
    try:
        return future.result()
    except (pickle.PicklingError, AttributeError) as error:
        if "pickle" not in str(error).lower() and "local object" not in str(error):
            raise
        raise cannot_send(error) from None


@takes_turns
def _write_chunk(errand: Errand, number: int) -> list[_Packed]:
    with one_thread():
        material = _load(errand.path, os.stat(errand.path).st_mtime_ns)
        writer = writer_for(material, errand.form, errand.rules, errand.request)
        return [(draft.unlink(), draft.place.lines) for draft in writer.chunk(number)]


def _unpack(packed: _Packed) -> Draft:
    pieces: Pieces = None
    for piece in packed[0]:
        pieces = piece, pieces
    return Draft((), pieces, place=Place(lines=packed[1]))


@lru_cache(2)
def _load(path: str, _version: int) -> Material:
    return Material.load(path)
