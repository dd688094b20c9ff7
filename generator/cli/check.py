"""`verseloom check`: does a text obey a form and rules?"""

import json
from typing import Any

import click

from verseloom.cli.options import given, json_option, rule_options


@click.command()
@click.argument("form")
@click.argument("file")
@rule_options
@click.option("--encoding", metavar="NAME", help="The file's encoding, if it is detected wrongly.")
@json_option
def check(form: str, file: str, encoding: str | None, as_json: bool, **options: Any) -> None:
    """Say where the text in FILE breaks FORM or the rules. FILE may be -.

    For old or free-handed verse, use --strictness loose.
    """
    from verseloom.checking.faults import check as find_faults
    from verseloom.corpora.sources import read_text

    faults = find_faults(form, read_text(file, encoding), **given(options))
    if as_json:
        record = {"ok": not faults, "faults": [fault._asdict() for fault in faults]}
        click.echo(json.dumps(record, ensure_ascii=False))
    else:
        click.echo("\n".join(map(str, faults)) or "ok")
    if faults:
        raise SystemExit(1)
