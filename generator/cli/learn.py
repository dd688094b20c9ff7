"""`verseloom learn`: save what is learnt of some authors."""

import json
import os

import click
from click import option

from verseloom.cli.known import known_options
from verseloom.cli.options import json_option


@click.command()
@known_options
@option("--add", multiple=True, metavar="DIR", help="One more author's folder, by their name. Repeatable.")
@option("-o", "--output", required=True, metavar="FILE", help="The file to save.")
@json_option
def learn(
    known: tuple[str, ...], encoding: str | None, add: tuple[str, ...], output: str, as_json: bool
) -> None:
    """Learn the known authors once. Give the saved FILE as --known, and the answers come at once.

    To add to a saved file, give it as --known with --add or another --known. It holds the works' whole text.
    """
    from verseloom.authorship import Authors
    from verseloom.storage import check_target
    from verseloom.storage.container import AUTHORS

    check_target(output, kind=AUTHORS)  # A mistake here should not wait for the works to be read.
    authors = Authors.load(*known, add=add, encoding=encoding)
    sizes = [size for own in authors.sizes().values() for size in own]
    authors.save(output)
    works, words, size = len(sizes), sum(sizes), os.path.getsize(output)
    if as_json:
        record = {"file": output, "authors": authors.names, "works": works, "words": words, "bytes": size}
        click.echo(json.dumps(record, ensure_ascii=False))
    else:
        held = f"{words:,} words in {works:,} works by {len(authors.names):,} authors"
        click.echo(f"Saved {output}: {held}, in {size:,} bytes.", err=True)
