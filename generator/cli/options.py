"""Options that several commands share. Their names are the fields of a Request, which holds the defaults."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click
from click import option

if TYPE_CHECKING:
    from verseloom.constraints.avoid import Avoid
    from verseloom.corpora.corpus import Corpus
    from verseloom.model import Model

_A_LITTLE = 0.02  # The share of a book's words that its headings may well have.
Command = TypeVar("Command", bound=Callable[..., Any])


def group(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for add in reversed(options):
            command = add(command)
        return command

    return decorate


def _number(name: str, help: str) -> Callable[[Any], Any]:
    return option(name, type=int, metavar="N", help=help)


def _positions(_context: click.Context, _option: click.Parameter, values: tuple[str, ...]) -> dict[int, str]:
    positions: dict[int, str] = {}
    for value in values:
        position, _, word = value.partition("=")
        if not position.strip().isdecimal() or not word:
            raise click.BadParameter(f'give a position and a word, as in 4=moon, not "{value}".')
        if positions.setdefault(int(position), word) != word:
            raise click.BadParameter(f"word {position} is given twice.")
    return positions


def _avoided(_context: click.Context, _option: click.Parameter, paths: tuple[str, ...]) -> "Avoid | None":
    if not paths:
        return None
    from verseloom.constraints.avoid import Avoid

    return Avoid(*map(Path, paths))


def _weights(_context: click.Context, _option: click.Parameter, value: str | None) -> list[float] | None:
    try:
        return None if value is None else [float(weight) for weight in value.split(",")]
    except ValueError:
        raise click.BadParameter(f'give numbers with commas between, as in 2,1, not "{value}".') from None


corpus_options = group(
    option("-c", "--corpus", multiple=True, metavar="SOURCE", help="A file, folder, model or -. Repeatable."),
    option(
        "--weights", callback=_weights, metavar="2,1", help="The share of the text that each -c supplies."
    ),
    option("--tokens", type=click.Choice(["word", "char", "subword"]), help="[default: word]"),
    option("--unit", type=click.Choice(["auto", "sentence", "line"]), default="auto", help="What to learn."),
    option("--encoding", metavar="NAME", help="The files' encoding, if it is detected wrongly."),
)

rule_options = group(
    _number("--min-words", "At least this many words."),
    _number("--max-words", "At most this many words."),
    _number("--min-chars", "At least this many characters."),
    _number("--max-chars", "At most this many characters."),
    _number("--syllables", "Exactly this many syllables in all."),
    _number("--sentences", "Exactly this many sentences."),
    _number("--lines", "Exactly this many lines."),
    option("--include", multiple=True, metavar="WORDS", help="A word or phrase to use. Repeatable."),
    option("--exclude", multiple=True, metavar="WORDS", help="A word or phrase to avoid. Repeatable."),
    option("--start", metavar="WORDS", help="The first words."),
    option("--end", metavar="WORDS", help="The last words."),
    option(
        "--word-at", multiple=True, callback=_positions, metavar="N=WORD", help="Such as 4=moon. Repeatable."
    ),
    _number("--max-word-length", "No word has more letters."),
    option("--vocabulary", metavar="FILE", help="Use only the words in this file."),
    option(
        "--template", metavar="TEXT", help="Your words, with gaps: ___ or {noun} for a word, ... for more."
    ),
    option(
        "--avoid", multiple=True, callback=_avoided, metavar="FILE", help="Repeat no line of it. Repeatable."
    ),
    option("--end-words", metavar="WORDS", help="One line for each word, ending on it."),
    option("--anaphora", metavar="WORDS", help="Every line opens with these."),
    option("--meter", metavar="METER", help='Such as "iambic pentameter" or 0101x1.'),
    option(
        "--strictness", type=click.Choice(["strict", "normal", "loose"]), help="How regular the meter is."
    ),
    option("--scheme", metavar="SCHEME", help='Such as "ABAB CC". x is unrhymed.'),
    option("--rhyme", type=click.Choice(["perfect", "slant", "assonance", "consonance"]), help="The kind."),
    option("--rhyme-with", metavar="WORD", help="End on a rhyme with this."),
    option("--no-rhyme-with", multiple=True, metavar="WORD", help="End no line on a rhyme with this."),
    option("--no-meter", multiple=True, metavar="METER", help="Let no line fall into this meter."),
    option("--alliterate", is_flag=True, help="Three words of each line begin with one sound."),
    option("--pronounce", metavar="FILE", help="Your own pronunciations, one word a line."),
    option("--lipogram", metavar="LETTERS", help="Never use these letters."),
    option("--univocalic", metavar="VOWEL", help="Use no other vowel."),
    option("--tautogram", metavar="LETTER", help="Begin every word with this."),
    option("--snowball", is_flag=True, help="Each word is a letter longer than the last."),
    option("--acrostic", metavar="WORD", help="The lines' first letters spell this."),
    option("--telestich", metavar="WORD", help="The lines' last letters spell this."),
    option("--mesostic", metavar="WORD", help="A letter inside each line spells this."),
    option("--abecedarian", is_flag=True, help="The lines open on A, B, C and so on."),
    option("--matching", metavar="REGEX", help="The text matches this."),
    option("--allow-form-files", is_flag=True, help="Let the form's rules read the files that they name."),
)

json_option = option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


def given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def load_model(**corpus: Any) -> "Model":
    """The model that the corpus options name, with a word on standard error if much was set aside."""
    model = open_model(**corpus)
    tell_of_asides(model.words.corpus)
    return model


def tell_of_asides(corpus: "Corpus") -> None:
    from verseloom.corpora.summary import words_set_aside

    aside, total = words_set_aside(corpus)
    if aside > _A_LITTLE * total:
        click.echo(
            f"Set aside {aside:,} of {total:,} words as headings, speakers or the like. "
            "`verseloom corpus` lists them.",
            err=True,
        )


def open_model(
    corpus: tuple[str, ...], weights: list[float] | None, tokens: str | None, unit: str, encoding: str | None
) -> "Model":
    from verseloom.model import Model

    if corpus:
        return Model.from_files(
            *corpus, weights=weights, tokens=tokens, unit=unit, encoding=encoding, progress=True
        )
    if weights:
        raise click.UsageError("--weights needs a -c for each weight.")
    return Model.sample(tokens or "word", unit)


def take_corpus(options: dict[str, Any]) -> dict[str, Any]:
    """Remove the corpus options from a command's, and return them."""
    return {name: options.pop(name) for name in ("corpus", "weights", "tokens", "unit", "encoding")}
