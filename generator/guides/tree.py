"""The drafts that a pretrained model has read. They form a tree, so what they share is read only once."""

from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.arrays import Longs

_AT_ONCE = 256
"""One pass of the model reads at most so many pieces."""
_NO_PATH = np.zeros(0, np.int64)


class Node:
    """A piece, after all the pieces above it. It lives for as long as some draft needs it."""

    chances: NDArray[np.float32]
    """The logarithm of each allowed piece's probability after it."""
    merit: float
    """The critic's marks for it and for all above it."""

    def __init__(self, parent: "Node | None", piece: int, free: list[int]) -> None:
        self.parent, self.piece, self._free = parent, piece, free
        self.depth: int = parent.depth + 1 if parent else 0
        self.path: Longs = _NO_PATH
        """The cache's slots for those above it, and then its own. It is empty until the node is read."""

    def lineage(self) -> Iterator["Node"]:
        """Itself, its parent and so on."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def __del__(self) -> None:
        self._free += self.path[-1:].tolist()


Reader = Callable[[list[Node]], tuple[NDArray[np.float32], NDArray[np.float32]]]
"""For each node, its chances and its own merit. A parent comes before its children, or was read earlier."""


class Tree:
    def __init__(self, start: int, reader: Reader) -> None:
        self._reader = reader
        self._nodes: WeakValueDictionary[tuple[int, int], Node] = WeakValueDictionary()
        self._free: list[int] = []
        self._slots = 0
        self.root = Node(None, start, self._free)
        self.held: list[Node] = []
        """Nodes to remember though no draft needs them yet."""

    def below(self, node: Node, pieces: Iterable[int]) -> Node:
        """Where these pieces lead. Nothing is read yet."""
        for piece in pieces:
            if (child := self._nodes.get(key := (id(node), piece))) is None:
                child = self._nodes[key] = Node(node, piece, self._free)
            node = child
        return node

    def read(self, nodes: Iterable[Node]) -> None:
        """Read these nodes and all above them, in as few passes as may be."""
        unread: dict[Node, None] = {}
        for node in nodes:
            new = takewhile(lambda each: not len(each.path) and each not in unread, node.lineage())
            unread.update(dict.fromkeys(reversed(list(new))))
        waiting = list(unread)
        for first in range(0, len(waiting), _AT_ONCE):
            batch = waiting[first : first + _AT_ONCE]
            for node in batch:
                node.path = np.append(node.parent.path if node.parent else _NO_PATH, self._slot())
            for node, chances, merit in zip(batch, *self._reader(batch), strict=True):
                # A copy, or one long-lived node would keep its whole batch in memory.
                node.chances, node.merit = (
                    chances.copy(),
                    float(merit) + (node.parent.merit if node.parent else 0),
                )

    def _slot(self) -> int:
        if self._free:
            return self._free.pop()
        self._slots += 1
        return self._slots - 1
