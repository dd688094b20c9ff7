"""Has a corpus make the tables that ordinary requests need, so that they can be saved with it."""

from contextlib import suppress
from typing import Any

from verseloom.constraints.forms.library import form_names, load_form
from verseloom.corpora.errors import VerseloomError
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.sounds import Rhyming
from verseloom.language.model import AUTO_ORDERS
from verseloom.language.ranges import RunFinder
from verseloom.language.smoothing import KneserNey
from verseloom.request import Request
from verseloom.writing.material import Material
from verseloom.writing.preparation import writer_for

_WORTH_SAVING = 20_000
"""In tokens. A smaller corpus makes its tables in no time."""


def warm(index: IndexedCorpus) -> None:
    if len(index.corpus.tokens) < _WORTH_SAVING:
        return
    material, first = Material(index), index.corpus.vocabulary[index.corpus.tokens[index.words.positions[0]]]
    _estimate(index)
    _write(material, "sentence")
    _write(material, "sentence", include=first.word)
    _write(material, "free-verse", lines=2)
    if _write(material, "couplet"):
        index.derive(Rhyming)
        for name in form_names():
            # Checking a request works out which words can open its rhymes. A refrain word needs a search.
            if not load_form(name).has_refrain_word:
                with suppress(VerseloomError):
                    writer_for(material, name, (), Request(guide="none"))


def _estimate(index: IndexedCorpus) -> None:
    """What the default language model needs: for `next` after any text, and for `score`."""
    smoothing = KneserNey(index, len(index.corpus.vocabulary), 1)
    smoothing.unigrams(longest=False)
    for length in range(2, AUTO_ORDERS["word"] + 1):
        smoothing.discounts(length, continued=False)
        smoothing.discounts(length - 1, continued=True)
    index.derive(RunFinder)


def _write(material: Material, form: str, **options: Any) -> bool:
    """False where the corpus allows no such text, as when it is not English."""
    with suppress(VerseloomError):
        return bool(next(writer_for(material, form, (), Request(seed=0, **options)).texts(1)))
    return False
