"""Runs a request as it asks to be run: here or on other processes, and with a scorer or without."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from math import ceil

from verseloom.corpora.errors import InputError
from verseloom.corpora.progress import silent
from verseloom.corpora.turns import takes_turns
from verseloom.poem import Poem
from verseloom.request import FormName, Request, Rule
from verseloom.writing.material import Material
from verseloom.writing.preparation import writer_for
from verseloom.writing.writer import Scorer

MOST_TEXTS = 100_000_000
_BEST_OF = 16
"""Where a scorer is given and no number."""


def checked_count(count: int) -> int:
    if not isinstance(count, int) or not 1 <= count <= MOST_TEXTS:
        raise InputError(f"The count is a number from 1 to {MOST_TEXTS:,}, not {count!r}.")
    return count


@takes_turns
def run(
    model: Material, form: FormName, rules: tuple[Rule, ...], request: Request, count: int | None
) -> Iterator[Poem]:
    # Not a generator itself, so that a bad request fails where it is made.
    writer, scorer = writer_for(model, form, rules, request), _scorer(request)
    size = (request.best_of or _BEST_OF) if scorer else 1
    needed = None if count is None else ceil(count * size / writer.chunk_size) - 1
    titled: Callable[[Poem], Poem] | None = None
    if request.title:
        from verseloom.writing.titles import Titles

        titled = Titles(model.words, writer.plan.task).titled

    def texts() -> Iterator[Poem]:
        with ExitStack() as stack:
            chunks = None
            if needed != 0 and (request.jobs > 1 or request.executor):
                from verseloom.writing.jobs import chunks_elsewhere

                chunks = stack.enter_context(
                    chunks_elsewhere(model, form, rules, request, writer.seed, needed)
                )
            found = writer.best_texts(count, size, scorer, chunks) if scorer else writer.texts(count, chunks)
            yield from map(titled, found) if titled else found

    return texts()


def _scorer(request: Request) -> Scorer | None:
    if own := request.scorer:
        return lambda texts: map(own, texts)
    if request.rerank:
        from verseloom.language.neural import NeuralScorer

        neural = NeuralScorer(request.rerank, request.progress or silent)
        return lambda texts: [-loss for loss in neural.loss(texts)]
    return None
