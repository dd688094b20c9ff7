"""`verseloom build`: save a model."""

import json
import os
from typing import Any

import click

from verseloom.cli.options import corpus_options, json_option, load_model


@click.command()
@corpus_options
@click.option("-o", "--output", required=True, metavar="MODEL", help="The file to save.")
@json_option
def build(output: str, as_json: bool, **corpus: Any) -> None:
    """Save a model, which opens faster than its text. Give it to any command with -c.

    To add text to a model, give both with -c. A model holds the whole text of its corpus.
    """
    from verseloom.storage import check_target

    check_target(output, corpus["corpus"])  # A mistake here should not wait for the corpus to be read.
    model = load_model(**corpus)
    model.save(output)
    sources, tokens, size = len(model.corpus.source_names), len(model.corpus.tokens), os.path.getsize(output)
    if as_json:
        click.echo(json.dumps({"file": output, "sources": sources, "tokens": tokens, "bytes": size}))
    else:
        origin = "1 source" if sources == 1 else f"{sources:,} sources"
        click.echo(f"Saved {output}: {tokens:,} tokens from {origin}, in {size:,} bytes.", err=True)
