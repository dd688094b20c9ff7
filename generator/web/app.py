"""The workbench as a web application, and a server for it on loopback."""

import logging
import socket
from collections.abc import Callable, Mapping
from importlib import resources
from pathlib import PurePath

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException
from werkzeug.serving import BaseWSGIServer, make_server

from verseloom.corpora.errors import InputError, reason
from verseloom.corpora.readers.rows import NoColumn
from verseloom.errors import SearchError
from verseloom.web.api import Api
from verseloom.web.guard import MOST_UPLOAD_BYTES, guard
from verseloom.web.records import Record, parse
from verseloom.web.searches import Cancelled

LOOPBACK = "127.0.0.1"
# Not the system's table of types, which on Windows may call a script plain text.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_COMPLAINTS = {
    413: f"That is too large: the page takes at most {MOST_UPLOAD_BYTES // 10**6} MB at a time.",
    500: "Verseloom failed unexpectedly. The terminal that runs it has the details.",
}


def create_app(api: Api) -> Flask:
    app = Flask(__name__, static_folder=None)
    guard(app)
    _serve_page(app)
    _serve_api(app, api)
    _explain_failures(app, api)
    return app


def listen(app: Flask, port: int) -> BaseWSGIServer:
    """A server for the app on a loopback port. Port 0 takes any that is free."""
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    try:
        # Bound here, because Werkzeug ends the process if the port is taken.
        with socket.create_server((LOOPBACK, port)) as bound:
            return make_server(LOOPBACK, port, app, threaded=True, fd=bound.fileno())
    except OSError as error:
        cause = reason(error).partition(" (")[0]
        raise InputError(f"Cannot listen on port {port}: {cause}. Choose another with --port.") from error


def _serve_page(app: Flask) -> None:
    # Read once, so that no request ever leads to the disk.
    files = {
        file.name: (file.read_bytes(), kind)
        for file in resources.files("verseloom.web").joinpath("static").iterdir()
        if (kind := _TYPES.get(PurePath(file.name).suffix))
    }

    @app.get("/")
    @app.get("/static/<name>")
    def page(name: str = "index.html") -> Response:
        content, kind = files.get(name) or abort(404)
        return Response(content, mimetype=kind)


def _serve_api(app: Flask, api: Api) -> None:
    uploads: dict[str, Callable[[Mapping[str, str], bytes], Record]] = {
        method.__name__: method for method in (api.add_text, api.preview_text, api.open_draft)
    }
    calls: dict[str, Callable[[Record], Record]] = {
        method.__name__: method
        for method in (
            *(api.start, api.remove_text, api.passage, api.save_form, api.remove_form),
            *(api.search, api.progress, api.cancel, api.review, api.export, api.save_draft, api.versions),
            *(api.remove_draft, api.removed_drafts, api.restore_draft, api.erase_draft),
        )
    }

    @app.post("/api/<name>")
    def answer(name: str) -> Record:
        # Another site needs a CORS preflight to send either of these types, and none is granted.
        if name in uploads and request.mimetype == "application/octet-stream":
            return uploads[name](request.args, request.get_data())
        if name in calls and request.mimetype == "application/json":
            return calls[name](parse(request.get_data()))
        abort(415 if name in uploads or name in calls else 404)


def _explain_failures(app: Flask, api: Api) -> None:
    @app.errorhandler(InputError)
    @app.errorhandler(SearchError)
    def refused(error: Exception) -> tuple[Record, int]:
        columns = {"columns": error.names} if isinstance(error, NoColumn) else {}
        status = 422 if isinstance(error, SearchError) else 400
        return {"error": api.in_page_terms(str(error))} | columns, status

    @app.errorhandler(Cancelled)
    def cancelled(_error: Cancelled) -> Record:
        return {"found": []}

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> tuple[Record, int]:
        status = error.code or 500
        return {"error": _COMPLAINTS.get(status, error.description)}, status
