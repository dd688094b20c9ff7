"""`verseloom write`: new texts."""

import json
from typing import TYPE_CHECKING, Any

import click

from verseloom.cli.options import corpus_options, given, json_option, load_model, rule_options, take_corpus

if TYPE_CHECKING:
    from verseloom.poem import Poem


@click.command()
@click.argument("form", default="sentence")
@corpus_options
@click.option(
    "-n", "--count", type=click.IntRange(1), default=1, metavar="COUNT", help="So many, all different."
)
@click.option("--seed", type=int, metavar="N", help="The same seed writes the same texts.")
@click.option("--timeout", type=float, metavar="SECONDS", help="For each text.  [default: 10]")
@click.option("--jobs", type=int, metavar="N", help="Processes to use. The texts are the same.")
@click.option("--order", metavar="N", help="The n of n-gram, or a range such as 3-6.  [default: auto]")
@click.option("--temperature", type=float, metavar="T", help="Below 1 favours likely tokens; 0 is greedy.")
@click.option("--top-k", type=int, metavar="K", help="Only the K likeliest tokens after each context.")
@click.option("--top-p", type=float, metavar="P", help="Only the likeliest that make up this share.")
@click.option("--exact", is_flag=True, help="Sample in the model's true proportions. Needs --order.")
@click.option("--cross-similar", is_flag=True, help="When stuck, cross on a word that is only similar.")
@click.option("--topic", metavar="WORDS", help='A subject, such as "sea grief".')
@click.option("--vectors", type=click.Choice(["corpus", "pretrained"]), help="What knows a topic's words.")
@click.option("--best-of", type=int, metavar="N", help="Keep the likeliest of so many candidates.")
@click.option("--rerank", metavar="MODEL", help="Let a neural model pick, such as distilbert/distilgpt2.")
@rule_options
@click.option("--max-copy", type=int, metavar="WORDS", help="The longest run to copy.  [default: 8]")
@click.option("--allow-verbatim", is_flag=True, help="Turn all of novelty off.")
@click.option("--sources", is_flag=True, help="Show where each run came from.")
@json_option
def write(form: str, count: int, sources: bool, as_json: bool, **options: Any) -> None:
    """Write a new text. FORM is a name from `verseloom forms` or a .toml file.

    With no corpus, it learns from the bundled sample of verse.
    """
    from verseloom.request import Request

    corpus = take_corpus(options)
    request = Request(**given(options))
    request.task(form, ())  # A mistake in the options should not wait for the corpus to be read.
    poems = load_model(**corpus).write_many(count, form, **given(options))
    for number, poem in enumerate(poems):
        if number == 0 and request.seed is None:
            click.echo(f"seed {poem.seed}", err=True)
        if as_json:
            click.echo(json.dumps(_record(poem), ensure_ascii=False))
            continue
        if number and (sources or "\n" in poem.text):
            click.echo("\n* * *\n" if "\n\n" in poem.text else "")
        click.echo(poem.text)
        if sources:
            click.echo("\n" + _sources(poem))


def _record(poem: "Poem") -> dict[str, object]:
    spans = [span._asdict() for span in poem.spans]
    return {"text": poem.text, "lines": poem.lines, "seed": poem.seed, "spans": spans}


def _sources(poem: "Poem") -> str:
    width = max(len(span.text) for span in poem.spans)
    places = [
        click.style(f"{span.source}:{span.line}", dim=True) if span.source else "" for span in poem.spans
    ]
    return "\n".join(
        f"  {span.text:{width}}  {at}".rstrip() for span, at in zip(poem.spans, places, strict=True)
    )
