"""`verseloom transform`: n+7, cut-up and diastic."""

import json
import os
from contextlib import suppress
from typing import Any

import click
from click import option

from verseloom.cli.options import json_option
from verseloom.corpora.errors import InputError
from verseloom.seeds import new_seed


@click.command()
@click.argument("name")
@click.argument("file")
@option("--meter", is_flag=True, help="n+7: give each noun one with the same syllables and stress.")
@option("--pronounce", metavar="FILE", help="n+7: your own pronunciations, one word a line.")
@option("--piece", type=int, metavar="WORDS", help="cut-up: the size of a piece.  [default: 2 to 5]")
@option("--seed", type=int, metavar="N", help="cut-up: the same seed gives the same text.")
@option("--key", metavar="WORDS", help="diastic: what to spell.  [default: the text's first words]")
@option("--stanzas", type=int, metavar="N", help="diastic: spell the key so many times.  [default: 1]")
@option("--encoding", metavar="NAME", help="The file's encoding, if it is detected wrongly.")
@option("-o", "--output", metavar="FILE", help="Write a .txt or .md file, in the encoding of FILE.")
@json_option
def transform(
    name: str, file: str, encoding: str | None, output: str | None, as_json: bool, **options: Any
) -> None:
    """Make a new text of FILE by a procedure. NAME is n+7 (or n+3, n-1...), cut-up or diastic."""
    from verseloom.corpora.atomic import replacing
    from verseloom.found import transform as procedures
    from verseloom.storage.outputs import refuse_input

    is_by_chance = procedures.kind_of(name)[0] == "cut-up"
    if output is not None:
        kinds = (".json", ".jsonl") if as_json else (".txt", ".md")
        if os.path.splitext(output)[1].lower() not in ("", *kinds):
            raise InputError(
                f"Cannot write {output}: this is plain text. End its name with {' or '.join(kinds)}."
            )
        refuse_input(output, [file, *filter(None, [options["pronounce"]])])
    text, encoding = _read(file, encoding)
    if tells_seed := is_by_chance and options["seed"] is None:
        options["seed"] = new_seed()
    text = procedures.transform(name, text, **options) + "\n" * (name == "diastic")
    if tells_seed:
        click.echo(f"seed {options['seed']}", err=True)
    if as_json:
        record = {"name": name, "text": text} | ({"seed": options["seed"]} if is_by_chance else {})
        text, encoding = json.dumps(record, ensure_ascii=False) + "\n", "utf-8"
    if output is None:
        click.echo(text.removeprefix("\ufeff").encode("utf-8", "replace"), nl=False)
    else:
        with replacing(output) as written:
            written.write(text.encode(encoding))


def _read(file: str, encoding: str | None) -> tuple[str, str]:
    """Plain text and Markdown as they stand, line ends and all, with their encoding. Of others, the text."""
    from verseloom.corpora.readers.decoding import decode
    from verseloom.corpora.source import SECTION_MARK
    from verseloom.corpora.sources import read_bytes, read_file, read_text
    from verseloom.corpora.words import with_line_feeds

    if "#" in file and not os.path.exists(file):  # A column of a table.
        return read_text(file, encoding), "utf-8"
    source = read_bytes("stdin" if file == "-" else file, data := read_file(file), encoding)
    with suppress(InputError):  # It may be compressed.
        if source.format in ("text", "markdown"):
            clean, found = decode(file, data, encoding)
            if found == "utf-16":  # So that the order of its bytes is kept too.
                found += "-be" if data.startswith(b"\xfe\xff") else "-le"
            if with_line_feeds((raw := data.decode(found)).removeprefix("\ufeff")) == clean:
                return raw, found
    return source.text.replace(SECTION_MARK, ""), "utf-8"
