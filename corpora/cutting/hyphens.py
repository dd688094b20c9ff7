"""Words that a line's end has broken: "daugh- ter" is "daughter", but "self- love" keeps its hyphen."""

from collections import Counter
from collections.abc import Callable, Container

import numpy as np

from verseloom.corpora import cmu
from verseloom.corpora.arrays import Flags, Places
from verseloom.corpora.cutting.pieces import Stream
from verseloom.corpora.marks import GLUE, Kind
from verseloom.corpora.words import PLAIN_WORD, word_list

_CONJUNCTIONS = word_list("and or to und oder et ou и или")
_LONGEST_WORD = 60


def mend_broken_words(stream: Stream, prose_lines: Flags, known: Container[str] | None = None) -> None:
    """Join the halves of each broken word.

    `known` holds a corpus's spellings, in small letters. Without it, the stream's own words show how to
    spell.
    """
    lexicon, pieces, hyphens = stream.lexicon, stream.pieces, stream.find("-")
    kinds = lexicon.kinds()
    hyphens = hyphens[~stream.spaced[hyphens] & stream.spaced[hyphens + 1]]
    hyphens = hyphens[(kinds[pieces[hyphens - 1]] == Kind.WORD) & (kinds[pieces[hyphens + 1]] == Kind.WORD)]
    # In verse, a hyphen before a space or a capital is a dash.
    at_end, in_prose = stream.lines[hyphens] != stream.lines[hyphens + 1], prose_lines[stream.lines[hyphens]]
    small = lexicon.lower_case()[pieces[hyphens + 1]]
    hyphens = hyphens[(at_end & in_prose) | (small & (at_end | in_prose))]
    if not len(hyphens):
        return
    is_known = _spelt_whole_in(stream, hyphens) if known is None else known.__contains__

    mended: list[int] = []
    for place in reversed(hyphens.tolist()):
        head, tail = (lexicon.texts[pieces[place + side]] for side in (-1, 1))
        if len(head + tail) >= _LONGEST_WORD or not PLAIN_WORD.fullmatch(head + tail):
            continue
        if tail in _CONJUNCTIONS and not _in_dictionary((head + tail).lower()):
            if stream.lines[place] == stream.lines[place + 1] or prose_lines[stream.lines[place]]:
                pieces[place] = lexicon.id(GLUE + "-")  # "Sun- and moonlight" has no broken word.
            continue
        hyphen = "-" * _is_compound(head, tail, is_known)
        pieces[place - 1] = lexicon.id(head + hyphen + tail)
        mended += (place, place + 1)
        # The marks after the word go with it, or its next line would begin on them.
        after = place + 2
        while not stream.spaced[after] and kinds[pieces[after]] in (Kind.STOP, Kind.PAUSE):
            stream.lines[place + 1 : after + 1] = stream.lines[place]
            after += 1
    stream.remove(mended)


def _is_compound(head: str, tail: str, is_known: Callable[[str], bool]) -> bool:
    """Does the joined word keep its hyphen?

    The text's own spelling decides first, and then the dictionary's. Failing both, it does if each half is a
    word.
    """
    if tail[0].isupper() != head[-1].isupper() or not (head[-1].isalpha() and tail[0].isalpha()):
        return True
    head, tail = head.lower(), tail.lower()
    for has in (is_known, _in_dictionary):
        if has(head + tail) or has(f"{head}-{tail}"):
            return not has(head + tail)
    head, tail = head.rpartition("-")[2], tail.partition("-")[0]
    are_words = all(is_known(half) or _in_dictionary(half) for half in (head, tail))
    return are_words and not _in_dictionary(head + tail)


def _spelt_whole_in(stream: Stream, hyphens: Places) -> Callable[[str], bool]:
    """A test of whether the stream has a word anywhere but as the half of a broken one."""
    lexicon = stream.lexicon
    halves, uses = Counter(stream.texts(np.append(hyphens - 1, hyphens + 1))), np.bincount(stream.pieces)

    def is_whole(text: str) -> bool:
        return text in lexicon and int(uses.take(lexicon.id(text), mode="clip")) > halves[text]

    return lambda word: is_whole(word) or is_whole(word.capitalize())


def _in_dictionary(word: str) -> bool:
    return bool(cmu.entries(word))
