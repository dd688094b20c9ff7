"""Which guide a request gets."""

from os import PathLike

import numpy as np

from verseloom.corpora.errors import InputError
from verseloom.corpora.progress import Report, silent
from verseloom.guides.builtin import builtin
from verseloom.guides.protocol import AnyGuide, Guide
from verseloom.index.indexed import IndexedCorpus

_KNOWN = 0.8
"""The built-in guide knows more than this share of the words in any English, and fewer in other languages."""
_WORDS_SAMPLED = 400


def choose_guide(
    asked: object, index: IndexedCorpus, given: frozenset[str] = frozenset(), report: Report = silent
) -> AnyGuide | None:
    """The guide that was asked for, or None for the corpus's own counts.

    If none was asked for, English gets the built-in one. `given` has the user's own words.
    """
    if asked == "builtin" or (asked is None and index.derive(is_english)):
        return builtin()
    if asked is None or asked == "none":
        return None
    if isinstance(asked, Guide) and not isinstance(asked, type):
        return asked
    if asked and isinstance(asked, str | PathLike):
        from verseloom.guides.pretrained import ForCorpus
        from verseloom.language.causal import load

        model, lacking = load(asked, report), given.difference(index.words.ids)
        return index.derive(ForCorpus, model, lacking, index.derive(is_english))
    raise InputError(
        f'The guide is "builtin", "none", a pretrained model, or in Python a Guide, not {asked!r}.'
    )


def is_english(index: IndexedCorpus) -> bool:
    """Does the built-in guide know most of the corpus's words, names aside?"""
    ids = index.sample_of_words(_WORDS_SAMPLED)
    numbers = [builtin().number_of(index.corpus.vocabulary[id_]) for id_ in ids[~index.is_name[ids]].tolist()]
    return bool(numbers and np.mean(~builtin().is_kind[numbers]) > _KNOWN)
