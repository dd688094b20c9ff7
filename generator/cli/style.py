"""Writing like some known authors and unlike others."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import click
from click import option

from verseloom.cli.options import group, load_model, tell_of_asides
from verseloom.corpora.errors import InputError

if TYPE_CHECKING:
    from verseloom.model import Model
    from verseloom.poem import Poem

style_options = group(
    option("--known", metavar="DIR", help="Authors, as for `attribute`, for --like and --unlike."),
    option("--like", metavar="AUTHORS", help="One author, or a blend such as ann=70,bob=30."),
    option("--unlike", multiple=True, metavar="AUTHOR", help="An author to sound unlike. Repeatable."),
)
_WORDS_JUDGED = 5000


class Style:
    def __init__(self, options: dict[str, Any], corpus: dict[str, Any]) -> None:
        """Takes its own options out of a command's, and supplies the scorer."""
        known, like, unlike = options.pop("known"), options.pop("like"), options.pop("unlike")
        self._authors = None
        if not (known or like or unlike):
            return
        if not (known and like):
            raise InputError("To write in a style, give both --known and --like.")
        from verseloom.authorship import Authors

        self._shares = _shares(like)
        self._authors = Authors.load(known, encoding=corpus["encoding"])
        options["scorer"] = self._authors.likeness(self._shares, unlike)

    def model(self, corpus: dict[str, Any]) -> "Model":
        """The model of the corpus options, or without a corpus, that of the liked authors' works."""
        if corpus["corpus"] or corpus["weights"] or not self._authors:
            return load_model(**corpus)
        from verseloom.authorship.imitating import model_of

        shares = {name: share for name, share in self._shares.items() if share}
        works = list(map(self._authors.sources, shares))
        model = model_of(works, list(shares.values()), corpus["tokens"] or "word", corpus["unit"])
        tell_of_asides(model.words.corpus)
        return model

    def judged(self, poems: Iterable["Poem"]) -> Iterator["Poem"]:
        """The poems, and after them a word on whom they are attributed to."""
        words: list[str] = []
        for poem in poems:
            if self._authors and len(words) < _WORDS_JUDGED:
                words += poem.text.split()
            yield poem
        if self._authors:
            try:
                found = self._authors.attribute(" ".join(words))
                click.echo(f"Attributed to {found.author}, with confidence {found.confidence:.2f}.", err=True)
            except InputError as error:
                click.echo(f"Not attributed. {error}", err=True)


def _shares(like: str) -> dict[str, float]:
    parts = [part.partition("=") for part in like.split(",")]
    try:
        return {name.strip(): float(share or 1) for name, _, share in parts}
    except ValueError:
        raise InputError(f'--like takes an author, or a blend such as ann=70,bob=30, not "{like}".') from None
