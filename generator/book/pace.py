"""How many batches may be in hand at once. More lets more jobs work, and wastes more on clashes."""

MOST_AT_ONCE, _OF_PROSE = 8, 2
_CLEAN_FOR_ONE_MORE = 4


class Pace:
    """It depends only on which batches clashed, so it is the same for any number of jobs."""

    def __init__(self) -> None:
        self._of_poems = 2.0

    def at_once(self, is_long_prose: bool) -> int:
        return _OF_PROSE if is_long_prose else int(self._of_poems)

    def note(self, has_clashed: bool) -> None:
        """Halve after a clash and grow slowly otherwise, which keeps the waste low on any corpus."""
        changed = self._of_poems / 2 if has_clashed else self._of_poems + 1 / _CLEAN_FOR_ONE_MORE
        self._of_poems = min(max(changed, 1), MOST_AT_ONCE)
