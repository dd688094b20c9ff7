"""`verseloom serve`: the workbench, in a browser."""

from typing import Any

import click

from verseloom.cli.options import corpus_options, load_model

_USUAL_PORT = 8414


@click.command()
@corpus_options
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"[default: {_USUAL_PORT}, or any free port if that is taken]",
)
@click.option("--no-browser", is_flag=True, help="Print the address, but do not open it.")
def serve(port: int | None, no_browser: bool, **corpus: Any) -> None:
    """Open the workbench: write, keep what is good, and roll the rest."""
    import threading
    import webbrowser

    from verseloom.corpora.errors import InputError, printable
    from verseloom.web.api import Api
    from verseloom.web.app import LOOPBACK, create_app, listen
    from verseloom.web.store import default_home

    given = None
    if corpus["corpus"] or corpus["weights"] or corpus["tokens"] or corpus["unit"] != "auto":
        given = printable(", ".join(corpus["corpus"])) or "sample", load_model(**corpus)
    home = default_home()
    app = create_app(Api(home, given))
    try:
        server = listen(app, _USUAL_PORT if port is None else port)
    except InputError:
        if port is not None:
            raise
        server = listen(app, 0)
    address = f"http://{LOOPBACK}:{server.port}/"
    click.echo(address)
    click.echo(f"Drafts and texts are kept in {home}. Press Ctrl+C to stop.", err=True)
    if not no_browser:
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    server.serve_forever()
