"""Gives each word its origin, and lets it hold on to that origin through rolls and edits."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from verseloom.corpora.words import fold, normalize
from verseloom.poem import Poem
from verseloom.web.draft import Line, lines_of


def traced(poem: Poem) -> tuple[Line, ...]:
    """A poem's lines. A word that several spans spell belongs to the first."""
    # The spans hold the text's characters in order, but not its spaces.
    owners = [span for span in poem.spans for _ in range(_ink(span.text))]
    lines, line_start = [], 0
    for line in lines_of(poem.text):
        words, cursor = [], line_start
        for word in line.words:
            cursor += _ink(word.before)
            span = owners[min(cursor, len(owners) - 1)]
            words.append(replace(word, source=span.source, line=span.line))
            cursor += _ink(word.text)
        lines.append(replace(line, words=tuple(words)))
        line_start += _ink(line.text)
    return tuple(lines)


def revised(poem: Poem, earlier: Sequence[Line], held: Mapping[int, Sequence[int]]) -> tuple[Line, ...]:
    """A revision's lines. `held` gives by line the words that had to stay, all from 1.

    The engine takes held words for the poet's own, so their origins come from the earlier lines.
    """
    lines = list(traced(poem))
    for place, (line, old) in enumerate(zip(lines, earlier, strict=False)):
        stayed = [word - 1 for word in held.get(place + 1, ())]
        # A line that stayed whole is left as it was typed, where the engine would set it in its own style.
        is_whole = len(stayed) == len(old.words) and _spelling(old) == _spelling(line) and not old.has_gap
        new = old if is_whole else _inherit(line, old, _align(line, old, stayed))
        lines[place] = replace(new, kept=old.kept, opens_stanza=old.opens_stanza or line.opens_stanza)
    return _with_refrains(lines)


def retyped(text: str, old: Line | None) -> Line:
    """A line as the poet typed it. It is kept, or the next roll would take it away."""
    line = Line.of(text, bool(old and old.opens_stanza), kept=True)
    if not old:
        return line
    blocks = SequenceMatcher(None, _spelling(line), _spelling(old), autojunk=False).get_matching_blocks()
    return _inherit(line, old, {new + n: was + n for new, was, size in blocks for n in range(size)})


def _ink(text: str) -> int:
    return len("".join(normalize(text).split()))


def _spelling(line: Line) -> list[str]:
    return [fold(word.text) for word in line.words]


def _inherit(line: Line, old: Line, places: Mapping[int, int]) -> Line:
    words = [
        replace(old.words[places[place]], text=word.text, before=word.before) if place in places else word
        for place, word in enumerate(line.words)
    ]
    return replace(line, words=tuple(words))


def _align(line: Line, old: Line, held: Sequence[int]) -> dict[int, int]:
    """For the new place of each held word, its old one.

    A line may hold "the" twice, so take the placing that leaves neighbours and the line's edges together.
    """
    # The empty words stand for the line's end, and -1 for its start.
    new, was = [*_spelling(line), ""], [*_spelling(old), ""]
    best: dict[int, tuple[int, tuple[int, ...]]] = {-1: (0, ())}
    previous = -1
    for place in (*held, len(old.words)):
        further = {}
        for at in (at for at, word in enumerate(new) if word == was[place]):
            is_own = at < len(line.words) and line.words[at].source is None
            ways = [
                (score + is_own + 2 * ((at == last + 1) == (place == previous + 1)), (*path, at))
                for last, (score, path) in best.items()
                if last < at
            ]
            if ways:
                further[at] = max(ways)
        best, previous = further, place
    return dict(zip(max(best.values())[1], held, strict=False)) if best else {}


def _with_refrains(lines: Sequence[Line]) -> tuple[Line, ...]:
    """All copies of a refrain take their origins from the one that was kept."""
    ranked = sorted(lines, key=lambda line: (line.kept, sum(w.kept + bool(w.source) for w in line.words)))
    known = {tuple(_spelling(line)): line.words for line in ranked}

    def credited(line: Line) -> Line:
        pairs = zip(line.words, known[tuple(_spelling(line))], strict=True)
        words = [replace(word, source=by.source, line=by.line) for word, by in pairs]
        return replace(line, words=tuple(words))

    return tuple(map(credited, lines))
