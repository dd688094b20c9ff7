import click


@click.command(hidden=True)
def serve() -> None:
    raise NotImplementedError
