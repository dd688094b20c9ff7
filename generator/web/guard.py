"""Keeps other sites out: any page in the user's browser can send requests to a loopback port."""

import re

from flask import Flask, Response, abort, request

MOST_UPLOAD_BYTES = 20_000_000
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def guard(app: Flask) -> None:
    app.config["MAX_CONTENT_LENGTH"] = MOST_UPLOAD_BYTES
    app.before_request(_refuse_strangers)
    app.after_request(_add_headers)


def _refuse_strangers() -> None:
    # A foreign name that resolves to this machine would make another site's page our own origin.
    host = request.headers.get("Host", "")
    if not _OWN_HOST.fullmatch(host):
        abort(403, "The workbench answers only to 127.0.0.1 and localhost.")
    if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
        abort(403, "The workbench answers only its own page.")


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
