"""`verseloom scan`: syllables, beats, meter and rhyme scheme."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

import click

from verseloom.corpora.errors import InputError

if TYPE_CHECKING:
    from verseloom.constraints.sound.scan import ScannedLine

_MARKS = str.maketrans("10", "/x")


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--pronounce", metavar="FILE", help="Your own pronunciations, one word a line.")
@click.option("--encoding", metavar="NAME", help="The files' encoding, if it is detected wrongly.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each line.")
def scan(files: tuple[str, ...], pronounce: str | None, encoding: str | None, as_json: bool) -> None:
    """Show a poem's beats, meter and rhyme scheme.

    Each FILE is one poem; - is standard input. Above each syllable stands / for a beat or x for none.
    """
    from verseloom.constraints.sound.ear import Ear
    from verseloom.constraints.sound.scan import scan as scan_poem
    from verseloom.corpora.sources import read_text

    ear = Ear(pronounce)
    texts = [read_text(file, encoding) for file in files]
    for number, (file, text) in enumerate(zip(files, texts, strict=True)):
        lines = scan_poem(text, ear)
        if not any(line.beats for line in lines):
            raise InputError(f"{file} has no word that can be pronounced. Only English is scanned.")
        if as_json:
            for line in lines:
                click.echo(json.dumps({"file": file, **asdict(line)}, ensure_ascii=False))
            continue
        if len(files) > 1:
            click.secho("\n" * bool(number) + file, bold=True)
        click.echo("\n".join([*_shown(lines), "", *_summary(lines)]))


def _shown(lines: Sequence["ScannedLine"]) -> Iterator[str]:
    from rich.cells import cell_len

    from verseloom.corpora.words import normalize

    texts = [normalize(line.text).expandtabs() for line in lines]
    width = min(max(map(cell_len, texts)), 72)
    for number, (line, text) in enumerate(zip(lines, texts, strict=True)):
        if number and line.stanza != lines[number - 1].stanza:
            yield ""
        yield click.style(_marks_above(text, line), fg="cyan")
        notes = f"{line.rhyme or '-':2} {len(line.beats):2}  {line.meter or ''}".rstrip()
        yield text + " " * (max(width - cell_len(text), 0) + 2) + click.style(notes, dim=True)


def _marks_above(text: str, line: "ScannedLine") -> str:
    """Each syllable's mark, in the terminal's column of that syllable or as soon after it as is free."""
    from rich.cells import cell_len

    from verseloom.constraints.sound.columns import syllable_places

    places = syllable_places(text, line.syllables)
    columns = accumulate(cell_len(text[start:stop]) for start, stop in pairwise([0, *places]))
    marks: list[str] = []
    for column, mark in zip(columns, line.beats.translate(_MARKS), strict=True):
        marks += " " * (column - len(marks)) + mark
    return "".join(marks)


def _summary(lines: Sequence["ScannedLine"]) -> Iterator[str]:
    meters = Counter(line.meter for line in lines if line.meter)
    yield "Meter: " + ", ".join(f"{meter} ({count})" for meter, count in meters.most_common(4))
    stanzas: dict[int, str] = {}
    for line in lines:
        stanzas[line.stanza] = stanzas.get(line.stanza, "") + (line.rhyme or "-")
    yield "Scheme: " + (" ".join(stanzas.values()) if any(line.rhyme for line in lines) else "unrhymed")
    if guessed := dict.fromkeys(word for line in lines for word in line.guessed):
        yield "Guessed: " + ", ".join(guessed)
