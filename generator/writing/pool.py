"""The processes behind `jobs`. They end as soon as this one does, however it ends."""

import multiprocessing
import os
import pickle
import shutil
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager, closing, contextmanager
from multiprocessing.connection import Connection, wait
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from verseloom.corpora.errors import InputError, reason
from verseloom.corpora.turns import takes_turns

Result = TypeVar("Result")
_MOST_ON_WINDOWS = 61
_SECONDS_TO_SEND = 1.0
_sending = threading.Lock()
"""In a worker, held from the end of one task to the start of the next."""


class Pool(Executor):
    def __init__(self, processes: ProcessPoolExecutor, folder: str) -> None:
        self._processes = processes
        self.folder = folder
        """For files that the workers need. It goes when they do."""

    @takes_turns  # So that no other thread is halfway through a table when this one forks.
    def submit(self, task: Callable[..., Result], /, *arguments: Any, **keywords: Any) -> Future[Result]:
        """The arguments are sent as they are now, whatever becomes of them."""
        try:
            call = pickle.dumps((task, arguments, keywords))
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise cannot_send(error) from None
        try:
            with _interrupts_held():
                return self._processes.submit(_run, call)
        except BrokenProcessPool:
            raise
        except (OSError, RuntimeError) as error:
            cause = reason(error) if isinstance(error, OSError) else error
            raise InputError(f"The system would not start a job: {cause}. Try fewer jobs.") from error


@contextmanager
def process_pool(jobs: int, uses_torch: bool) -> Iterator[Pool]:
    """Up to `jobs` workers. On leaving, whatever they have in hand is dropped."""
    _check_this_process()
    # Torch's threads and a GPU's state do not survive a fork.
    method = multiprocessing.get_start_method(allow_none=True) or multiprocessing.get_all_start_methods()[0]
    context = multiprocessing.get_context("fork" if method == "fork" and not uses_torch else "spawn")
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_ON_WINDOWS)
    to_workers, to_parent = context.Pipe()
    # Python would first wait for the tasks of a stream that was left unfinished, so `atexit` comes too late.
    threading._register_atexit(_stop, to_workers, os.getpid())  # type: ignore[attr-defined]
    with (
        closing(to_workers),
        closing(to_parent),
        TemporaryDirectory() as folder,
        ProcessPoolExecutor(jobs, context, _begin, (to_parent, folder)) as processes,
    ):
        try:
            yield Pool(processes, folder)
        except BrokenProcessPool:
            if to_workers.poll() or context.get_start_method() == "fork":
                raise InputError(
                    "A job was ended from outside, perhaps for want of memory. Try fewer jobs."
                ) from None
            raise InputError(
                "The jobs could not start. Each one imports your script, which must therefore be a file "
                'and keep its work under `if __name__ == "__main__":`.'
            ) from None
        finally:
            _stop(to_workers, os.getpid())


def _stop(to_workers: Connection, owner: int) -> None:
    if owner == os.getpid() and not to_workers.closed:
        to_workers.send_bytes(b"stop")


def cannot_send(error: Exception) -> InputError:
    return InputError(
        f"A rule, term or guide cannot be sent to another process: {error}. "
        "Define it at a module's top level."
    )


def one_thread() -> AbstractContextManager[object]:
    """For the whole of a task.

    The jobs already fill the cores, and after a fork OpenMP would wait for ever for its parent's threads.
    """
    limits: AbstractContextManager[object] = threadpool_limits(1)
    return limits


def _check_this_process() -> None:
    process = multiprocessing.current_process()
    if getattr(process, "_inheriting", False):
        # A new worker is importing a script with no main guard. The parent will say so, once for all.
        sys.exit(1)
    if process.daemon:
        raise InputError("A daemon process, such as a worker of multiprocessing.Pool, cannot start jobs.")


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker that is started now is deaf to Ctrl+C from its first moment."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _begin(to_parent: Connection, folder: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    to_parent.send_bytes(b"begun")
    threading.Thread(target=_end_with_parent, args=[to_parent, folder], daemon=True).start()
    _sending.acquire()


def _end_with_parent(to_parent: Connection, folder: str) -> None:
    parent = multiprocessing.parent_process()
    assert parent
    wait([to_parent, parent.sentinel])
    if parent.is_alive():
        # It would wait for ever for the rest of a result that was half sent.
        _sending.acquire(timeout=_SECONDS_TO_SEND)
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(0)


def _run(call: bytes) -> Any:
    _sending.release()
    try:
        try:
            task, arguments, keywords = pickle.loads(call)
        except (AttributeError, ImportError) as error:  # It was defined in a notebook, or under the guard.
            raise cannot_send(error) from None
        return task(*arguments, **keywords)
    finally:
        _sending.acquire()
