"""How a command ends when it is stopped, or when the system refuses it something: in one line at most."""

import errno
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

import click

from verseloom.corpora.errors import InputError, printable, reason
from verseloom.errors import SearchError

_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_NO_MEMORY = ("failed to map segment", "cannot map zero-fill", "allocate memory", "can't start new thread")
"""What the loader of a library, torch and Python's threads say in place of a MemoryError."""


@contextmanager
def stopping_quietly() -> Iterator[None]:
    """A signal unwinds the command, so that its jobs end and its temporary files go. A second one kills."""
    heeded = [each for each in _SIGNALS if signal.getsignal(each) != signal.SIG_IGN]

    def stop(number: int, _frame: FrameType | None) -> None:
        for each in heeded:
            signal.signal(each, signal.SIG_DFL)
        raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)

    for each in heeded:
        signal.signal(each, stop)
    try:
        yield
    finally:
        for each in heeded:
            signal.signal(each, signal.SIG_DFL)


@contextmanager
def failing_in_one_line() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except SearchError as error:
        click.echo(error, err=True)
        sys.exit(1)
    except Exception as error:
        if not (message := _message(error)):
            raise
        click.echo(f"Error: {message}", err=True)
        sys.exit(2)


def _message(error: BaseException) -> str | None:
    """None for what click deals with, and for a fault of the program's own, which needs its traceback."""
    if isinstance(error, InputError):
        return str(error)
    if _is_want_of_memory(error):
        return "There is not enough memory. Close other programs, or use a smaller corpus or fewer jobs."
    if isinstance(error, OSError) and not isinstance(error, BrokenPipeError):
        place = f" ({printable(str(error.filename))})" if error.filename else ""
        return f"The system refused: {reason(error)}{place}."
    return None


def _is_want_of_memory(error: BaseException | None) -> bool:
    return error is not None and (
        isinstance(error, MemoryError)
        or getattr(error, "errno", None) == errno.ENOMEM
        or any(words in str(error) for words in _NO_MEMORY)
        or _is_want_of_memory(error.__cause__ or error.__context__)
    )
