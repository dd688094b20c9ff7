"""`verseloom experiment`: how like its author is an imitation, and how much of it is copied?"""

import json
from collections.abc import Iterator
from dataclasses import asdict
from itertools import groupby
from typing import TYPE_CHECKING, Any

import click
from click import option

from verseloom.cli.known import check_table_target, known_options
from verseloom.cli.options import json_option

if TYPE_CHECKING:
    from verseloom.authorship import Imitation


@click.command()
@known_options
@option("--order", multiple=True, metavar="N", help="Repeatable.  [default: 2, 3 and 4]")
@option("--max-copy", multiple=True, type=int, metavar="WORDS", help="Repeatable.  [default: 5 and 12]")
@option("--guide", multiple=True, metavar="GUIDE", help="Repeatable.  [default: none and builtin]")
@option("--form", metavar="FORM", help="What the passages are made of.  [default: sentence]")
@option("-n", "--count", type=int, metavar="N", help="Passages for each author and setting.  [default: 3]")
@option("--words", type=int, metavar="N", help="The least length of a passage.  [default: 200]")
@option("--seed", type=int, metavar="N", help="The same seed gives the same table.  [default: 0]")
@option("-o", "--output", metavar="FILE", help="Write a .csv file, with a row for each author too.")
@option("--plot", metavar="IMAGE", help="Draw likeness against copying. Needs verseloom[plots].")
@json_option
def experiment(
    known: tuple[str, ...],
    encoding: str | None,
    output: str | None,
    plot: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Imitate each author at each order, copy limit and guide, and set likeness against copying.

    The writer learns from one half of each author's works, and three methods of attribution from the other.
    """
    from verseloom.authorship import Authors, closed_loop, plots

    check_table_target(output, known)
    if plot:
        plots.check_can_plot(plot)
    given = {name: value for name, value in options.items() if value not in (None, ())}
    results = closed_loop.experiment(Authors.load(*known, encoding=encoding), progress=True, **given)
    records = (json.dumps(asdict(each), ensure_ascii=False) for each in results)
    click.echo("\n".join(records if as_json else _lines(closed_loop.summarize(results))))
    if output:
        closed_loop.tabulate(results).save(output)
    if plot:
        plots.plot_experiment(results, plot)


def _lines(means: list["Imitation"]) -> Iterator[str]:
    methods = dict.fromkeys(each.method for each in means)
    width = max(len(each.guide or "guide") for each in means)
    heading = f"order  max-copy  {'guide':{width}}  "
    yield f"{heading}passages  copied  longest  attributed by" + "".join(f"{each:>10}" for each in methods)
    for (order, max_copy, guide), group in groupby(
        means, lambda each: (each.order, each.max_copy, each.guide)
    ):
        first, *_ = judged = list(group)
        way = f"{order:>5}  {max_copy:8}  {guide}" if order else "the authors' own"
        line = f"{way:{len(heading)}}{first.passages:8}"
        if first.passages:
            line += f"{first.copied:8.0%}{first.longest:9}{'':15}"
            line += "".join(f"{each.attributed:10.0%}" for each in judged)
        yield line
