"""Texts as a tree, in which those that use the common words alike share a branch."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from verseloom.authorship.delta import WordRates
from verseloom.authorship.tables import deltas
from verseloom.authorship.works import Passage
from verseloom.corpora.arrays import Floats

_CONSENSUS_TREES = 10


@dataclass(frozen=True)
class Tree:
    """A text, or else branches."""

    name: str | None = None
    author: str | None = None
    """None for a text in question."""
    branches: tuple["Tree", ...] = ()
    height: float = 0
    """The distance at which the branches join. In a consensus tree, the most steps down to a text."""
    support: float | None = None
    """In a consensus tree, the share of the trees that have this group."""

    def leaves(self) -> list["Tree"]:
        return [leaf for branch in self.branches for leaf in branch.leaves()] or [self]

    def newick(self) -> str:
        """In the format that programs for trees read, with supports in per cent or else lengths."""
        return f"{self._newick()};"

    def _newick(self) -> str:
        if self.name is not None:
            return (
                self.name if re.fullmatch(r"[\w.-]+", self.name) else "'" + self.name.replace("'", "''") + "'"
            )
        if self.support is not None:
            return f"({','.join(branch._newick() for branch in self.branches)}){100 * self.support:.0f}"
        return f"({','.join(f'{each._newick()}:{self.height - each.height:.4g}' for each in self.branches)})"


def cluster_tree(leaves: Sequence[Tree], passages: Sequence[Passage], words: int, method: str) -> Tree:
    trees = list(leaves)
    for left, right, height in _joins(WordRates(passages, words).works, method):
        trees.append(Tree(branches=(trees[left], trees[right]), height=height))
    return trees[-1]


def consensus_tree(leaves: Sequence[Tree], passages: Sequence[Passage], words: int, method: str) -> Tree:
    """The groups that most cluster trees have, each made from more of the commonest words, as in stylo."""
    rates = WordRates(passages, words).works
    votes: Counter[frozenset[int]] = Counter()
    for step in range(1, _CONSENSUS_TREES + 1):
        groups = [frozenset([leaf]) for leaf in range(len(leaves))]
        for left, right, _ in _joins(rates[:, : -(-rates.shape[1] * step // _CONSENSUS_TREES)], method):
            groups.append(groups[left] | groups[right])
        votes.update(groups[len(leaves) :])

    # Two groups that each have a majority share a tree, so one holds the other or they are apart.
    tops = dict(enumerate(leaves))
    for group in sorted((group for group in votes if 2 * votes[group] > _CONSENSUS_TREES), key=len):
        branches = tuple(tops.pop(leaf) for leaf in sorted(group) if leaf in tops)
        height = 1 + max(branch.height for branch in branches)
        tops[min(group)] = Tree(branches=branches, height=height, support=votes[group] / _CONSENSUS_TREES)
    return tops[0]


def _joins(rates: Floats, method: str) -> list[tuple[int, int, float]]:
    """Ward's clustering. Each join makes a new group, numbered on from the texts."""
    from scipy.cluster.hierarchy import linkage

    joins = linkage(deltas(rates, method)[np.triu_indices(len(rates), 1)], "ward")
    return [(int(left), int(right), height) for left, right, height, _ in joins.tolist()]
