"""A model that writes from some authors' works."""

from collections.abc import Sequence
from itertools import accumulate, chain

from verseloom.corpora.corpus import Corpus
from verseloom.corpora.source import Source
from verseloom.index.indexed import IndexedCorpus
from verseloom.model import Model
from verseloom.writing.weights import weigh


def model_of(
    groups: Sequence[Sequence[Source]],
    weights: Sequence[float] | None = None,
    tokens: str = "word",
    unit: str = "auto",
) -> Model:
    """Each group is one author's works, and its weight is their share of what is written."""
    firsts = list(accumulate(map(len, groups[:-1]), initial=0))
    shares = weigh(firsts, weights, [()] * len(groups))
    return Model(IndexedCorpus(Corpus.from_sources(chain(*groups), unit)), tokens, shares)
