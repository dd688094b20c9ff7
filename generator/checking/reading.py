"""Reads a text for a request. Whether its first row is a title depends on the form."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import median

from verseloom.checking.form import kept_faults
from verseloom.constraints.forms.form import Form
from verseloom.corpora.errors import InputError
from verseloom.corpora.words import words
from verseloom.manuscript import Manuscript
from verseloom.request import FormName, Request, Rule

_GOES_ON = tuple(",;:.—–-")
_FEW_WORDS, _LONGEST_SMALL_WORD = 4, 4
"""A title has few words, or a capital on each but the small ones."""


def read_for(request: Request, form: FormName, rules: Sequence[Rule], text: str) -> Manuscript:
    def form_for(lines: int) -> Form:
        return request.task(form, rules, usual_lines=lines).form

    plain = Manuscript.read(text)
    if plain.title or len(plain.lines) < 2 or plain.lines[0].gaps:
        return plain
    try:
        return Manuscript.read(text, _opens_with_title(plain, form_for, request))
    except InputError:  # The form cannot have so many lines. That is refused again where it matters.
        return plain


def _opens_with_title(plain: Manuscript, form_for: Callable[[int], Form], request: Request) -> bool:
    first, *others = plain.lines
    count, form = len(plain.lines), form_for(len(plain.lines))
    is_short = 2 * len(first.words) <= median(len(line.words) for line in others)
    goes_on = first.text.endswith(_GOES_ON)
    below, *spaces = (
        len(f"{plain.text[a.range.stop : b.start]} ".splitlines()) - 2 for a, b in pairwise(plain.lines)
    )
    # Where every line has a blank row below it, one says nothing.
    stands_apart = below > min(spaces, default=0) or (below > 0 and is_short)
    if len(form.lines) == count - 1:
        return stands_apart or (is_short and not goes_on)
    is_titled = not first.text.islower() and all(
        word[0].isupper() for word in first.text.split() if len(word) > _LONGEST_SMALL_WORD
    )
    if not stands_apart or goes_on or not (is_short or is_titled or len(first.words) <= _FEW_WORDS):
        return False
    if not form.lines:
        return not first.text.rstrip("”\"’')").endswith((".", "!", "?"))
    if len(form.lines) == count == len(form_for(count + 1).lines):
        # It would make a whole poem, so it is a line unless it cannot be one.
        return is_short and any(kept_faults(form, {0: words(first.text)}, request.ear()))
    return True
