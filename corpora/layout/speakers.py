"""Setting aside the speakers' names and stage directions of a play or a transcript."""

import re
from collections import Counter

import numpy as np

from verseloom.corpora.layout.lines import Lines
from verseloom.corpora.words import word_list

_NAME = r"[^\W\d_]{2,20}"
_LABEL = re.compile(
    rf"[_*]?(?:[1-4]\.? )?((?:{_NAME}\.? (?=\w+[:.])){{0,2}}?{_NAME})[_*]?([:.])[_*]?(?:\s+|$)"
)
_DIRECTION = re.compile(r"[\[(_]*(?:(?:Enter|Re-enter|Manet) (?:[A-Z]|an? |two |the [A-Z])|Exit\b|Exeunt\b)")
_EXIT = re.compile(r"(?<=[.!?])\s+[\[(_]*(?:Exit|Exeunt)\b.{0,40}$")
# Ordinary dialogue begins with these, again and again.
_NO_NAMES = word_list(
    "mr mrs ms dr st mme mlle yes no oh ah well good right sure okay ok thanks sorry please maybe never"
)
_LEAST_SHARE_OF_LINES = 1 / 12


def set_speakers_aside(lines: Lines) -> list[int]:
    """Set aside labels such as "ANN:", "Ann:" or "Hor." that come in turns. Return their lines' indices."""
    may_start = (lines.blanks > 0) | ~np.append(False, lines.paused[:-1])
    # A sample is enough to see that a long text is no play.
    suspects = np.flatnonzero((may_start & lines.capital) | lines.numbered).tolist()
    probe = suspects[:: len(suspects) // 200 + 1]
    if 30 * sum(_label(lines.texts[index]) is not None for index in probe) < len(probe):
        return []
    labels = {index: label for index in suspects if (label := _label(lines.texts[index]))}
    like_sentences = {index for index, label in labels.items() if label[2] == "." and not label[1].isupper()}
    abbreviated = _are_names([labels[index] for index in like_sentences], len(lines))
    if not abbreviated:
        labels = {index: label for index, label in labels.items() if index not in like_sentences}
    turns = Counter(label[1] for label in labels.values())
    # The days of a diary and the words of a glossary are labels too, but they do not come back.
    dialogue = sum(count > 1 for count in turns.values()) > 1
    shouted = sum(label[1].isupper() and label[2] == ":" for label in labels.values()) > 1
    if 30 * len(labels) < len(suspects) or not (dialogue or shouted):
        return []

    spoken = [
        index
        for index, label in labels.items()
        if (label[2] == ":" and (dialogue or label[1].isupper()))
        or (dialogue and turns[label[1]] > 1)
        or (abbreviated and lines.blanks[index] > 0)
    ]
    for index in spoken:
        lines.set_part_aside(index, labels[index].span(), "speaker")
    if dialogue and len(spoken) >= _LEAST_SHARE_OF_LINES * len(lines):
        _set_directions_aside(lines, set(spoken))
    return spoken


def _label(text: str) -> re.Match[str] | None:
    label = _LABEL.match(text)
    if label is None or label[1].lower() in _NO_NAMES:
        return None
    return label if label[1].isupper() or label[1].istitle() else None


def _are_names(labels: list[re.Match[str]], lines: int) -> bool:
    """Are labels such as "Hor." names?

    Only if many recur and lead into speeches. Otherwise they are sentences.
    """
    returning = [count for count in Counter(label[1] for label in labels).values() if count > 1]
    with_speech = sum(label.end() < len(label.string) for label in labels)
    return len(returning) > 1 and _LEAST_SHARE_OF_LINES * lines <= sum(returning) < 3 * with_speech


def _set_directions_aside(lines: Lines, spoken: set[int]) -> None:
    """Set aside entrances and exits. One that has a paragraph of its own may run over several lines."""
    inside = False
    for index, text in enumerate(lines.texts):
        new_paragraph = lines.blanks[index] > 0
        if index not in spoken and (_DIRECTION.match(text) or (inside and not new_paragraph)):
            inside = bool((inside or new_paragraph) and not lines.stopped[index])
            lines.set_part_aside(index, (0, len(text)), "direction")
        else:
            inside = False
            if "Ex" in text and (leaving := _EXIT.search(text)):
                lines.set_part_aside(index, leaving.span(), "direction")
