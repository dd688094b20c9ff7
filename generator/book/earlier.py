"""The texts that a book already has."""

from verseloom.book.text import Text
from verseloom.constraints import Avoid
from verseloom.corpora.tokenize import tokenize
from verseloom.corpora.tokens import LINE_BREAK


class Earlier(Avoid):
    advice = "use a larger corpus, or plan fewer texts"

    def take(self, *texts: Text) -> None:
        for text in texts:
            self.add(Text(text.title, _as_written(text), ()))

    def is_repeated_by(self, text: Text) -> bool:
        """Judged as the search would, so that a text that it has passed is never turned away."""
        state = self.start()
        lines = filter(None, _as_written(text).split("\n"))
        for token in [token for line in lines for token in (*tokenize(line), LINE_BREAK)]:
            if (further := self.extend(state, token)) is None:
                return True
            state = further
        return not self.accepts(state)

    def __str__(self) -> str:
        return "the rule that no line or sentence comes twice in a book"


def _as_written(text: Text) -> str:
    """The rows of a shape are not lines."""
    return " ".join(text.text.split()) if text.is_prose and text.on_grid else text.text
