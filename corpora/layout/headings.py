"""Guessing which lines are headings. One odd line proves nothing, so there are three rules:

- lines that count upwards, as "Canto I" and "Canto II" do;
- lines that stand apart and share a look, such as capitals;
- the title and the title page, which stand above all running text.
"""

import re
from collections import defaultdict

import numpy as np
import regex

from verseloom.corpora.arrays import Flags
from verseloom.corpora.layout.counting import counted_lines
from verseloom.corpora.layout.lines import Lines

_LONGEST_HEADING = 120
_REPEATS = 3  # So many different lines with one look make a pattern.
_FRONT_MATTER = 200  # How many lines a title page and a table of contents may fill.
_LETTERS = re.compile(r"[^\W\d_][\w'’-]*")
_LONG_SMALL_WORD = regex.compile(r"(?<![\p{L}'’-])[\p{Ll}\p{Lo}][\w'’-]{4}")
_SIGN_OF_SENTENCE = re.compile(r"""[,;"“”]|^['‘]|[a-z]{3}[.!?] """)
_BYLINE = re.compile(r"(?i:by|par|von)(?: .*\w)?")
_OPENS_BOOK = re.compile(r"(?:table of )?contents\W*$|copyright\b", re.I)
_IMPRINT = re.compile(r"©|\b(?:copyright|rights reserved|isbn|printed (?:in|by)|published|edition)\b", re.I)
_Look = tuple[str, bool]
"""How a line is written, and whether it stands alone."""


def find_counted(lines: Lines) -> tuple[Flags, Flags]:
    """Which lines are numbered headings, and which are bare numbers, as of a stanza or a page."""
    headings, numbers = np.zeros((2, len(lines)), np.bool_)
    for series in counted_lines(lines, _stand_out(lines)):
        titled = []
        for index, name, rest in series:
            if not rest and name.strip(" -–—[(").lower() in ("", "page", "p."):
                numbers[index] = True
            elif _is_numbered_title(lines, index, name.strip(), rest):
                titled.append(index)
        # Headings have text between them, which the items of a list do not.
        headings[titled] = 1 < len(titled) <= len(lines) // 2
    return headings, numbers


def find_titles(lines: Lines, counted: Flags, verse: bool, punctuated: bool) -> Flags:
    """Which lines are headings by their look and their place. `counted` are already known to be set aside."""
    looks = _looks(lines, counted, verse, punctuated)
    alike: dict[_Look, list[int]] = defaultdict(list)
    for index, look in looks.items():
        alike[look].append(index)
    titles = np.zeros(len(lines), np.bool_)
    for (writing, alone), members in alike.items():
        # A refrain comes back in the same words, and headings do not.
        is_pattern = len({lines.texts[index] for index in members}) >= _REPEATS
        is_like_title = members[0] == 0 and alone and writing != "plain"
        # What a third of all lines do is the writer's style, and marks no heading.
        titles[members] = (is_pattern or is_like_title) and 3 * len(members) <= len(lines)
    titles[: _title_page(lines, titles | counted, looks)] = True
    return titles


def _is_numbered_title(lines: Lines, index: int, name: str, rest: str) -> bool:
    """Is this a heading such as "II. The Owl" or "Day 2: the long road", and not a numbered line of text?"""
    if name and lines.bare[index] and lines.before_gap[index]:
        return True
    return bool(name or lines.before_gap[index] or lines.curt[index]) and (not rest or _is_title_case(rest))


def _stand_out(lines: Lines) -> Flags:
    """Which lines are short and odd enough to be looked at as headings."""
    is_short = (lines.lengths <= _LONGEST_HEADING) & ~lines.spoken
    return np.asarray(is_short & (lines.alone | lines.curt | lines.numbered | lines.upper))


def _looks(lines: Lines, counted: Flags, verse: bool, punctuated: bool) -> dict[int, _Look]:
    """The look of each line that no sentence runs into or out of."""
    runs_on = np.append(lines.small[1:] & (lines.blanks[1:] <= 0), False) | (lines.paused & ~lines.upper)
    after_stop = np.append(True, lines.stopped[:-1])
    # Prose may have no blank lines, and then a short line is a paragraph by itself.
    opens = (lines.blanks > 0) | (after_stop & (lines.upper | (not verse)))
    closes = lines.before_gap | (lines.curt & (punctuated and not verse))
    # Without capitals, a heading shows only by the stop that it lacks between two that have one.
    lacks_stop = lines.bare & punctuated & (lines.before_gap | (closes & np.append(~lines.curt[1:], False)))
    lacks_stop[-1] = False
    looks: dict[int, _Look] = {}
    for index in np.flatnonzero(_stand_out(lines) & ~runs_on & ~counted).tolist():
        numbered = index > 0 and bool(counted[index - 1])
        follows = numbered or index - 1 in looks
        if not (follows or (opens[index] and not lines.small[index])):
            continue
        writing = _writing(lines, index, follows)
        is_odd = lacks_stop[index] and (numbered or (after_stop[index] and lines.alone[index]))
        if writing and (writing != "title case" or closes[index] or (punctuated and lines.curt[index])):
            looks[index] = writing, bool(closes[index])
        elif is_odd and not _SIGN_OF_SENTENCE.search(lines.texts[index]):
            looks[index] = "plain", True
    return looks


def _writing(lines: Lines, index: int, follows_heading: bool) -> str | None:
    """The name of the title-like way in which a line is written, or None.

    One with a stop is more likely speech.
    """
    text, bare = lines.texts[index], lines.bare[index]
    if text.startswith(("# ", "## ", "### ")):
        return "hashes"
    if lines.upper[index]:
        return "capitals" if bare or follows_heading or text[-1] == "." else None
    if _is_title_case(text):
        return "title case" if bare else "subtitle" if follows_heading and lines.before_gap[index] else None
    return None


def _title_page(lines: Lines, headings: Flags, looks: dict[int, _Look]) -> int:
    """How many lines the title page fills: up to the last byline or heading before any running text."""
    last, is_book = -1, False
    for index, text in enumerate(lines.texts[:_FRONT_MATTER]):
        is_byline = bool(_BYLINE.fullmatch(text)) and index > 0 and _is_title_case(f"{text} Name")
        is_book |= is_byline or bool(_OPENS_BOOK.match(text))
        if headings[index] or is_byline or looks.get(index) == ("capitals", True):
            last = index
        elif not _IMPRINT.search(text) and not _is_capitalized(_LETTERS.findall(text)):
            break
    # In a short text, what looks like a title page may be a poem of one word to a line.
    return last + 1 if is_book and 3 * np.count_nonzero(~headings[: last + 1]) < len(lines) else 0


def _is_title_case(text: str) -> bool:
    """Do all the long words, and at least half of all words, have a capital?

    >>> _is_title_case("The Owl and the Moon"), _is_title_case("The Owl sleeps")
    (True, False)
    """
    if _LONG_SMALL_WORD.search(text):
        return False
    words = _LETTERS.findall(text)
    return bool(words) and _is_capitalized(words)


def _is_capitalized(words: list[str]) -> bool:
    return 2 * sum(word[0].isupper() for word in words) >= len(words)
