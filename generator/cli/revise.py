"""`verseloom revise`: keep some of a draft, and write the rest again."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from verseloom.cli.options import given, load_model, take_corpus
from verseloom.cli.write import Layout, Output, writing_options

if TYPE_CHECKING:
    from verseloom.poem import Poem
    from verseloom.revising.setting import Setting


@click.command()
@click.argument("form")
@click.argument("file")
@click.option("--keep", multiple=True, metavar="PHRASE", help="Keep these words in their line. Repeatable.")
@click.option("--keep-line", multiple=True, type=int, metavar="N", help="Keep line N, from 1. Repeatable.")
@click.option("--roll-line", multiple=True, type=int, metavar="N", help="Keep all lines but N. Repeatable.")
@click.option(
    "--complete", is_flag=True, help="Keep it all; fill its ___ and ..., and add the missing lines."
)
@writing_options
def revise(
    form: str,
    file: str,
    keep: tuple[str, ...],
    keep_line: tuple[int, ...],
    roll_line: tuple[int, ...],
    complete: bool,
    count: int,
    **options: Any,
) -> None:
    """Write the draft in FILE again, but for what is kept. FILE may be -."""
    from verseloom.revising.opening import read_draft

    if complete and (keep or keep_line or roll_line):
        raise click.UsageError(
            "--complete keeps the whole draft, so it takes no other option to keep or roll."
        )
    corpus = take_corpus(options)
    output = Output(options, [form, file, *corpus["corpus"]])
    layout = Layout(form, options)
    # Printing ends the last line again.
    draft = read_draft(file).removesuffix("\n")
    if layout.rules:  # A shape makes its own rows.
        draft = " ".join(draft.split())
    model = load_model(**corpus)
    with output.waiting(options) as progress:
        reviser = model.reviser(form, draft, *layout.rules, progress=progress, **given(options))
        numbers = range(1, len(reviser.lines) + 1)
        if not set(roll_line) <= set(numbers):
            raise click.UsageError(f"--roll-line takes a number from 1 to {len(numbers)}.")
        # A refrain is one line, so it is rolled wherever it stands.
        rolled = {place + 1 for number in roll_line for place in reviser.setting.refrain(number - 1)}
        lines = {*keep_line, *(number for number in numbers if roll_line and number not in rolled)}
        poems = reviser.completions(count) if complete else reviser.revisions(keep, lines, count=count)
        output.show(_laid_out(poem, layout, reviser.setting) for poem in poems)


def _laid_out(poem: "Poem", layout: Layout, setting: "Setting") -> "Poem":
    """A shape or a spine sets the lines anew, under the draft's title."""
    manuscript = setting.reread(poem.text)
    body = replace(poem, text=manuscript.body.text)
    if (laid_out := layout.apply(body)) is body:
        return poem
    return replace(laid_out, title=manuscript.title.text if manuscript.title else poem.title)
