"""Fetching one file into the cache, at the pace that its host asks for."""

import os
import ssl
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from http.client import HTTPException, IncompleteRead
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from verseloom.corpora.atomic import replacing
from verseloom.corpora.errors import InputError, printable, reason
from verseloom.corpora.limits import check_size, read_limited
from verseloom.corpora.progress import Report

TIMEOUT_SECONDS = 30.0
"""How long a server may stay silent."""
_PAUSES = (1.0, 2.0, 4.0)
"""In seconds, before each further try, unless the server names its own."""
_LONGEST_PAUSE = 60.0
_TEMPORARY_FAULTS = (408, 429, 500, 502, 503, 504)


@dataclass
class Host:
    setting: str
    """The environment variable that names a mirror."""
    address: str
    interval: float = 0
    """The seconds that it asks for between downloads. The user's own mirror is not held to it."""
    last_download: float = float("-inf")

    def download(
        self, spec: str, address: str, path: Path, is_whole: Callable[[bytes], bool], report: Report
    ) -> None:
        """Fetch `address` from this host into `path`.

        Nothing is written unless `is_whole` accepts the data.
        """
        mirror = os.environ.get(self.setting)
        url = f"{(mirror or self.address).rstrip('/')}/{address}"
        if not mirror and (early := self.last_download + self.interval - time.monotonic()) > 0:
            time.sleep(early)
        try:
            data = _fetch_with_retries(spec, url, report)
        except InputError:
            raise
        except (OSError, HTTPException, ValueError) as error:
            raise InputError(
                printable(f"Cannot download {spec} from {url}: {self._explain(error)}")
            ) from error
        finally:
            self.last_download = time.monotonic()
        if not is_whole(data):
            raise InputError(
                f"Cannot download {spec}: {url} sent something else, such as a sign-in page or a part of it."
            )
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"Cannot make {path.parent}: {reason(error)}. Set VERSELOOM_CACHE.") from error
        with replacing(path) as file:
            file.write(data)

    def _explain(self, error: Exception) -> str:
        """What went wrong and what the user can do about it, to follow a colon."""
        elsewhere = f"give a local file, or set {self.setting} to a mirror."
        cause = getattr(error, "reason", error) if isinstance(error, OSError) else error
        if isinstance(error, HTTPError):
            if error.code == 404:
                return "it answered 404. Check the name."
            if error.code < 400:
                return f"its redirects lead nowhere. Try again later, {elsewhere}"
            asked = _asked_pause(error)
            when = f"in {asked:.0f} seconds" if asked else "later"
            return f"it answered {error.code}. Try again {when}, {elsewhere}"
        if isinstance(cause, ssl.SSLCertVerificationError):
            return (
                f"its certificate is not trusted ({cause.verify_message}). "
                f"Set SSL_CERT_FILE to the certificates of your system or proxy, {elsewhere}"
            )
        if isinstance(error, ValueError):
            return f"{error}. {self.setting} must be a web address."
        if _broke_off(error):
            return f"the connection broke off. Try again, {elsewhere}"
        return f"{cause}. Are you offline? Connect and try again, {elsewhere}"


def _fetch_with_retries(spec: str, url: str, report: Report) -> bytes:
    for pause in _PAUSES:
        try:
            return _fetch(spec, url, report)
        except HTTPError as error:
            asked = _asked_pause(error)
            if error.code not in _TEMPORARY_FAULTS or (asked or 0) > _LONGEST_PAUSE:
                raise
            pause = pause if asked is None else asked
        except (OSError, HTTPException) as error:
            if not _broke_off(error):
                raise
        report(f"Downloading {spec}: trying again in {pause:.0f} s")
        time.sleep(pause)
    return _fetch(spec, url, report)


def _fetch(spec: str, url: str, report: Report) -> bytes:
    def arrived(size: int) -> None:
        check_size(spec, size)
        report(f"Downloading {spec}: {size / 1e6:.1f} MB")

    arrived(0)
    with urlopen(Request(url, headers={"User-Agent": "verseloom"}), timeout=TIMEOUT_SECONDS) as response:
        promised = int(response.headers.get("Content-Length", 0))
        check_size(spec, promised)
        data = read_limited(response, arrived)
    if promised > len(data):
        raise ConnectionResetError
    return data


def _broke_off(error: Exception) -> bool:
    return isinstance(error, ConnectionResetError | IncompleteRead)


def _asked_pause(error: HTTPError) -> float | None:
    """The seconds that the server asks us to wait, or None. Retry-After holds a number or a date."""
    asked = error.headers.get("Retry-After", "").strip()
    with suppress(ValueError):
        return (
            float(asked)
            if asked.isdigit()
            else max(parsedate_to_datetime(asked).timestamp() - time.time(), 0)
        )
    return None
