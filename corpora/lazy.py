"""Names that a package imports on first use, so that a command loads only what it needs."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any


def on_first_use(package: str, homes: Mapping[str, str]) -> tuple[Callable[[str], Any], Callable[[], Any]]:
    """The `__getattr__` and `__dir__` functions for a package.

    `homes` maps each module under `verseloom` to the names that it supplies, with spaces between them.
    """

    def find(name: str) -> Any:
        for module, names in homes.items():
            if name in names.split():
                found = getattr(import_module(f"verseloom.{module}"), name)
                setattr(sys.modules[package], name, found)
                return found
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return find, lambda: sys.modules[package].__all__
