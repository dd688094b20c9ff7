"""`verseloom book`: a collection from a plan."""

from contextlib import closing
from typing import TYPE_CHECKING

import click
from click import option

from verseloom.cli.options import json_option, tell_of_asides
from verseloom.corpora.progress import reporting

if TYPE_CHECKING:
    from verseloom.book.assembly import Assembly


@click.command()
@click.argument("plan")
@option("-o", "--output", multiple=True, metavar="FILE", help="A .pdf, .epub, .html or .md file. Repeatable.")
@option("--jobs", type=int, default=1, metavar="N", help="Processes to use. The book is the same.")
@option("--restart", is_flag=True, help="Write every text again.")
@json_option
def book(plan: str, output: tuple[str, ...], jobs: int, restart: bool, as_json: bool) -> None:
    """Write the collection that PLAN, a TOML file, describes.

    What is written is kept beside the plan, so a second run goes on from where the first was stopped.
    """
    from verseloom.book.assembly import Assembly, Unfinished
    from verseloom.book.book import check_book_output, record_of
    from verseloom.book.plan import read_plan
    from verseloom.poem import divider

    planned = read_plan(plan)
    for path in output:
        check_book_output(path, planned.front, planned.inputs)
    with reporting(True) as report:
        assembly = Assembly(planned, jobs, restart, report)
        report("")
        _tell_of_the_start(assembly, planned.seed is None)
        try:
            with closing(assembly.poems()) as poems:
                for number, poem in enumerate(poems):
                    report("")
                    if as_json:
                        click.echo(record_of(poem, assembly.seed))
                    elif not output:
                        click.echo((divider(str(poem)) or "\n") * bool(number) + str(poem))
        except Unfinished as error:
            for path in output if error.book.poems else ():
                error.book.save(path)
            raise
        for path in output:
            report(f"Making {path}")
            assembly.book().save(path)


def _tell_of_the_start(assembly: "Assembly", tells_seed: bool) -> None:
    for model in assembly.models.values():
        tell_of_asides(model.words.corpus)
    if tells_seed:
        click.echo(f"seed {assembly.seed}", err=True)
    if assembly.restored:
        path = assembly.journal.path
        click.echo(f"Kept {assembly.restored:,} from {path}. --restart writes them again.", err=True)
