"""`verseloom verify`: did one named author write a text?"""

import json
from dataclasses import asdict

import click
from click import option

from verseloom.cli.known import known_options, method_option, percent, read_texts
from verseloom.cli.options import json_option


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@known_options
@option("--author", required=True, metavar="NAME", help="One of the known authors.")
@method_option
@json_option
def verify(
    files: tuple[str, ...],
    known: tuple[str, ...],
    encoding: str | None,
    author: str,
    method: str,
    as_json: bool,
) -> None:
    """Say how likely it is that one author wrote each FILE, and not anyone else, known or unknown.

    The other known authors are the impostors that this one is measured against. A FILE may be -.
    """
    from verseloom.authorship import Authors
    from verseloom.authorship.methods import method_named

    method_named(method)
    texts = read_texts(files, encoding)
    authors = Authors.load(*known, encoding=encoding)
    for file in files:
        found = authors.verify(texts[file], author, method)
        if as_json:
            click.echo(json.dumps({"file": file, **asdict(found)}, ensure_ascii=False))
        else:
            click.echo(
                "\n  ".join([f"{file}: {percent(found.probability)} likely by {author}", *found.notes])
            )
