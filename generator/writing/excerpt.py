"""A part of a large corpus, to write verse from.

Looking ahead takes time in proportion to the corpus, and a poem reads no better for more than a novel:
GPT-2 scores sonnets from 150,000 and from 800,000 tokens alike.
"""

from dataclasses import replace

import numpy as np

from verseloom.corpora.tokens import BOUNDARY
from verseloom.index.indexed import IndexedCorpus
from verseloom.search.task import Task

LARGE = 600_000
"""In tokens."""
_SIZE = 200_000
"""It grows up to threefold where the excerpts would otherwise not cover the corpus."""
_MOST_EXCERPTS = 12
"""All are kept, so that a new seed soon finds its tables built."""
_BLOCK = 2000
"""Tokens kept together, so that a sentence still has its neighbours."""
_SENTENCES_PER_WORD = 1000


def excerpt(whole: IndexedCorpus, task: Task, seed: int) -> tuple[IndexedCorpus, Task]:
    """Blocks from all through the corpus, which the seed picks, and the sentences with required words."""
    size = len(whole.corpus.tokens)
    shares = task.shares or ((0, 1.0),)
    ends = [start for start, _ in shares[1:]] + [size]
    spans = [(end - start) / share for (start, share), end in zip(shares, ends, strict=True)]
    wanted = min(max(max(spans) / _MOST_EXCERPTS, _SIZE), 3 * _SIZE)
    strides = [max(round(span / wanted), 1) for span in spans]
    number = seed % min(max(strides), _MOST_EXCERPTS)
    words = frozenset(word for each in task.constraints for phrase in each.phrases() for word in phrase)

    def build() -> tuple[IndexedCorpus, list[int]]:
        boundaries = np.flatnonzero(whole.corpus.tokens == BOUNDARY.id)
        part = np.searchsorted(ends, boundaries[:-1] + 1, "right").clip(max=len(ends) - 1)
        is_kept = (boundaries[:-1] // _BLOCK + number) % np.array(strides)[part] == 0
        # A part with a few long sentences might otherwise get none.
        is_kept[np.flatnonzero(np.diff(part, prepend=-1))] = True
        for word in words:
            positions = whole.positions_of(word)
            is_kept[
                np.searchsorted(boundaries, positions[:: len(positions) // _SENTENCES_PER_WORD + 1]) - 1
            ] = True
        kept = np.flatnonzero(np.concatenate([[True], np.repeat(is_kept, np.diff(boundaries))]))
        fields = ("tokens", "line_starts", "stanza_starts", "nesting", "line_numbers")
        corpus = replace(
            whole.corpus,
            source_starts=np.searchsorted(kept, whole.corpus.source_starts).clip(max=len(kept) - 1),
            **{name: getattr(whole.corpus, name)[kept] for name in fields},
        )
        return IndexedCorpus(corpus), np.searchsorted(kept, [start for start, _ in task.shares]).tolist()

    index, starts = whole.table("excerpt", (number, shares, words), build, keep=_MOST_EXCERPTS)
    return index, replace(task, shares=tuple(zip(starts, [share for _, share in task.shares], strict=True)))
