"""Saved models, and writing files so that nothing is ever lost."""

from verseloom.storage.container import is_model
from verseloom.storage.models import Saved, Settings, check_target, load, save
from verseloom.storage.outputs import refuse_input, write_text

__all__ = ["Saved", "Settings", "check_target", "is_model", "load", "refuse_input", "save", "write_text"]
