"""`verseloom originality`: the longest runs of words that a text shares with a corpus."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from textwrap import shorten
from typing import TYPE_CHECKING, Any

import click

from verseloom.cli.options import corpus_options, json_option, load_model
from verseloom.corpora.errors import InputError

if TYPE_CHECKING:
    from verseloom.authorship.copying import Originality


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@corpus_options
@click.option(
    "--min-words", type=click.IntRange(1), default=4, metavar="N", help="The shortest run to count."
)
@click.option("-n", "limit", type=click.IntRange(1), default=10, metavar="N", help="How many runs to list.")
@json_option
def originality(files: tuple[str, ...], min_words: int, limit: int, as_json: bool, **corpus: Any) -> None:
    """Show the longest runs of words that each FILE shares with the corpus.

    Letter case, punctuation and line breaks are ignored. A FILE may be -.
    """
    from verseloom.authorship.copying import originality as report_on
    from verseloom.corpora.sources import read_text
    from verseloom.corpora.words import words

    texts = [read_text(file, corpus.get("encoding")) for file in files]
    for file, text in zip(files, texts, strict=True):
        if not words(text):
            raise InputError(f"{file} has no words.")
    index = load_model(**corpus).words
    for file, text in zip(files, texts, strict=True):
        report = report_on(index, text, min_words)
        if as_json:
            runs = list(map(asdict, report.runs[:limit]))
            click.echo(json.dumps({"file": file, **vars(report), "runs": runs}, ensure_ascii=False))
        else:
            click.echo("\n".join(_shown(file, report, min_words, limit)))


def _shown(file: str, report: "Originality", min_words: int, limit: int) -> Iterator[str]:
    yield (
        f"{file}: {report.copied:.0%} of {report.words:,} words lie in shared runs of {min_words} or more. "
        f"The longest has {report.longest:,}."
    )
    for run in report.runs[:limit]:
        place = f"{run.source}:{run.line}" + (f" and {run.count - 1} more" if run.count > 1 else "")
        yield f"{run.words:5}  {shorten(run.text, 100, placeholder=' …')}  {click.style(place, dim=True)}"
