from verseloom.revising.reviser import Reviser

__all__ = ["Reviser"]
