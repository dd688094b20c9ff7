"""Reads a finished draft, and writes its weakest lines again in the light of both sides.

A line that answers a rhyme had little choice, so the line that opened the rhyme is written again with it.
Each other line stays, if its rhyme and its join to the line before still hold, and is otherwise written anew.
"""

from collections.abc import Iterator
from itertools import pairwise

from verseloom.constraints.forms.form import Form
from verseloom.search.beam import Beam, Entry
from verseloom.search.moves import Move

SHARE = 0.75
"""At most this share of a draft's lines or sentences is written again."""
_GRAFTS, _BEYOND = 12, 4
"""So many new versions are carried through the lines up to the weakest, and through those after it."""
_BEHIND = 6.0
"""Versions that are so far behind the draft, a line after the weakest, are given up."""


def mended(beam: Beam, form: Form, whole: Entry) -> Iterator[Entry]:
    """Ever better versions of a whole draft."""
    allowance = int(SHARE * sum(map(_is_free, whole.stages()[1:])))
    tried: set[bytes] = set()
    while allowance > 0 and (weak := _weakest(stages := whole.stages(), tried)) is not None:
        tried.add(_words(*stages[weak : weak + 2]))
        versions, allowance = _versions(beam, stages, _opening(form, stages, weak), weak, allowance)
        if (best := max([whole, *versions], key=lambda entry: entry.score)) is not whole:
            yield (whole := best)


def _versions(
    beam: Beam, stages: list[Entry], first: int, weak: int, allowance: int
) -> tuple[list[Entry], int]:
    """Whole drafts in which the stages `first` and `weak` are new, and what is left of the allowance."""
    entries = [beam.resumed(stages[first])]
    for number, (start, old) in enumerate(pairwise(stages[first:]), first):
        going = [entry for entry in entries if not entry.draft.place.is_whole]
        if number > weak + 1:
            going = [entry for entry in going if entry.score > start.score - _BEHIND][:_BEYOND]
        if not going:
            break
        if number in (first, weak):
            entries, allowance = beam.again(going, old), allowance - 1
        elif not (entries := beam.follow(going[:_GRAFTS], old)) and allowance > 0:
            entries, allowance = beam.again(going, None), allowance - 1
    return [entry for entry in entries if entry.draft.place.is_whole], allowance


def _is_free(stage: Entry) -> bool:
    """Does it hold none of the user's words?"""
    return all(step.move != Move.GIVE for step in stage.steps)


def _words(start: Entry, end: Entry) -> bytes:
    return end.draft.words[len(start.draft.words) :]


def _weakest(stages: list[Entry], tried: set[bytes]) -> int | None:
    """The number of the untried stage with the lowest score per step, or None if none is left."""
    scores = {
        number: (end.score - start.score) / len(end.steps)
        for number, (start, end) in enumerate(pairwise(stages))
        if _is_free(end) and _words(start, end) not in tried
    }
    return min(scores, key=scores.__getitem__, default=None)


def _opening(form: Form, stages: list[Entry], weak: int) -> int:
    """The stage that opened the weak one's rhyme, if the two alone share it. Otherwise the weak one."""
    labels = [form.lines[start.draft.place.line].rhyme for start in stages[:-1]] if form.lines else []
    if not labels or not labels[weak] or labels.count(labels[weak]) != 2:
        return weak
    first = labels.index(labels[weak])
    return first if _is_free(stages[first + 1]) else weak
