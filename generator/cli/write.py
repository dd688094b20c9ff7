"""`verseloom write`: new texts."""

import json
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import click
from click import option

from verseloom.cli.options import (
    corpus_options,
    given,
    group,
    json_option,
    load_model,
    rule_options,
    take_corpus,
)
from verseloom.cli.style import Style, style_options

if TYPE_CHECKING:
    from verseloom.poem import Poem

writing_options = group(
    corpus_options,
    option(
        "-n", "--count", type=click.IntRange(1), default=1, metavar="COUNT", help="So many, all different."
    ),
    option("--seed", type=int, metavar="N", help="The same seed writes the same texts."),
    option("--timeout", type=float, metavar="SECONDS", help="For each text.  [default: 10]"),
    option("--jobs", type=int, metavar="N", help="Processes to use. The texts are the same."),
    option("--order", metavar="N", help="The n of n-gram, or a range such as 3-6.  [default: auto]"),
    option("--temperature", type=float, metavar="T", help="Below 1 favours likely tokens; 0 is greedy."),
    option("--top-k", type=int, metavar="K", help="Only the K likeliest tokens after each context."),
    option("--top-p", type=float, metavar="P", help="Only the likeliest that make up this share."),
    option("--exact", is_flag=True, help="Sample in the model's true proportions. Needs --order."),
    option("--cross-similar", is_flag=True, help="When stuck, cross on a word that is only similar."),
    option("--topic", metavar="WORDS", help='A subject, such as "sea grief".'),
    option("--vectors", type=click.Choice(["corpus", "pretrained"]), help="What knows a topic's words."),
    option("--best-of", type=int, metavar="N", help="Keep the likeliest of so many candidates."),
    option("--rerank", metavar="MODEL", help="Let a neural model pick, such as distilbert/distilgpt2."),
    rule_options,
    option("--max-copy", type=int, metavar="WORDS", help="The longest run to copy.  [default: 8]"),
    option("--allow-verbatim", is_flag=True, help="Turn all of novelty off."),
    option("--sources", is_flag=True, help="Show where each run came from."),
    json_option,
)


@click.command()
@click.argument("form", default="sentence")
@writing_options
@style_options
def write(form: str, count: int, **options: Any) -> None:
    """Write a new text. FORM is a name from `verseloom forms` or a .toml file.

    With no corpus, it learns from the bundled sample of verse.
    """
    from verseloom.request import Request

    corpus = take_corpus(options)
    output = Output(options, corpus["corpus"])
    style = Style(options, corpus)
    Request(**given(options)).task(form, ())  # A mistake in the options should not wait for the corpus.
    output.show(style.judged(load_model(**corpus).write_many(count, form, **given(options))))


class Output:
    def __init__(self, options: dict[str, Any], inputs: Sequence[str]) -> None:
        """Takes its own options out of a command's. `inputs` are the files that the command reads."""
        self._with_sources = options.pop("sources")
        self._as_json = options.pop("as_json")
        self._tells_seed = options["seed"] is None

    def show(self, poems: Iterable["Poem"]) -> None:
        for number, poem in enumerate(poems):
            if number == 0 and self._tells_seed:
                click.echo(f"seed {poem.seed}", err=True)
            if self._as_json:
                click.echo(json.dumps(_record(poem), ensure_ascii=False))
                continue
            if number and (self._with_sources or "\n" in poem.text):
                click.echo("\n* * *\n" if "\n\n" in poem.text else "")
            click.echo(poem.text + (f"\n\n{_sources(poem)}" if self._with_sources else ""))


def _record(poem: "Poem") -> dict[str, object]:
    spans = [span._asdict() for span in poem.spans]
    return {"text": poem.text, "lines": poem.lines, "seed": poem.seed, "spans": spans}


def _sources(poem: "Poem") -> str:
    width = max(len(span.text) for span in poem.spans)
    places = [f"{span.source}:{span.line}" if span.source else "your own" for span in poem.spans]
    return "\n".join(
        f"  {span.text:{width}}  {click.style(place, dim=True)}"
        for span, place in zip(poem.spans, places, strict=True)
    )
