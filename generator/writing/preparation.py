"""Joins a request to the material that it is to be written from."""

from collections.abc import Sequence
from dataclasses import replace

from verseloom.constraints.names import NoNames
from verseloom.corpora.errors import InputError
from verseloom.corpora.progress import silent
from verseloom.request import FormName, Request, Rule
from verseloom.search.rules import having
from verseloom.seeds import new_seed
from verseloom.task import Task
from verseloom.writing.edges import check_end_words, with_stops
from verseloom.writing.look import with_case, with_layout
from verseloom.writing.material import Material
from verseloom.writing.writer import Writer

_LONGEST_PARAGRAPH = 400
"""In words. Longer prose gets a guide only on request, as that would take minutes."""


def writer_for(material: Material, form: FormName, rules: Sequence[Rule], request: Request) -> Writer:
    seed = new_seed() if request.seed is None else request.seed
    material, task = with_names(material, request.task(form, rules), request)
    index, task = material.index, _fitted(task, material, request, seed)
    if material.splitter and request.guide not in (None, "none"):
        raise InputError(f"A guide reads whole words, not {material.splitter.kind} tokens.")
    if not material.splitter and (request.guide is not None or _is_guided_by_default(task)):
        from verseloom.guides.choice import choose_guide

        guide = choose_guide(request.guide, index, task.supplied, request.progress or silent)
        task = replace(task, guide=guide)
    if request.topic is not None:
        from verseloom.writing.topic import Topic

        topic = Topic(material.words, request.topic, request.vectors, len(task.form.lines), task.editor)
        task = replace(
            task, constraints=(*task.constraints, topic), topic=request.topic, topic_words=topic.words
        )
    if material.shares:
        if request.exact:
            raise InputError("Exact sampling follows the counts, so it cannot follow weights too.")
        task = replace(task, shares=material.shares)
    if material.splitter:
        from verseloom.writing.spelling import spelt

        index, task = spelt(index, material.words, material.splitter, task)
    return Writer(index, task, seed, request.timeout, request.progress)


def with_names(material: Material, task: Task, request: Request) -> tuple[Material, Task]:
    """The corpus with the cast in it, and the task with its rules on names."""
    own = [phrase for each in having("dictates", task.constraints) for phrase in each.supplies()]
    if request.cast:
        if task.quotes_source:
            raise InputError("A cento or an erasure quotes its source as it stands, so it takes no cast.")
        from verseloom.writing.casting import recast, roles_of

        material, cast = recast(material, roles_of(request.cast))
        task, own = replace(task, constraints=(*task.constraints, cast)), [*own, *cast.names]
    if request.no_names:
        spared = frozenset([word for phrase in own for word in phrase])
        task = replace(task, constraints=(*task.constraints, NoNames(spared)))
    return material, task


def _fitted(task: Task, material: Material, request: Request, seed: int) -> Task:
    """The task with all that its form leaves to the corpus."""
    if not task.quotes_source:
        task = with_layout(task if request.case else with_case(task, material.words), material.words)
    if task.form.has_refrain_word:
        from verseloom.writing.refrain_words import with_refrain_chosen

        task = with_refrain_chosen(task, material.words, seed)
    if task.form.lines:
        check_end_words(task)
        task = with_stops(task, material.words)
    return task


def _is_guided_by_default(task: Task) -> bool:
    if task.form.lines:
        return not (task.decoding and task.decoding.is_exact)
    return task.form.sentences != 1 and not task.decoding and task.usual_words <= _LONGEST_PARAGRAPH
