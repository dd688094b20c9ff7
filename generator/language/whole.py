"""A corpus with what was set aside put back where it stood, for `find` and `originality`."""

from dataclasses import replace

import numpy as np

from verseloom.corpora.arrays import Places, runs
from verseloom.corpora.corpus import Corpus
from verseloom.corpora.marks import STOPS
from verseloom.corpora.tokens import BOUNDARY, Token
from verseloom.index.indexed import IndexedCorpus
from verseloom.language.encoding import UNKNOWN, Encoder


class Whole:
    def __init__(self, index: IndexedCorpus) -> None:
        self.corpus = running = index.corpus
        """Its vocabulary begins with that of the running text, so that an id means the same in both."""
        self.set_aside: Places = np.empty(0, np.intp)
        """The positions of the tokens that were put back."""
        self.added: Places = np.empty(0, np.intp)
        """For each of them and of their boundaries, the position in the running text that it came before."""
        asides = [aside for reading in running.readings for aside in reading.set_aside]
        if not asides:
            return
        texts = {text: number for number, text in enumerate(dict.fromkeys(aside.text for aside in asides))}
        encoded = index.derive(Encoder, None).as_written(list(texts))
        vocabulary, ids = _with_new_tokens(running.vocabulary, encoded.table)
        # Each text is followed by a boundary, which is taken only where one is due.
        ends = np.cumsum(encoded.lengths)
        spelt = np.insert(ids[encoded.entries], ends, BOUNDARY.id)
        which = np.array([texts[aside.text] for aside in asides])
        firsts, sizes = (ends - encoded.lengths + np.arange(len(ends)))[which], encoded.lengths[which]

        is_stop = np.array([token.text in STOPS for token in vocabulary])
        parts = np.array([aside.part for aside in asides])
        positions, sources = _positions_of_asides(running)
        is_between = running.tokens[positions - 1] == BOUNDARY.id
        goes_on = is_between & (parts == "end") & (positions > 1) & ~is_stop[running.tokens[positions - 2]]
        positions -= goes_on
        is_unit = (parts != "start") | is_stop[spelt[firsts + sizes - 1]] | (positions == len(running.tokens))
        sizes += is_between & ~goes_on & is_unit & (sizes > 0)

        at, added = np.repeat(positions, sizes), spelt[runs(firsts, sizes)]
        lines = [aside.line for aside in asides]
        before = np.append([0], np.cumsum(np.bincount(sources, sizes, len(running.readings)), dtype=np.int64))
        self.added = at
        self.set_aside = (at + np.arange(len(at)))[added != BOUNDARY.id]
        self.corpus = replace(
            running,
            vocabulary=vocabulary,
            tokens=np.insert(running.tokens, at, added),
            line_starts=np.insert(running.line_starts, at, False),
            stanza_starts=np.insert(running.stanza_starts, at, False),
            nesting=np.insert(running.nesting, at, 0),
            line_numbers=np.insert(running.line_numbers, at, np.repeat(lines, sizes)),
            source_starts=np.minimum(_bounds(running)[:-1] + before[:-1], len(running.tokens) + len(at) - 1),
            readings=(),
        )


def _with_new_tokens(vocabulary: list[Token], table: list[Token]) -> tuple[list[Token], Places]:
    """A vocabulary that holds all of the table too, and the table's ids in it."""
    new: dict[tuple[str, bool, bool], Token] = {}
    ids = []
    for token in table:
        if token.id == UNKNOWN:
            shape = token.text, token.joins_left, token.joins_right
            token = new.setdefault(shape, replace(token, id=len(vocabulary) + len(new)))
        ids.append(token.id)
    return [*vocabulary, *new.values()], np.array(ids, np.intp)


def _positions_of_asides(corpus: Corpus) -> tuple[Places, Places]:
    """For each aside, the position before which it stood, and its source."""
    bounds, positions = _bounds(corpus).tolist(), []
    for start, stop, reading in zip(bounds, bounds[1:], corpus.readings, strict=False):
        following = np.array([aside.place() for aside in reading.set_aside], np.int32)
        positions.append(start + corpus.line_numbers[start:stop].searchsorted(following))
    return np.concatenate(positions), np.repeat(np.arange(len(positions)), list(map(len, positions)))


def _bounds(corpus: Corpus) -> Places:
    """Where each source starts, and then the end. The last boundary belongs to the last source with words."""
    size = len(corpus.tokens)
    return np.append(np.where(corpus.source_starts < size - 1, corpus.source_starts, size), size)
