"""Cutting a stream into units: sentences, or lines where a source has no sentences."""

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.arrays import Flags, Places, runs, skip
from verseloom.corpora.cutting.pieces import Stream
from verseloom.corpora.layout.page import Layout, Parting
from verseloom.corpora.marks import DASH, ELLIPSIS, Kind
from verseloom.corpora.words import FIRST_CJK, is_verbatim, word_list

# In “Who?” Ann asked, the capital after the question mark begins no sentence.
_SPEECH_VERBS = word_list(
    "said says asked asks cried cries exclaimed replied answered inquired enquired demanded whispered "
    "murmured muttered shouted called repeated added continued returned observed echoed gasped"
)


def cut_units(stream: Stream, layout: Layout) -> None:
    """Put one blank between units. Each unit then holds a word, and each sentence ends in a stop or dash."""
    kinds = stream.kinds()
    cut_before = np.zeros(len(kinds), np.bool_)
    cut_before[after_stops(stream, layout.by_line, layout.paragraphs())] = True
    cut_before[_at_line_starts(stream, layout, kinds)] = True
    cuts = np.flatnonzero(cut_before)
    stream.insert(cuts, 0, beside=cuts - 1)
    _trim(stream)
    _supply_stops(stream, layout)


def after_stops(
    stream: Stream, by_line: Flags, paragraphs: NDArray[np.int32], capitals_used: bool | None = None
) -> Places:
    """The places at which a sentence begins after a stop.

    `by_line` and `paragraphs` have an entry for each line.
    A full stop that is a slip for a comma, as in “Go.” she said, is changed in the stream.
    """
    lexicon, pieces, kinds = stream.lexicon, stream.pieces, stream.kinds()
    stops = np.flatnonzero(kinds == Kind.STOP)
    stops = stops[~by_line[stream.lines[stops]]]
    closes = (kinds == Kind.CLOSE) | (kinds == Kind.STOP)
    emoji = np.flatnonzero(kinds == Kind.EMOJI)
    closes[emoji] = stream.lines[emoji] == stream.lines[emoji - 1]
    cuts = skip(stops + 1, closes, 1)
    words = np.flatnonzero(kinds <= Kind.WORD)[1:]
    padded, next_word = np.append(words, [len(pieces) - 1] * 3), np.searchsorted(words, cuts)
    first, second, third = (padded[next_word + step] for step in range(3))  # The words after each stop.

    # A speech tag is a name of one or two words and a verb, right after the closing quote.
    lower, is_verb = lexicon.lower_case()[pieces], lexicon.among(_SPEECH_VERBS)
    tagged = is_verb[pieces[second]] & (second == first + 1)
    tagged |= is_verb[pieces[third]] & (third == first + 2) & ~lower[second]
    tagged &= (cuts > stops + 1) & (first == cuts)
    tagged &= paragraphs[stream.lines[stops]] == paragraphs[stream.lines[first]]

    if capitals_used is None:  # A text without capitals cannot show that a sentence goes on.
        capitals = int(np.count_nonzero(~lower[first[:-1]]))
        capitals_used = not lower[words[:1]].all() or 10 * capitals > len(first)
    closed = kinds[cuts - 1] == Kind.CLOSE
    goes_on = lower[first] & (capitals_used | closed | (pieces[stops] == lexicon.id(ELLIPSIS)))
    goes_on |= tagged | ((kinds[cuts] == Kind.PAUSE) & (pieces[cuts] != lexicon.id(DASH)))
    # A full stop ends its sentence, except for the slip in “Go.” she said.
    full = (pieces[stops] == lexicon.id(".")) | (pieces[stops] == lexicon.id("。"))
    slips = full & closed & lower[first] & (first == cuts) & capitals_used
    pieces[stops[slips]] = lexicon.id(",")
    return cuts.compress((full & ~slips) | ~goes_on)


def _at_line_starts(stream: Stream, layout: Layout, kinds: NDArray[np.uint8]) -> Places:
    """The places at which the layout begins a unit, whether or not a stop comes before."""
    starts = np.flatnonzero(stream.lines[1:] != stream.lines[:-1]) + 1
    lines, earlier = stream.lines[starts], stream.lines[starts - 1]
    sections = np.cumsum(layout.partings == Parting.SECTION)
    paragraphs = layout.paragraphs()
    # A sentence may run on into the next stanza, or into the speech that it introduces.
    dash = stream.pieces[starts - 1] == stream.lexicon.id(DASH)
    runs_on = (kinds[starts - 1] == Kind.PAUSE) & (~dash | layout.verse[lines])
    runs_on |= (kinds[starts - 1] != Kind.STOP) & stream.lexicon.lower_case()[stream.pieces[starts]]
    new_paragraph = (paragraphs[lines] != paragraphs[earlier]) & ~runs_on
    return np.compress(new_paragraph | (sections[lines] != sections[earlier]) | layout.by_line[lines], starts)


def _trim(stream: Stream) -> None:
    """Drop units without a word, and marks that cannot begin a unit."""
    kinds = stream.kinds()
    blanks = np.flatnonzero(kinds == Kind.NONE)
    starts = blanks[:-1] + 1
    firsts = skip(starts, kinds > Kind.WORD, 1)
    sizes = firsts - starts
    leading = runs(starts, sizes)
    wordless = kinds[firsts] == Kind.NONE
    may_lead = np.isin(kinds[leading], (Kind.OPEN, Kind.INVERTED, Kind.SYMBOL, Kind.EMOJI))
    stream.remove(np.append(leading[np.repeat(wordless, sizes) | ~may_lead], firsts[wordless]))


def _supply_stops(stream: Stream, layout: Layout) -> None:
    """Give a full stop to each sentence that was cut short by the end of its paragraph."""
    kinds = stream.kinds()
    blanks = np.flatnonzero(kinds == Kind.NONE)[1:]
    lasts = skip(blanks - 1, (kinds == Kind.CLOSE) | (kinds == Kind.OPEN), -1)
    lasts = lasts[~layout.by_line[stream.lines[lasts]] & (kinds[lasts] != Kind.STOP)]
    lasts = lasts[stream.pieces[lasts] != stream.lexicon.id(DASH)]
    # An emoji serves as a stop, and one after a link would spoil it.
    is_link = np.array(["/" in text and is_verbatim(text) for text in stream.texts(lasts)], np.bool_)
    lasts = lasts[(kinds[lasts] != Kind.EMOJI) & ~is_link]
    texts = stream.texts(lasts)
    stops = np.array(
        [stream.lexicon.id("。" if _takes_round_stop(text) else ".") for text in texts], np.int32
    )
    replaced = kinds[lasts] == Kind.PAUSE
    stream.pieces[lasts[replaced]] = stops[replaced]
    for place, text in zip(lasts.tolist(), texts, strict=True):
        if len(text) > 1 and text.endswith("."):  # An abbreviation's dot has to serve as the stop.
            stream.pieces[place] = stream.lexicon.id(text[:-1])
    stream.insert(lasts[~replaced] + 1, stops[~replaced], beside=lasts[~replaced])


def _takes_round_stop(text: str) -> bool:
    """Is this Chinese or Japanese, whose stop is "。"? Korean's letters lie among theirs, but it uses "."."""
    return text >= FIRST_CJK and not "\uac00" <= text[0] <= "\ud7af"
