"""`verseloom fill`: what fits a gap."""

from typing import Any

import click

from verseloom.cli.next import (
    echo_distribution,
    how_many,
    language_options,
    limit_option,
    load_language,
    start_option,
)
from verseloom.cli.options import corpus_options, json_option


@click.command()
@click.argument("text")
@corpus_options
@language_options
@start_option
@limit_option
@json_option
def fill(text: str, start: bool, limit: int | None, as_json: bool, **options: Any) -> None:
    """Show which words fit the gap in TEXT, judged from both sides.

    Mark the gap with three underscores: "the ___ fox".
    """
    echo_distribution(load_language(**options).fill(text, start, how_many(limit, as_json)), as_json)
