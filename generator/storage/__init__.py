"""Saved models, and writing files so that nothing is ever lost."""

from verseloom.storage.atomic import refuse_input, write_text
from verseloom.storage.container import is_model
from verseloom.storage.models import Saved, Settings, check_target, load, save

__all__ = ["Saved", "Settings", "check_target", "is_model", "load", "refuse_input", "save", "write_text"]
