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
        # A bare `pip` may belong to another Python, in which the name could be anyone's package.
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        return cls(f'To {purpose}, install an extra: {python} -m pip install "verseloom[{extra}]"')


def printable(text: str) -> str:
    """A name or a message from a file, without what a terminal would obey or could not encode."""
    return _UNPRINTABLE.sub("\ufffd", text)


def reason(error: OSError) -> str:
    """What the system said, to follow a colon."""
    return (error.strerror or str(error)).lower()
