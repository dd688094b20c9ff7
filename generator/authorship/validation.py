"""Cross-validation by whole work: no part of a work is ever learnt from while another part is judged."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

from verseloom.authorship.judge import Attribution, Judge
from verseloom.authorship.methods import Method
from verseloom.authorship.works import Work, deal, windows, without
from verseloom.corpora.errors import InputError


@dataclass(frozen=True)
class HeldOut:
    """A work, or a passage of it, judged without that work."""

    work: str
    author: str
    """Who really wrote it."""
    attribution: Attribution

    @property
    def right(self) -> bool:
        return self.attribution.author == self.author


@dataclass(frozen=True)
class Validation:
    authors: list[str]
    results: list[HeldOut]
    untested: list[str]
    """The authors with one work. They stay candidates, but nothing of theirs can be held out."""

    @property
    def accuracy(self) -> float:
        return sum(result.right for result in self.results) / len(self.results)

    @property
    def confusion(self) -> list[list[int]]:
        """A row for each true author and a column for each answer, in the order of `authors`."""
        pairs = Counter((result.author, result.attribution.author) for result in self.results)
        return [[pairs[author, answer] for answer in self.authors] for author in self.authors]


def cross_validate(
    names: list[str],
    works: Sequence[Work],
    method: Method,
    folds: int,
    words: int | None,
    executor: Executor | None,
) -> Validation:
    counts = Counter(work.author for work in works)
    testable = [work for work in works if counts[work.author] > 1]
    if not testable:
        raise InputError("Cross-validation holds out whole works, so some author needs at least two.")
    dealt = deal(testable, min(folds, max(counts.values())))
    rests = [without(works, held_out) for held_out in dealt]
    judge_fold = partial(_judge_fold, names, method, words)
    judged = executor.map(judge_fold, rests, dealt) if executor else map(judge_fold, rests, dealt)
    results = sorted((each for fold in judged for each in fold), key=lambda each: (each.author, each.work))
    return Validation(names, results, [name for author, name in enumerate(names) if counts[author] == 1])


def _judge_fold(
    names: list[str], method: Method, words: int | None, rest: list[Work], held_out: list[Work]
) -> list[HeldOut]:
    judge = Judge.learn(names, rest, method)
    results = []
    for work in held_out:
        passages = [each for _, each in windows(work.passage, words, words)] if words else [work.passage]
        results += [HeldOut(work.name, names[work.author], each) for each in judge.attribute(passages)]
    return results
