import click


@click.command(hidden=True)
def quotations() -> None:
    raise NotImplementedError
