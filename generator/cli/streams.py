"""Standard streams that may be closed or full. A result that is lost is an error; a lost message is not."""

import errno
import io
import os
import sys
from typing import Any, TextIO

from verseloom.corpora.errors import InputError, reason


def guard_streams() -> None:
    if sys.stdin is None:
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_Closed()))
    sys.stdout, sys.stderr = _guarded(sys.stdout, 1, _Results), _guarded(sys.stderr, 2, _Messages)
    # Poems hold curly quotes and other scripts, which a pipe's default encoding may lack.
    sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[attr-defined]


def _guarded(stream: TextIO | None, number: int, guard: type["_Messages"]) -> TextIO:
    if stream and stream.isatty():
        return stream
    file = io.FileIO(number, "w", closefd=False) if stream else _Closed()
    encoding = stream.encoding if stream else "utf-8"
    return io.TextIOWrapper(io.BufferedWriter(guard(file)), encoding, "backslashreplace", line_buffering=True)


class _Closed(io.RawIOBase):
    def __init__(self) -> None:
        # Or the next file to be opened would take the stream's number, and get what a library prints.
        os.set_inheritable(os.open(os.devnull, os.O_RDWR), True)

    def readable(self) -> bool:
        return True

    def readinto(self, _data: Any) -> int:
        raise OSError(errno.EBADF, "it is closed")

    write = readinto


class _Messages(io.RawIOBase):
    """Drops all that is written after a failure, so that Python does not meet it again on its way out."""

    def __init__(self, file: io.RawIOBase) -> None:
        self._file, self._has_failed = file, False

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._file.fileno()

    def write(self, data: Any) -> int | None:
        try:
            if not self._has_failed:
                return self._file.write(data)
        except OSError as error:
            self._has_failed = True
            self._fail(error)
        return len(data)

    def _fail(self, error: OSError) -> None:
        pass


class _Results(_Messages):
    def _fail(self, error: OSError) -> None:
        if isinstance(error, BrokenPipeError):
            raise error  # A reader such as `head` has had enough, which click takes quietly.
        raise InputError(f"Cannot write to standard output: {reason(error)}.") from error
