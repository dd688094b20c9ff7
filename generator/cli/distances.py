"""`verseloom table` and `verseloom tree`: how near the known works are to each other."""

import json
from dataclasses import asdict

import click
from click import option

from verseloom.cli.known import check_table_target, known_options, read_texts
from verseloom.cli.options import group, json_option

_options = group(
    click.argument("files", nargs=-1, metavar="[FILE]..."),
    known_options,
    option(
        "--words", type=click.IntRange(1), default=1000, metavar="N", help="The N commonest.  [default: 1000]"
    ),
    option("--method", type=click.Choice(["cosine", "burrows"]), help="Which Delta.  [default: cosine]"),
)


@click.command()
@click.argument("kind", type=click.Choice(["frequencies", "distances"]))
@_options
@option("-o", "--output", metavar="FILE", help="Write a .csv file.")
@json_option
def table(
    kind: str,
    files: tuple[str, ...],
    known: tuple[str, ...],
    encoding: str | None,
    words: int,
    method: str | None,
    output: str | None,
    as_json: bool,
) -> None:
    """Give word frequencies in per cent, or distances, as CSV: a row for each known work and each FILE."""
    from verseloom.authorship import Authors

    if method and kind == "frequencies":
        raise click.UsageError("--method is for distances.")
    check_table_target(output, [*files, *known])
    texts = read_texts(files, encoding)
    authors = Authors.load(*known, encoding=encoding)
    if kind == "frequencies":
        made = authors.frequencies(texts, words)
    else:
        made = authors.distances(texts, words, method or "cosine")
    if output:
        made.save(output)
    if as_json:
        for name, *values in made.rows:
            record = {"name": name, kind: dict(zip(made.columns[1:], values, strict=True))}
            click.echo(json.dumps(record, ensure_ascii=False))
    elif not output:
        click.echo(made.csv(), nl=False)


@click.command()
@_options
@option(
    "--consensus", is_flag=True, help="Keep what most of ten trees agree on, from a tenth of N words to N."
)
@option("--plot", metavar="IMAGE", help="Draw the tree as .png, .svg or .pdf. Needs verseloom[plots].")
@json_option
def tree(
    files: tuple[str, ...],
    known: tuple[str, ...],
    encoding: str | None,
    words: int,
    method: str | None,
    consensus: bool,
    plot: str | None,
    as_json: bool,
) -> None:
    """Cluster the known works and each FILE by their distances, and print the tree in Newick format."""
    from verseloom.authorship import Authors, plots

    if plot:
        plots.check_can_plot(plot)
    texts = read_texts(files, encoding)
    made = Authors.load(*known, encoding=encoding).tree(texts, words, method or "cosine", consensus)
    click.echo(json.dumps(asdict(made), ensure_ascii=False) if as_json else made.newick())
    if plot:
        plots.plot_tree(made, plot)
