"""Desks in other processes. They end as soon as this process does, however it ends."""

import os
import pickle
import signal
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager
from functools import cache
from multiprocessing import get_context, parent_process
from multiprocessing.connection import Connection, wait
from tempfile import TemporaryDirectory
from threading import Thread

from threadpoolctl import threadpool_limits

from verseloom.book.desk import Desk, Order
from verseloom.book.entry import CorpusChoice, Entry
from verseloom.book.text import Text
from verseloom.constraints import Avoid
from verseloom.corpora.errors import InputError
from verseloom.model import Model
from verseloom.request import Request

Promise = Callable[[], list[Text]]
Submit = Callable[[Order, Avoid], Promise]
_desk: Desk
"""A worker's own."""


@contextmanager
def workers(jobs: int, entries: Sequence[Entry], models: Mapping[CorpusChoice, Model]) -> Iterator[Submit]:
    # Torch's threads and a GPU's state do not survive a fork.
    uses_torch = any(
        Request(guide=entry.options.get("guide")).has_pretrained_guide or "rerank" in entry.options
        for entry in entries
    )
    context = get_context("spawn" if uses_torch else None)
    alarm, trigger = context.Pipe(duplex=False)
    with closing(alarm), closing(trigger), TemporaryDirectory() as folder:
        paths = {choice: os.path.join(folder, str(number)) for number, choice in enumerate(models)}
        for choice, model in models.items():
            model.save_copy(paths[choice])
        with ProcessPoolExecutor(jobs, context, _begin, (entries, paths, alarm)) as pool:
            try:
                # It is pickled now, since it will have grown by the time the pool would get to it.
                yield lambda order, earlier: pool.submit(_write, order, pickle.dumps(earlier)).result
            except BrokenProcessPool:
                raise InputError(
                    "A job was ended from outside, perhaps for want of memory; or a script that uses jobs "
                    'lacks `if __name__ == "__main__":`. What was written is kept. Try fewer jobs.'
                ) from None
            finally:
                trigger.send_bytes(b"")


def _begin(entries: Sequence[Entry], paths: Mapping[CorpusChoice, str], alarm: Connection) -> None:
    global _desk
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=_end_with_parent, args=[alarm], daemon=True).start()
    # The jobs already fill the cores, and threads that wait for one make a guide many times slower.
    threadpool_limits(1)
    _desk = Desk(entries, cache(lambda choice: Model.load(paths[choice])))


def _end_with_parent(alarm: Connection) -> None:
    parent = parent_process()
    assert parent
    wait([alarm, parent.sentinel])
    os._exit(0)


def _write(order: Order, earlier: bytes) -> list[Text]:
    return _desk.write(order, pickle.loads(earlier))
