"""`verseloom attribute`: who wrote a text?"""

import json
from collections.abc import Iterator
from dataclasses import asdict
from itertools import groupby
from typing import TYPE_CHECKING, Any

import click
from click import IntRange, option

from verseloom.cli.known import known_options, method_option, percent, read_texts
from verseloom.cli.options import json_option
from verseloom.corpora.errors import InputError

if TYPE_CHECKING:
    from verseloom.authorship import Attribution, Evidence, Validation, Window

_RIVALS_SHOWN = 3


@click.command()
@click.argument("files", nargs=-1, metavar="FILE...")
@known_options
@method_option
@option("--evidence", is_flag=True, help="Show the words and phrases that tell the best two apart.")
@option("--rival", metavar="AUTHOR", help="Show the evidence against this author, not the second best.")
@option("--window", type=int, metavar="WORDS", help="Judge passages of this length along each text.")
@option("--step", type=int, metavar="WORDS", help="How far the window moves. By default, half its length.")
@option("--cross-validate", is_flag=True, help="In place of FILE: judge each known work without it.")
@option("--folds", type=IntRange(2), default=5, metavar="N", help="The most folds to cross-validate in.")
@option("--plot", metavar="IMAGE", help="Draw the windows, the confusion matrix, or else a map of the texts.")
@json_option
def attribute(
    files: tuple[str, ...],
    known: tuple[str, ...],
    method: str,
    evidence: bool,
    rival: str | None,
    window: int | None,
    step: int | None,
    cross_validate: bool,
    folds: int,
    plot: str | None,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Say which of the known authors wrote each FILE, and how sure that is.

    A FILE may be -. An IMAGE ends in .png, .svg or .pdf, and needs verseloom[plots].
    """
    from verseloom.authorship import Authors, plots
    from verseloom.authorship.methods import method_named

    # Learning takes a while, so whatever can be refused is refused first.
    if bool(files) == cross_validate:
        raise InputError("Give either a FILE to attribute or --cross-validate.")
    if step is not None and (window is None or cross_validate):
        raise InputError("--step needs --window and a FILE.")
    evidence = evidence or rival is not None
    if evidence and (window is not None or cross_validate):
        raise InputError("--evidence is for a whole FILE, without --window or --cross-validate.")
    if plot and window is not None and len(files) > 1:
        raise InputError("--plot draws the windows of one FILE at a time.")
    if plot:
        plots.check_can_plot(plot)
    method_named(method)
    texts = read_texts(files, encoding)

    authors = Authors.load(*known, encoding=encoding)
    if rival is not None:
        authors.number(rival)
    if cross_validate:
        validation = authors.cross_validate(method, folds, window)
        _print_validation(validation, as_json)
        if plot:
            plots.plot_confusion(validation, plot)
    elif window is not None:
        for file, text in texts.items():
            windows = authors.rolling(text, window, step, method)
            _print_windows(file, windows, as_json)
            if plot:
                plots.plot_rolling(windows, plot)
    else:
        for file in files:
            found = authors.attribute(texts[file], method)
            best, second, *_ = found.scores
            against = second if rival in (None, best) else rival
            clues = authors.evidence(texts[file], best, against) if evidence else None
            _print_attribution(file, found, clues, as_json)
        if plot:
            plots.plot_map(authors.map(texts), plot)


def _print_json(file: str, attribution: "Attribution", **more: Any) -> None:
    click.echo(json.dumps({"file": file, **asdict(attribution), **more}, ensure_ascii=False))


def _print_attribution(file: str, found: "Attribution", evidence: "Evidence | None", as_json: bool) -> None:
    if as_json:
        _print_json(file, found, **({"evidence": asdict(evidence)} if evidence else {}))
        return
    best, *rivals = found.scores
    others = ", ".join(f"{name} {percent(found.probabilities[name])}" for name in rivals[:_RIVALS_SHOWN])
    verdict = click.style(best, bold=True) if found.fits else f"nearest is {best}"
    click.echo(f"{file}: {verdict} {percent(found.confidence)} ({others})")
    for line in [*found.notes, *(_evidence_lines(evidence) if evidence else ())]:
        click.echo(f"  {line}")


def _evidence_lines(evidence: "Evidence") -> Iterator[str]:
    for name, clues in ((evidence.author, evidence.for_author), (evidence.rival, evidence.for_rival)):
        if not clues:
            yield f"No word or phrase clearly speaks for {name}."
            continue
        yield f"{'For ' + name:26} here {evidence.author:>10.10} {evidence.rival:>10.10}  (in 10,000 words)"
        for clue in clues:
            yield f"  {clue.phrase:24} {clue.count:4} {clue.rate:10.1f} {clue.rival_rate:10.1f}"


def _print_windows(file: str, windows: list["Window"], as_json: bool) -> None:
    if as_json:
        for window in windows:
            _print_json(
                file, window.attribution, start=window.start, stop=window.stop, opening=window.opening
            )
        return
    click.echo(file)
    width = max(len(window.attribution.author) for window in windows)
    for window in windows:
        found, words = window.attribution, f"{window.start + 1}-{window.stop}"
        doubt = "" if found.fits else "  (no candidate fits)"
        click.echo(
            f"{words:>15}  {found.author:{width}} {percent(found.confidence):>4}  {window.opening}{doubt}"
        )


def _print_validation(validation: "Validation", as_json: bool) -> None:
    if as_json:
        for result in validation.results:
            _print_json(result.work, result.attribution, written_by=result.author)
    else:
        for author, group in groupby(validation.results, lambda result: result.author):
            results = list(group)
            answers = zip(
                validation.authors, validation.confusion[validation.authors.index(author)], strict=True
            )
            wrong = ", ".join(f"{count} to {name}" for name, count in answers if count and name != author)
            right = sum(result.right for result in results)
            click.echo(f"{author}: {right} of {len(results)} right" + (f" ({wrong})" if wrong else ""))
        click.echo(f"In all: {validation.accuracy:.1%}")
    if validation.untested:
        click.echo(f"Not tested, as they have only one work: {', '.join(validation.untested)}", err=True)
