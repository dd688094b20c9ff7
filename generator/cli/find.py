"""`verseloom find`: how often a phrase occurs, and where."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

import click

from verseloom.cli.next import echo_json, how_many, limit_option
from verseloom.cli.options import corpus_options, json_option, load_model
from verseloom.corpora.errors import printable

if TYPE_CHECKING:
    from verseloom.language.find import Found


@click.command()
@click.argument("phrase")
@corpus_options
@limit_option
@json_option
def find(phrase: str, limit: int | None, as_json: bool, **corpus: Any) -> None:
    """Count PHRASE in the corpus, and show where it stands.

    Letter case is ignored. Each ___ stands for any one word: "the ___ of".
    """
    shown = how_many(limit, as_json)
    found = load_model(**corpus).find(phrase, shown)
    if corpus["weights"]:
        click.echo("These are plain counts of the text, which --weights cannot change.", err=True)
    if as_json:
        echo_json(vars(found) | {"matches": [match._asdict() for match in found.matches]})
        return
    click.echo("\n".join(_report(found, shown)))
    if found.unknown:
        click.echo(f"Not in the corpus: {printable(', '.join(found.unknown))}", err=True)
    elif limit is None and len(found.matches) < found.count:
        click.echo(f"{found.count - len(found.matches)} more; -n 0 lists them all.", err=True)


def _report(found: "Found", shown: int | None) -> Iterator[str]:
    from rich.cells import cell_len

    yield f"{found.count} match" + "es" * (found.count != 1)
    if found.fillers:
        yield ", ".join(f"{words} ({count})" for words, count in islice(found.fillers.items(), shown))
    places = [f"{printable(match.source)}:{match.line}" for match in found.matches]
    widths = [cell_len(place + match.left) for place, match in zip(places, found.matches, strict=True)]
    widest = max(widths, default=0)
    for place, width, match in zip(places, widths, found.matches, strict=True):
        line = match.left + click.style(match.text, bold=True) + match.right
        yield click.style(place, dim=True) + " " * (widest - width + 2) + line
