"""Bytes to text."""

from verseloom.corpora.errors import InputError
from verseloom.corpora.words import with_line_feeds


class UnknownEncoding(InputError):
    """The user named an encoding that does not exist.

    It stops the reading of a folder, as no file is to blame.
    """


def decode(name: str, data: bytes, named: str | None) -> tuple[str, str]:
    """The text, and its encoding. chardet obeys a byte order mark or a declared charset before it guesses."""
    import chardet  # The bundled sample and a saved model never need it.

    encoding = named or chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise InputError(f"{name} is a binary file, not text. Save it as plain text.")
    try:
        text = data.decode(encoding)
    except LookupError as error:
        raise UnknownEncoding(f"There is no text encoding called {encoding!r}.") from error
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"{name} is not {encoding} text at line {line}. Name its encoding, or save it as UTF-8."
        ) from error
    # ftfy would respell correct Unicode too: it takes the end of “AMANHÃ” for a garbled letter.
    if not (named or text.isascii() or encoding.lower().startswith("utf")):
        import ftfy

        text = ftfy.fix_encoding(text)
    if len(text) == len(data) and text.isascii():
        encoding = "ascii"
    return with_line_feeds(text.removeprefix("\ufeff")), encoding.lower()
