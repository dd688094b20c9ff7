"""`verseloom build`: save a model, or export it as an ARPA file."""

import json
import os
from typing import Any

import click

from verseloom.cli.next import SMOOTHING_NAMES, load_language
from verseloom.cli.options import corpus_options, json_option, load_model
from verseloom.corpora.errors import InputError

_Saved = tuple[dict[str, int], str]
"""What a file holds: for JSON, and in words."""


@click.command()
@corpus_options
@click.option("-o", "--output", required=True, metavar="MODEL", help="The file to save, or NAME.arpa.")
@click.option("--order", metavar="N", help="The n of n-gram, in an ARPA file.  [default: auto]")
@click.option(
    "--smoothing", type=click.Choice(SMOOTHING_NAMES), help="In an ARPA file.  [default: kneser-ney]"
)
@click.option(
    "--no-tables", is_flag=True, help="Leave out what is slow to make: the file is a sixth as large."
)
@json_option
def build(
    output: str, order: str | None, smoothing: str | None, no_tables: bool, as_json: bool, **corpus: Any
) -> None:
    """Save a model, which opens faster than its text. Give it to any command with -c.

    To add text to a model, give both with -c. A model holds the whole text of its corpus.

    A name that ends in .arpa gets an ARPA file instead, for KenLM and the like.
    """
    if output.lower().endswith(".arpa"):
        figures, summary = _export(output, order, smoothing, corpus)
    elif order is None and smoothing is None:
        figures, summary = _save(output, not no_tables, corpus)
    else:
        raise InputError("A saved model serves every --order and --smoothing. They are for -o NAME.arpa.")
    size = os.path.getsize(output)
    if as_json:
        click.echo(json.dumps({"file": output, **figures, "bytes": size}))
    else:
        click.echo(f"Saved {output}: {summary}, in {size:,} bytes.", err=True)


def _save(output: str, tables: bool, corpus: dict[str, Any]) -> _Saved:
    from verseloom.storage import check_target

    check_target(output, corpus["corpus"])  # A mistake here should not wait for the corpus to be read.
    model = load_model(**corpus)
    model.save(output, tables)
    sources, tokens = len(model.corpus.source_names), len(model.corpus.tokens)
    origin = "1 source" if sources == 1 else f"{sources:,} sources"
    return {"sources": sources, "tokens": tokens}, f"{tokens:,} tokens from {origin}"


def _export(output: str, order: str | None, smoothing: str | None, corpus: dict[str, Any]) -> _Saved:
    from verseloom.language.arpa import check_arpa_target
    from verseloom.storage.outputs import refuse_input

    refuse_input(output, corpus["corpus"])
    check_arpa_target(output)
    counts = load_language(order, smoothing, **corpus).save_arpa(output)
    figures = {"order": len(counts), "ngrams": sum(counts)}
    return figures, f"{sum(counts):,} n-grams, up to order {len(counts)}"
