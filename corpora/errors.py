"""The errors that every layer shares."""


class VerseloomError(Exception):
    """Base of every error that Verseloom raises on purpose."""


class InputError(VerseloomError, ValueError):
    """A source, an option or a form that cannot be used. The message names the cause."""
