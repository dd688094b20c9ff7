"""What the page shows beside a draft: its faults, beats and rhyme letters."""

from itertools import accumulate, pairwise

from verseloom.checking.faults import check
from verseloom.checking.form import Fault, kept_faults
from verseloom.constraints.sound.scan import ScannedLine, scan
from verseloom.corpora.words import words
from verseloom.request import Request
from verseloom.web.draft import Draft
from verseloom.web.records import Record


def review(draft: Draft) -> Record:
    request = Request(**draft.options)
    form = request.task(draft.form, (), usual_lines=len(draft.lines)).form
    has_gaps = any(line.has_gap for line in draft.lines)
    whole = {n: line.text for n, line in enumerate(draft.lines) if line.words and not line.has_gap}
    numbers = [place + 1 for place in whole]
    faults = [
        Fault(fault.line and numbers[fault.line - 1], fault.message)
        for fault in (check(draft.form, "\n".join(whole.values()), **draft.options) if whole else ())
        if fault.line or not has_gaps
    ]
    if len(whole) != len(form.lines):
        # `check` stops at a wrong count of lines, but a poet who has typed one wants to hear of that one.
        begun = {place: words(text) for place, text in whole.items()}
        faults += kept_faults(form, begun, request.ear(), request.strictness == "loose")
    return {
        "faults": [fault._asdict() for fault in dict.fromkeys(faults)],
        "unfinished": bool(draft.lines) and (has_gaps or len(draft.lines) < len(form.lines)),
        "is_prose": not form.lines,
        "lines": [*map(_sound, scan(draft.text))] if draft.lines else [],
    }


def _sound(line: ScannedLine) -> Record:
    beats = [line.beats[start:end] for start, end in pairwise(accumulate(line.syllables, initial=0))]
    return {"beats": beats, "meter": line.meter, "rhyme": line.rhyme}
