"""What the commands about known authors share."""

from collections.abc import Iterable

from click import option

from verseloom.cli.options import group

known_options = group(
    option(
        "--known",
        required=True,
        multiple=True,
        metavar="DIR",
        help="A folder for each author, files named Author_Title.txt, or what `learn` saved. Repeatable.",
    ),
    option("--encoding", metavar="NAME", help="The files' encoding, if it is detected wrongly."),
)
method_option = option(
    "--method", default="combined", metavar="NAME", help="combined, language-model, burrows or cosine."
)


def read_texts(files: Iterable[str], encoding: str | None) -> dict[str, str]:
    """The texts in question. One that is too short is refused now, before any learning."""
    from verseloom.authorship.works import read_questioned
    from verseloom.corpora.sources import read_text

    texts = {file: read_text(file, encoding) for file in dict.fromkeys(files)}
    for file, text in texts.items():
        read_questioned(text, "Standard input" if file == "-" else file)
    return texts


def check_table_target(path: str | None, inputs: Iterable[str]) -> None:
    from verseloom.corpora.atomic import check_writable
    from verseloom.corpora.errors import InputError
    from verseloom.storage import refuse_input

    if path is not None:
        if not path.lower().endswith(".csv"):
            raise InputError(f"Cannot write a table to {path}. End its name in .csv.")
        check_writable(path)
        refuse_input(path, inputs)


def percent(probability: float) -> str:
    # Rounding must not promise certainty.
    return ">99%" if probability > 0.99 else "<1%" if probability < 0.01 else f"{probability:.0%}"
