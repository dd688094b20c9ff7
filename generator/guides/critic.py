"""The critic: a small layer that tells, from a pretrained model's inner state, whether a text makes sense.

Likelihood is a poor judge of that, though the model knows. The layer was fitted to readers' marks, and fits
only the model that it was fitted on. `docs/pretrained.md` says how.
"""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from importlib import import_module, resources
from typing import Any

import numpy as np

from verseloom.guides.passes import Critic
from verseloom.language.causal import CausalModel

FAULTS = {"senseless": 18.0, "broken": 12.0, "off the thread": 24.0}
"""What it costs, in nats, to make a text e times less likely to be free of each."""


def fingerprint(model: CausalModel) -> str:
    """A hash of some of the model's weights. It is the same under any name and on any device."""
    some = model.network.get_input_embeddings().weight[:256].detach().bfloat16().float().cpu().numpy()
    return sha256(some.tobytes()).hexdigest()[:16]


def features(layers: Any, numbers: Sequence[int]) -> Any:
    """The states of these layers side by side, each scaled to one size."""
    torch = import_module("torch")
    states = [layers[number].float() for number in numbers]
    return torch.cat([each * each.square().mean(-1, True).rsqrt() for each in states], -1)


def hazards(inputs: Any, weights: Mapping[str, Any]) -> Any:
    """Per piece and fault. Their sum over a line is minus the logarithm of its chance to lack the fault."""
    layer = import_module("torch.nn.functional")
    hidden = layer.gelu(layer.linear(inputs, weights["inner"], weights["inner_bias"]))
    return layer.softplus(layer.linear(hidden, weights["outer"], weights["outer_bias"]))


def critic_for(model: CausalModel) -> Critic | None:
    file = resources.files("verseloom.guides").joinpath(f"critic-{fingerprint(model)}.npz")
    if not file.is_file():
        return None
    with file.open("rb") as opened:
        saved = dict(np.load(opened))
    numbers = saved.pop("layers").tolist()
    weights = {name: model.torch.as_tensor(each).float().to(model.device) for name, each in saved.items()}
    costs = weights["outer"].new_tensor([*FAULTS.values()])
    return lambda layers: -hazards(features(layers, numbers), weights) @ costs
