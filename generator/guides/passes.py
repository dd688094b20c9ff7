"""One pass of a pretrained model over the new nodes of a tree.

They go through it as one sequence, under a mask that shows each its own ancestors and nothing else, as in
SpecInfer (Miao and others, 2024). So the prompt is cached once for all drafts, and no cache is reordered.
"""

from collections.abc import Callable
from inspect import signature
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.arrays import Longs
from verseloom.guides.tree import Node, Tree
from verseloom.language.causal import CausalModel

Critic = Callable[[Any], Any]
"""From each layer's states, a merit for each piece."""
_ROUNDING = 16
"""Two ways to the same chances may differ by so many times the precision of the model's numbers."""


class Head:
    """The model's last layer, cut down to the pieces that are allowed."""

    def __init__(self, model: CausalModel, pieces: Longs) -> None:
        self._model = model
        self._whole = model.network.get_output_embeddings()
        self._name = next(name for name, each in model.network.named_modules() if each is self._whole)
        self.columns = np.full(len(self._whole.weight), -1)
        """Per piece: its place among the allowed ones, or -1."""
        self.columns[pieces] = np.arange(len(pieces))
        self._layer = model.torch.nn.Linear(1, 1, bias=False, device="meta")
        for name, values in self._whole.named_parameters():
            setattr(self._layer, name, model.torch.nn.Parameter(values.detach()[pieces], False))

    def run(self, **inputs: Any) -> Any:
        """The model itself runs it, so that whatever the model does to its scores still applies."""
        network = self._model.network
        network.set_submodule(self._name, self._layer)
        try:
            return network(**inputs)
        finally:
            network.set_submodule(self._name, self._whole)


class Plain:
    """Reads each draft from its start again. That is slow, and works for any model."""

    def __init__(self, model: CausalModel, head: Head, critic: Critic | None = None) -> None:
        self._model, self._head, self._critic = model, head, critic

    def __call__(self, nodes: list[Node]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        with self._model.running():
            logits, merits = self._read(nodes)
            return logits.float().log_softmax(-1).cpu().numpy(), merits.float().cpu().numpy()

    def _read(self, nodes: list[Node]) -> tuple[Any, Any]:
        found: dict[Node, tuple[Any, Any]] = {}
        wanted = set(nodes)
        for node in reversed(nodes):
            if node not in found:
                line = list(node.lineage())[::-1]
                logits, merits = self._run([each.piece for each in line], use_cache=False)
                found |= {each: (logits[each.depth].clone(), merits[each.depth]) for each in wanted & {*line}}
        logits, merits = map(self._model.torch.stack, zip(*map(found.__getitem__, nodes), strict=True))
        return logits, merits

    def _run(self, pieces: list[int], **inputs: Any) -> tuple[Any, Any]:
        ids = self._tensor([pieces])
        output = self._head.run(input_ids=ids, output_hidden_states=bool(self._critic), **inputs)
        return output.logits[0], self._critic(output.hidden_states)[0] if self._critic else ids[0] * 0

    def _tensor(self, values: Any) -> Any:
        return self._model.torch.as_tensor(values, device=self._model.device)


class Masked(Plain):
    """Reads only what is new. The model's attention must follow a mask, and its positions a list."""

    def __init__(self, model: CausalModel, head: Head, critic: Critic | None = None) -> None:
        super().__init__(model, head, critic)
        self._stores: dict[tuple[int, int], Any] = {}
        """By layer, its keys and its values: a row for each slot."""
        self._keyword = (
            "cache" if "cache" in signature(model.network.forward).parameters else "past_key_values"
        )

    def _read(self, nodes: list[Node]) -> tuple[Any, Any]:
        torch, dtype = self._model.torch, self._model.network.dtype
        own = np.array([node.path[-1] for node in nodes])
        sees: NDArray[np.bool_] = np.zeros((len(nodes), 1 + max(node.path.max() for node in nodes)), bool)
        for row, node in enumerate(nodes):
            sees[row, node.path] = True
        is_earlier = np.asarray(sees.any(0))
        is_earlier[own] = False
        slots = np.concatenate([np.flatnonzero(is_earlier), own])
        mask = self._tensor(~sees[None, None][..., slots]).to(dtype) * torch.finfo(dtype).min
        return self._run(
            [node.piece for node in nodes],
            position_ids=self._tensor([[node.depth for node in nodes]]),
            attention_mask=mask.contiguous(),
            use_cache=True,
            **{self._keyword: self._cache(self._tensor(slots), len(own), sees.shape[1])},
        )

    def _cache(self, slots: Any, new: int, size: int) -> Any:
        """A cache that stores the `new` pieces in the last of these slots, and returns what all hold."""

        def exchange(key: tuple[int, int], states: Any) -> Any:
            rows, store = states[0].transpose(0, 1), self._stores.get(key)
            if store is None or len(store) < size:
                room = rows.new_empty((size, *rows.shape[1:]))
                store = self._stores[key] = room if store is None else self._model.torch.cat([store, room])
            return store.index_copy_(0, slots[-new:], rows).index_select(0, slots).transpose(0, 1)[None]

        cache = self._model.transformers.DynamicCache()
        cache.get_seq_length = lambda *_, **__: len(slots) - new
        cache.update = lambda keys, values, layer, *_, **__: (
            exchange((layer, 0), keys),
            exchange((layer, 1), values),
        )
        return cache


def fastest_reader(model: CausalModel) -> type[Plain]:
    """Recurrent models, and those that work out positions for themselves, go wrong under a mask."""
    pieces = model.encode(["One owl sat still, and two flew off to the wood."])[0]
    head = Head(model, np.unique(pieces))

    def chances(kind: type[Plain]) -> NDArray[np.float32]:
        tree = Tree(model.start, kind(model, head))
        tree.read([trunk := tree.below(tree.root, pieces[:3])])
        tree.read(ends := [tree.below(trunk, pieces[3:9]), tree.below(trunk, pieces[8:2:-1])])
        return np.array([end.chances for end in ends])

    expected = chances(Plain)
    try:
        error = abs(chances(Masked) - expected).mean()
    except Exception:  # Each kind of model refuses in its own way.
        return Plain
    precision = max(model.torch.finfo(model.network.dtype).eps, 1e-5)
    return Masked if error < _ROUNDING * precision else Plain
