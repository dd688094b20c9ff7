"""`verseloom forms`: the built-in forms."""

import json

import click


@click.command()
@click.argument("name", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each form.")
def forms(name: str | None, as_json: bool) -> None:
    """List the forms. With a NAME, print that form's TOML, to copy and change."""
    from verseloom.constraints.forms.library import form_names, form_toml, load_form

    if name and not as_json:
        click.echo(form_toml(name), nl=False)
        return
    for form in map(load_form, [name] if name else form_names()):
        record = {"name": form.name, "description": form.description, "lines": len(form.lines) or None}
        click.echo(json.dumps(record) if as_json else f"{form.name:12} {form.description}")
