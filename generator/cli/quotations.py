"""`verseloom quotations`: verse that a source holds by accident."""

from itertools import islice
from typing import Any

import click
from click import option

from verseloom.cli.next import echo_json
from verseloom.cli.options import corpus_options, json_option, load_model, take_corpus


@click.command()
@click.argument("form", default="sentence")
@corpus_options
@option("--meter", metavar="METER", help="[default: iambic pentameter, or the form's own]")
@option("--strictness", type=click.Choice(["strict", "normal", "loose"]), help="How regular the meter is.")
@option("--pronounce", metavar="FILE", help="Your own pronunciations, one word a line.")
@option("--clauses", is_flag=True, help="Begin and end at any pause, not only with a sentence.")
@option("-n", "--limit", type=click.IntRange(0), default=0, metavar="N", help="Show only the first N.")
@json_option
def quotations(form: str, limit: int, as_json: bool, **options: Any) -> None:
    """Quote the corpus where it falls into a meter, or into a FORM such as haiku."""
    from verseloom.art import quotations as find
    from verseloom.poem import divider

    model, count = load_model(**take_corpus(options)), 0
    for count, found in enumerate(islice(find(model, form, **options), limit or None), 1):
        if as_json:
            echo_json({"text": found.text, **vars(found)})
        else:
            click.echo((divider(found.text) if count > 1 else "") + found.text)
    if not count:
        hint = "--strictness loose" if options["clauses"] else "--clauses"
        click.echo(f"No passage fits. Try {hint}, or a larger corpus.", err=True)
