"""`verseloom erase`: a poem made by deleting words of a page."""

import os
from typing import Any

import click
from click import option

from verseloom.cli.options import given
from verseloom.cli.style import Style, style_options
from verseloom.cli.write import Layout, Output, writing_options

_OF_A_CORPUS = ("corpus", "weights", "tokens", "unit", "cento", "allow_verbatim")
_OF_ITS_COUNTS = ("order", "temperature", "top_k", "top_p", "exact", "cross_similar")
_HELP = {
    "output": "Draw the page as .svg, .html or .pdf, or write the poem as .txt, .md or .jsonl.",
    "max_copy": "The most words in a row to keep.  [default: any]",
}


@click.command()
@click.argument("form")
@click.argument("file")
@option("--style", type=click.Choice(["black", "fade"]), help="What -o does to the rest.  [default: black]")
@writing_options
@style_options
def erase(form: str, file: str, count: int, style: str | None, **options: Any) -> None:
    """Find a poem in FILE by deleting its other words. FORM is as for `write`, and so are the rules."""
    from verseloom.corpora.sources import read_text
    from verseloom.found.erasure import erasures
    from verseloom.printing.erasure import KINDS, check_erasure_output, draw_erasure
    from verseloom.printing.printed import file_name

    encoding, name = options.pop("encoding"), "stdin" if file == "-" else file
    picture = None
    if os.path.splitext(options["output"] or "")[1][1:].lower() in KINDS:
        picture, options["output"] = options["output"], None
        check_erasure_output(picture, [form, file])
        if count > 1:
            raise click.UsageError("A picture shows one erasure. Choose one, and draw it by its --seed.")
    elif style:
        raise click.UsageError("--style is for a picture: give -o a name that ends in .svg, .html or .pdf.")
    output = Output(options, [form, file])
    likeness, layout = Style(options, {"corpus": [file], "encoding": encoding}), Layout(form, options)
    page = read_text(file, encoding)
    with output.waiting(options) as progress:
        found = erasures(
            form, page, *layout.rules, count=count, name=name, progress=progress, **given(options)
        )
        drawn = list(found) if picture else []
        output.show(map(layout.apply, likeness.judged(drawn or found)))
    if picture:
        caption = "" if file == "-" else f"From {file_name(file)}"
        draw_erasure(page, drawn[0].kept, picture, style or "black", caption=caption, inputs=[form, file])


erase.params = [each for each in erase.params if each.name not in _OF_A_CORPUS + _OF_ITS_COUNTS]
for _each in erase.params:
    if isinstance(_each, click.Option):
        _each.help = _HELP.get(_each.name or "", _each.help)
