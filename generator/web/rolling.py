"""What the page's buttons ask of a model."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from verseloom.corpora.errors import InputError
from verseloom.corpora.progress import Report
from verseloom.manuscript import Range
from verseloom.model import Model
from verseloom.poem import Poem
from verseloom.request import Request
from verseloom.revising.reviser import Reviser
from verseloom.revising.revision import Origin, Revision, Traced
from verseloom.web.draft import Citation, Draft, Mark

_PATIENCE, _PRETRAINED_PATIENCE = 2, 20
"""Seconds for each choice. There may be few, and the search for one more takes all its time."""


class Found(NamedTuple):
    draft: Draft
    shown: str = ""
    """For a choice, the words by which it is offered."""


class Roller:
    def __init__(
        self,
        model: Model,
        draft: Draft,
        form: str,
        options: dict[str, Any],
        cite: Callable[[Origin], Citation | None],
        progress: Report,
    ) -> None:
        self._model, self._draft, self._form, self._cite = model, draft, form, cite
        self._options: dict[str, Any] = options | {"progress": progress}

    def write(self) -> list[Found]:
        return [Found(self._drafted(self._model.write(self._form, **self._options)))]

    def roll(self) -> list[Found]:
        """All that is not kept, written again."""
        return self._rolled(self._reviser().rolls(self._draft.free, count=1))

    def complete(self) -> list[Found]:
        return self._rolled(self._reviser().completions(count=1))

    def roll_line(self, selection: Range) -> list[Found]:
        reviser = self._reviser()
        number, row = _line_at(reviser, selection)
        if not (free := self._free_in(reviser, row)) and not reviser.setting.lines[number - 1].gaps:
            raise InputError("All of that line is kept. Let some of it go, or ask for other lines.")
        return self._rolled(reviser.rolls(free, number, 1))

    def other_lines(self, selection: Range) -> list[Found]:
        """Choices for the selected line that hold its kept words. If all are kept, wholly new lines."""
        reviser = self._reviser(is_choosing=True)
        number, row = _line_at(reviser, selection)
        line = reviser.setting.lines[number - 1]
        marked = self._draft.free
        has_holes = line.gaps or any(marked.issuperset(word.places) for word in line.words)
        free = marked.intersection(row.places) if has_holes else set(row.places)
        return self._choices(reviser.other_lines(number, free), row)

    def other_words(self, selection: Range) -> list[Found]:
        """Choices for the words that the selection touches, kept or not."""
        reviser = self._reviser(is_choosing=True)
        number, _ = _line_at(reviser, selection)
        line = reviser.setting.lines[number - 1]
        if selection.stop > line.range.stop + 1:
            raise InputError("Select words within one line.")
        chosen = [
            word for word in line.parts[1::2] if word.start < selection.stop and selection.start < word.stop
        ]
        chosen = (
            chosen or [word for word in line.parts[1::2] if word.start <= selection.start <= word.stop][:1]
        )
        if not chosen:
            raise InputError("Put the cursor in a word, or select some.")
        whole = Range(chosen[0].start, chosen[-1].stop)
        if len(chosen) == 1 and not (whole in line.gaps and whole.of(self._draft.text)[0] in ".…"):
            return self._choices(reviser.other_words(number, whole), whole)
        return self._choices(reviser.other_lines(number, whole.places), whole)

    def _reviser(self, is_choosing: bool = False) -> Reviser:
        # With the seed, every roll would come up the same. A title is asked of Write alone.
        options = {name: value for name, value in self._options.items() if name not in ("seed", "title")}
        if is_choosing:
            options.setdefault(
                "timeout", _PRETRAINED_PATIENCE if Request(**options).has_pretrained_guide else _PATIENCE
            )
        return self._model.reviser(self._form, self._draft.text, **options)

    def _free_in(self, reviser: Reviser, row: Range) -> set[int]:
        """The free places for a roll of this row, or none if it has no free letter.

        In verse it gives those of the whole draft, since a refrain's other places have a say in what is kept.
        """
        free = self._draft.free
        if not any(self._draft.text[place].isalnum() for place in free.intersection(row.places)):
            return set()
        return free.intersection(row.places) if reviser.setting.is_prose else free

    def _drafted(self, poem: Poem) -> Draft:
        new = Traced.own(f"{poem.title}\n\n" if poem.title else "") + Traced.of(poem)
        marks = tuple(Mark(True, self._cite(origin)) for origin in new.origins)
        return replace(self._draft, text=new.text, marks=marks)

    def _rolled(self, revisions: Iterable[Revision]) -> list[Found]:
        return [Found(self._draft.edited(each.edits, self._cite, is_free=True)) for each in revisions]

    def _choices(self, revisions: Iterable[Revision], part: Range) -> list[Found]:
        """Each revision as a choice. Its new words are marked as kept, since the poet picks them."""
        return [
            Found(self._draft.edited(each.edits, self._cite, is_free=False), each.new_text(part))
            for each in revisions
        ]


def _line_at(reviser: Reviser, selection: Range) -> tuple[int, Range]:
    """The number of the line in which a selection begins, and that row. Prose is one line in many rows."""
    for number, line in enumerate(reviser.setting.manuscript.lines, 1):
        if line.start - len(line.indent) <= selection.start <= line.range.stop + 1 and (
            "\n" not in reviser.setting.text[line.range.stop : selection.start]
        ):
            return 1 if reviser.setting.is_prose else number, line.range
    raise InputError("Put the cursor in a line of the poem. A title is none.")
