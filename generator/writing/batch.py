"""Runs a request as it asks to be run: here or on other processes, and with a scorer or without."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from math import ceil

from verseloom.corpora.errors import InputError
from verseloom.corpora.progress import silent
from verseloom.draft import Draft
from verseloom.poem import Poem
from verseloom.request import FormName, Request, Rule
from verseloom.writing.material import Material
from verseloom.writing.preparation import writer_for
from verseloom.writing.writer import Scorer, Writer

MOST_TEXTS = 100_000_000
_BEST_OF = 16
"""Where a scorer is given and no number."""


def checked_count(count: int) -> int:
    if not isinstance(count, int) or not 1 <= count <= MOST_TEXTS:
        raise InputError(f"The count is a number from 1 to {MOST_TEXTS:,}, not {count!r}.")
    return count


def run(
    model: Material, form: FormName, rules: tuple[Rule, ...], request: Request, count: int | None
) -> Iterator[Poem]:
    # Not a generator itself, so that a bad request fails where it is made.
    writer, scorer = writer_for(model, form, rules, request), _scorer(request)
    size = (request.best_of or _BEST_OF) if scorer else 1

    def texts() -> Iterator[Poem]:
        with ExitStack() as stack:
            needed = None if count is None else ceil(count * size / writer.chunk_size) - 1
            chunks = _chunks(stack, model, form, rules, request, writer, needed) if needed != 0 else None
            yield from (
                writer.best_texts(count, size, scorer, chunks) if scorer else writer.texts(count, chunks)
            )

    if request.title:
        from verseloom.writing.titles import Titles

        return map(Titles(model.words, writer.plan.task).titled, texts())
    return texts()


def _chunks(
    stack: ExitStack,
    model: Material,
    form: FormName,
    rules: tuple[Rule, ...],
    request: Request,
    writer: Writer,
    needed: int | None,
) -> Iterator[Iterator[Draft]] | None:
    if request.jobs == 1 and request.executor is None:
        return None
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context
    from tempfile import TemporaryDirectory

    from verseloom.writing.jobs import Errand, chunks_from

    if not (path := model.path):
        path = os.path.join(stack.enter_context(TemporaryDirectory()), "model")
        model.save_copy(path)
    # Torch's threads and a GPU's state do not survive a fork.
    context = get_context("spawn") if request.has_pretrained_guide else None
    executor = request.executor or stack.enter_context(ProcessPoolExecutor(request.jobs, context))
    sent = replace(request, seed=writer.seed, executor=None, scorer=None, progress=None)
    ahead = 2 * (request.jobs if request.jobs > 1 else os.cpu_count() or 1)
    return chunks_from(executor, Errand(path, form, rules, sent), ahead, needed)


def _scorer(request: Request) -> Scorer | None:
    if own := request.scorer:
        return lambda texts: map(own, texts)
    if request.rerank:
        from verseloom.language.neural import NeuralScorer

        neural = NeuralScorer(request.rerank, request.progress or silent)
        return lambda texts: [-loss for loss in neural.loss(texts)]
    return None
