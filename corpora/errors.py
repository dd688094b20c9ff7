"""The errors that every layer shares."""

import re
import sys

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class VerseloomError(Exception):
    """Base of every error that Verseloom raises on purpose."""


class InputError(VerseloomError, ValueError):
    """A source, an option or a form that cannot be used. The message names the cause."""


class NeedsExtra(InputError):
    """A feature's library is not installed."""

    @classmethod
    def to(cls, purpose: str, extra: str) -> "NeedsExtra":
        """The error that says how to install the extra for a `purpose` such as "write a PDF"."""
        # A bare `pip` may belong to another Python, in which the name could be anyone's package.
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        return cls(f'To {purpose}, install an extra: {python} -m pip install "verseloom[{extra}]"')


def printable(text: str) -> str:
    """The text with U+FFFD in place of each character that a terminal would obey or could not encode."""
    return _UNPRINTABLE.sub("\ufffd", text)


def reason(error: OSError) -> str:
    """The system's message for an error, in small letters, to follow a colon.

    >>> reason(OSError(2, "No such file"))
    'no such file'
    """
    return (error.strerror or str(error)).lower()
