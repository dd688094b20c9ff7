"""What is to become of each line of a draft: which are written, which follow a refrain, and which stay."""

from collections.abc import Collection

from verseloom.constraints.templates import parse_line
from verseloom.corpora.errors import InputError
from verseloom.corpora.words import words
from verseloom.manuscript import Range
from verseloom.revising.holes import Ending, Hole, Parts, holes_of
from verseloom.revising.setting import Setting


class Scope:
    """Lines count from 0. Those beyond the draft's last are missing, and are written whole."""

    def __init__(
        self,
        setting: Setting,
        free: Collection[int],
        gaps: Collection[int] = (),
        only: int | None = None,
        goes_on: bool = False,
    ) -> None:
        """`free` are places in the text, and `gaps` the lines whose gaps are to be filled.

        With `only`, no other line is written, and others may be at fault. With `goes_on`, prose is continued.
        """
        self.setting, self.only = setting, only
        lines, size = setting.lines, len(setting.form.lines) or 1
        if len(lines) > size and (only is None or only >= size):
            raise InputError(
                f"The draft has {len(lines)} lines, but the form {setting.form.name} has {size}."
            )
        for line in (line for number, line in enumerate(lines) if number in gaps and line.gaps):
            parse_line(line.text)  # It refuses a gap that is only part of a word.
        self._parts = [Parts(setting.text, line, free, number in gaps) for number, line in enumerate(lines)]
        self.holes = holes_of(self._parts, setting.form.copies)
        if goes_on:
            self.holes[0].append(Hole(Range(lines[0].range.stop, lines[0].range.stop), ending=Ending.ANY))

        self.masters = [self._master(number) for number in range(size)]
        """For each line of the form, the line that it copies: itself, or another place of its refrain."""
        places = range(size) if only is None else [n for n in setting.refrain(only) if n < len(lines)]
        self.written = {n for n in places if self.masters[n] == n and (n >= len(lines) or self.holes[n])}
        self.changed = [number for number in places if self._changes(number)]
        if not self.changed:
            raise InputError("All of the draft is kept, so there is nothing to write.")

    @property
    def old_words(self) -> list[str]:
        """The words that are to be replaced."""
        return [
            word for holes in self.holes for hole in holes for word in words(hole.range.of(self.setting.text))
        ]

    def is_as_master(self, number: int) -> bool:
        """Is this line in the draft, with the words and so the holes of its master?"""
        master = self.masters[number]
        return (
            max(number, master) < len(self._parts)
            and self._parts[number].spelling == self._parts[master].spelling
        )

    def is_spare(self, number: int) -> bool:
        """Is there no kept word in this line?"""
        return number >= len(self._parts) or self._parts[number].is_all_free

    def _master(self, number: int) -> int:
        places = self.setting.refrain(number)
        if self.only in places:
            return self.only
        return next((place for place in places if not self.is_spare(place)), places[0])

    def _changes(self, number: int) -> bool:
        return self.masters[number] in self.written if self.is_as_master(number) else self.is_spare(number)
