"""Desks in other processes."""

import pickle
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from verseloom.book.desk import Desk, Order
from verseloom.book.entry import CorpusChoice, Entry
from verseloom.book.text import Text
from verseloom.constraints import Avoid
from verseloom.model import Model
from verseloom.request import Request
from verseloom.writing.pool import one_thread, process_pool

Promise = Callable[[], list[Text]]
Submit = Callable[[Order, Avoid], Promise]


@contextmanager
def workers(jobs: int, entries: Sequence[Entry], models: Mapping[CorpusChoice, Model]) -> Iterator[Submit]:
    uses_torch = any(
        Request(guide=entry.options.get("guide")).has_pretrained_guide or "rerank" in entry.options
        for entry in entries
    )
    with process_pool(jobs, uses_torch) as pool:
        paths = {choice: Path(pool.folder, str(number)) for number, choice in enumerate(models)}
        for choice, model in models.items():
            model.save_copy(paths[choice])
        plan = Path(pool.folder, "plan")
        plan.write_bytes(pickle.dumps((entries, paths)))
        yield lambda order, earlier: pool.submit(_write, plan, order, earlier).result


def _write(plan: Path, order: Order, earlier: Avoid) -> list[Text]:
    with one_thread():
        return _desk(plan).write(order, earlier)


@cache
def _desk(plan: Path) -> Desk:
    entries, paths = pickle.loads(plan.read_bytes())
    return Desk(entries, cache(lambda choice: Model.load(paths[choice])))
