"""Saved models, and writing files so that nothing is ever lost."""

from typing import TYPE_CHECKING

from verseloom.corpora.lazy import on_first_use

if TYPE_CHECKING:
    from verseloom.storage.container import is_model
    from verseloom.storage.models import Saved, Settings, load, save
    from verseloom.storage.outputs import check_target, refuse_input, write_text

__all__ = ["Saved", "Settings", "check_target", "is_model", "load", "refuse_input", "save", "write_text"]
if not TYPE_CHECKING:
    __getattr__, __dir__ = on_first_use(
        __name__,
        {
            "storage.container": "is_model",
            "storage.models": "Saved Settings load save",
            "storage.outputs": "check_target refuse_input write_text",
        },
    )
