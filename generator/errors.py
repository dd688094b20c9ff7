"""How a search fails."""

from verseloom.corpora.errors import VerseloomError


class SearchError(VerseloomError):
    """No text, or no further text, was found. The message says why and what would help."""

    proved: bool
    """True if there is certainly none; False if time ran out."""

    def __init__(self, message: str, blockers: tuple[str, ...] = (), found: int = 0) -> None:
        super().__init__(message)
        self.blockers = blockers
        """The names of the constraints that stood in the way."""
        self.found = found
        """How many texts came before the failure."""


class Impossible(SearchError):
    proved = True


class TimedOut(SearchError):
    proved = False
