"""`verseloom write`: new texts."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click
from click import option

from verseloom.cli.options import (
    corpus_options,
    given,
    group,
    json_option,
    rule_options,
    take_corpus,
)
from verseloom.cli.style import Style, style_options
from verseloom.corpora.progress import Report, reporting, silent

if TYPE_CHECKING:
    from verseloom.art import Shape
    from verseloom.poem import Poem

writing_options = group(
    corpus_options,
    option(
        "-n", "--count", type=click.IntRange(1), default=1, metavar="COUNT", help="So many, all different."
    ),
    option("--seed", type=int, metavar="N", help="The same seed writes the same texts."),
    option(
        "--timeout",
        type=float,
        metavar="SECONDS",
        help="For each text.  [default: 10, or more if need be]",
    ),
    option("--jobs", type=int, metavar="N", help="Processes to use. The texts are the same."),
    option(
        "--guide",
        metavar="GUIDE",
        help="builtin, none, or a pretrained model such as HuggingFaceTB/SmolLM2-360M.  "
        "[default: builtin for English verse and paragraphs]",
    ),
    option("--beam", type=int, metavar="N", help="Drafts kept at once. More is slower and better."),
    option("--order", metavar="N", help="The n of n-gram, or a range such as 3-6.  [default: auto]"),
    option("--temperature", type=float, metavar="T", help="Below 1 favours likely tokens; 0 is greedy."),
    option("--top-k", type=int, metavar="K", help="Only the K likeliest tokens after each context."),
    option("--top-p", type=float, metavar="P", help="Only the likeliest that make up this share."),
    option("--exact", is_flag=True, help="Sample in the model's true proportions. Needs --order."),
    option("--cross-similar", is_flag=True, help="When stuck, cross on a word that is only similar."),
    option("--topic", metavar="TEXT", help='Such as "sea night". A pretrained guide takes any phrase.'),
    option("--vectors", type=click.Choice(["corpus", "pretrained"]), help="What knows a topic's words."),
    option("--best-of", type=int, metavar="N", help="Candidates for --rerank or --like.  [default: 16]"),
    option("--rerank", metavar="MODEL", help="Let a neural model pick, such as distilbert/distilgpt2."),
    rule_options,
    option("--max-copy", type=int, metavar="WORDS", help="The longest run to copy.  [default: 8]"),
    option("--allow-verbatim", is_flag=True, help="Turn all of novelty off."),
    option("--cento", is_flag=True, help="Quote whole lines of the corpus, and credit each."),
    option("--title", is_flag=True, help="Give each text a title."),
    option("--case", type=click.Choice(["line", "sentence", "lower"]), help="[default: as in the corpus]"),
    option("--cast", multiple=True, metavar="OLD=NEW", help="Such as Holmes=Priya, or Priya. Repeatable."),
    option("--no-names", is_flag=True, help="Use none of the corpus's names."),
    option("--sources", is_flag=True, help="Show where each run came from."),
    option("--shape", metavar="SHAPE", help="Fill a diamond, wave, circle, or the mask drawn in a file."),
    option("--size", type=int, metavar="COLUMNS", help="The width of a built-in shape.  [default: 36]"),
    option("-o", "--output", metavar="FILE", help="Write a .txt, .md, .html, .svg or .jsonl file."),
    json_option,
)
_JSON_KINDS = ("json", "jsonl")
_EXTRAS = ("title", "notice", "kept")
"""What only some poems have."""
_FILE_OPTIONS = ("vocabulary", "pronounce", "known", "shape")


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
    output = Output(options, [form, *corpus["corpus"]])
    style = Style(options, corpus)
    layout = Layout(form, options)
    Request(**given(options)).task(form, ())  # A mistake in the options should not wait for the corpus.
    model = style.model(corpus)
    with output.waiting(options) as progress:
        poems = model.write_many(count, form, *layout.rules, progress=progress, **given(options))
        output.show(map(layout.apply, style.judged(poems)))


class Layout:
    def __init__(self, form: str, options: dict[str, Any]) -> None:
        """Takes its own options out of a command's."""
        from verseloom.constraints.forms.library import load_tables

        outline, size = options.pop("shape"), options.pop("size")
        self._mesostic: Any = options["mesostic"] or load_tables(form).rules.get("mesostic")
        self.rules: list[Shape] = []
        """What the search must obey besides the options."""
        if outline is not None:
            from verseloom.art import layout, shape

            self.rules.append(shape.Shape(outline, size))
            options.update(layout.options_for_shape(form, given(options)))
        elif size is not None:
            raise click.UsageError("--size is the width of a --shape.")

    def apply(self, poem: "Poem") -> "Poem":
        if not (self.rules or self._mesostic):
            return poem
        from verseloom.art import lay_out
        from verseloom.constraints import Mesostic

        return lay_out(poem, self.rules[0] if self.rules else Mesostic(self._mesostic))


class Output:
    def __init__(self, options: dict[str, Any], inputs: Sequence[str]) -> None:
        """Takes its own options out of a command's. `inputs` are the files that the command reads."""
        self._report: Report = silent
        self._with_sources = options.pop("sources") or bool(options.get("cento"))
        self._as_json = options.pop("as_json")
        self._tells_seed = options["seed"] is None
        self._path = options.pop("output")
        self._inputs = [*inputs, *filter(None, map(options.get, _FILE_OPTIONS))]
        self._inputs += options["avoid"].files if options.get("avoid") else []
        if self._path is not None:
            from verseloom.art.pages import check_output

            self._kind = check_output(self._path, self._inputs, _JSON_KINDS)
            if self._as_json and self._kind not in _JSON_KINDS:
                raise click.UsageError("With --json, the name of the output ends in .json or .jsonl.")

    @contextmanager
    def waiting(self, options: dict[str, Any]) -> Iterator[Report | None]:
        """A pretrained model takes long enough to need a word of progress."""
        from verseloom.request import Request

        is_slow = options["rerank"] or Request(guide=options["guide"]).has_pretrained_guide
        with reporting(bool(is_slow)) as self._report:
            yield self._report if is_slow else None

    def show(self, poems: Iterable["Poem"]) -> None:
        if self._path is None:
            self._print(self._with_seed(poems))
            return
        found: list[Poem] = []
        try:
            found.extend(self._with_seed(poems))
        finally:
            # A search that fails or is interrupted does not cost the texts that it had found.
            if found:
                self._save(found)

    def _with_seed(self, poems: Iterable["Poem"]) -> Iterator["Poem"]:
        for number, poem in enumerate(poems):
            self._report("")
            if number == 0 and self._tells_seed:
                click.echo(f"seed {poem.seed}", err=True)
            yield poem

    def _print(self, poems: Iterable["Poem"]) -> None:
        from verseloom.poem import divider

        for number, poem in enumerate(poems):
            if self._as_json:
                click.echo(_record(poem))
                continue
            before = (divider(str(poem)) or "\n" * self._with_sources) if number else ""
            click.echo(before + str(poem) + (f"\n\n{_sources(poem)}" if self._with_sources else ""))

    def _save(self, poems: Sequence["Poem"]) -> None:
        from verseloom.art.pages import page
        from verseloom.storage import write_text

        if self._kind in _JSON_KINDS:
            text = "".join(f"{_record(poem)}\n" for poem in poems)
        else:
            # Bare text can go straight back into `check` and `revise`.
            text = page(poems, self._kind, credits=self._kind != "txt" or self._with_sources)
        write_text(self._path, text, self._inputs)


def _record(poem: "Poem") -> str:
    spans = [span._asdict() for span in poem.spans]
    record = {"text": poem.text, "lines": poem.lines, "seed": poem.seed, "spans": spans}
    return json.dumps(
        record | {key: value for key in _EXTRAS if (value := getattr(poem, key, None))}, ensure_ascii=False
    )


def _sources(poem: "Poem") -> str:
    width = max(len(span.text) for span in poem.spans)
    places = [f"{span.source}:{span.line}" if span.source else "your own" for span in poem.spans]
    rows = [
        f"  {span.text:{width}}  {click.style(place, dim=True)}"
        for span, place in zip(poem.spans, places, strict=True)
    ]
    return "\n".join(filter(None, [*rows, getattr(poem, "notice", "")]))
