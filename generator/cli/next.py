"""`verseloom next`: what follows or precedes a text. Also what `fill`, `score` and `find` share with it."""

import json
from typing import TYPE_CHECKING, Any

import click

from verseloom.cli.options import corpus_options, group, json_option, load_model
from verseloom.corpora.errors import InputError, printable

if TYPE_CHECKING:
    from verseloom.language.labels import Distribution
    from verseloom.language.model import LanguageModel

SMOOTHING_NAMES = ("none", "add-k", "backoff", "interpolated", "witten-bell", "kneser-ney")
_SHOWN = 10

limit_option = click.option(
    "-n",
    "--limit",
    type=click.IntRange(0),
    metavar="N",
    help=f"How many to show; 0 for all.  [default: {_SHOWN}; with --json, all]",
)
start_option = click.option("--start", is_flag=True, help="TEXT begins its sentence.")
language_options = group(
    click.option("--order", metavar="N", help="The n of n-gram, or unbounded.  [default: auto]"),
    click.option("--smoothing", type=click.Choice(SMOOTHING_NAMES), help="[default: kneser-ney]"),
    click.option("--k", type=float, metavar="K", help="What add-k adds.  [default: 1]"),
)


def load_language(
    order: str | None, smoothing: str | None, k: float | None = None, **corpus: Any
) -> "LanguageModel":
    if k is not None and smoothing not in (None, "add-k"):
        raise InputError(f"--k belongs to --smoothing add-k, not to {smoothing}.")
    return load_model(**corpus).language(
        int(order) if order and order.isdecimal() else order or "auto",
        smoothing or ("kneser-ney" if k is None else "add-k"),
        1.0 if k is None else k,
    )


def how_many(limit: int | None, as_json: bool) -> int | None:
    """How many results to show. None stands for all.

    >>> how_many(None, False), how_many(None, True), how_many(0, False)
    (10, None, None)
    """
    return _SHOWN if limit is None and not as_json else limit or None


def echo_json(record: dict[str, Any]) -> None:
    click.echo(printable(json.dumps(record, ensure_ascii=False)))  # JSON escapes only some controls.


def echo_distribution(distribution: "Distribution", as_json: bool) -> None:
    if not distribution:
        click.echo(
            "The corpus never has this context. Try a lower --order, or another --smoothing.", err=True
        )
    for token, probability in distribution.items():
        if as_json:
            echo_json({"token": token, "probability": probability})
        else:
            figure = f"{probability:.4f}" if probability >= 0.0001 else f"{probability:.0e}"
            click.echo(f"{figure:6}  {printable(token).replace(' ', '␣')}")


@click.command("next")
@click.argument("text", default="")
@corpus_options
@language_options
@click.option("--before", is_flag=True, help="What precedes TEXT instead.")
@start_option
@limit_option
@json_option
def next_command(
    text: str, before: bool, start: bool, limit: int | None, as_json: bool, **options: Any
) -> None:
    """Show what follows TEXT, likeliest first.

    TEXT is taken from mid-sentence. With no TEXT, show how sentences begin, or with --before how they end.
    <s> is a sentence's start, </s> its end, and <unk> any word that the corpus lacks.
    """
    if before and start:
        raise InputError("Nothing precedes a sentence's start. Leave out --start or --before.")
    language, limit = load_language(**options), how_many(limit, as_json)
    echo_distribution(language.before(text, limit) if before else language.next(text, start, limit), as_json)
