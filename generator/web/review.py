"""What the page shows about a draft: its lines and gaps, faults, beats and rhyme letters."""

from itertools import accumulate, pairwise
from typing import Any

from verseloom.checking.faults import check
from verseloom.checking.form import Fault
from verseloom.constraints.sound.scan import ScannedLine, scan
from verseloom.manuscript import Line, Manuscript
from verseloom.revising.setting import Setting
from verseloom.web.draft import Offsets
from verseloom.web.records import Record


def review(form: str, text: str, options: dict[str, Any]) -> Record:
    setting = Setting(form, text, (), options)
    lines = setting.manuscript.lines
    has_gaps, size = any(line.gaps for line in lines), len(setting.form.lines)
    whole = {number: line.text for number, line in enumerate(lines) if not line.gaps}
    faults = check(form, text, **options) if lines and not has_gaps else []
    if not setting.is_prose and (has_gaps or len(lines) != size):
        # `check` stops at a wrong count of lines, but a poet who has typed one wants to hear of that one.
        faults = [fault for fault in faults if len(lines) > size and not fault.line]
        faults += [*setting.form_faults(whole), *setting.rule_faults(whole)]
    record = outline(setting.manuscript)
    for number, described in enumerate(record["lines"]):
        described["refrain"] = places[0] if len(places := setting.refrain(number)) > 1 else None
    return record | {
        "faults": [*map(Fault._asdict, sorted(dict.fromkeys(faults), key=lambda fault: fault.line or 0))],
        "unfinished": bool(lines) and (has_gaps or len(lines) < size),
    }


def outline(manuscript: Manuscript, is_heard: bool = True) -> Record:
    """As much of a review as needs no form."""
    offsets, lines = Offsets(manuscript.text), manuscript.lines
    rows = [
        "\n" * (manuscript.text.count("\n", one.start, two.start) > 1) + two.text
        for one, two in pairwise([*lines[:1], *lines])
    ]
    sounds = scan("\n".join(rows)) if is_heard else []
    return {
        "title": manuscript.title and offsets.record(manuscript.title.range),
        "lines": [
            offsets.record(line.range)
            | {"gaps": [*map(offsets.record, line.gaps)]}
            | (_sound(line, sounds[number], offsets) if is_heard else {})
            for number, line in enumerate(lines)
        ],
    }


def _sound(line: Line, scanned: ScannedLine, offsets: Offsets) -> Record:
    beats = [scanned.beats[start:end] for start, end in pairwise(accumulate(scanned.syllables, initial=0))]
    words = [offsets.record(word) | {"beats": own} for word, own in zip(line.words, beats, strict=False)]
    return {"words": words, "meter": scanned.meter, "rhyme": scanned.rhyme}
