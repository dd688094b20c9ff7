"""Which kind of file a name asks for."""

import os
from collections.abc import Sequence

from verseloom.corpora.atomic import check_writable
from verseloom.corpora.errors import InputError
from verseloom.corpora.source import Spec
from verseloom.printing.typeset import check_typst
from verseloom.storage.outputs import refuse_input


def checked_kind(path: Spec, kinds: Sequence[str], inputs: Sequence[Spec]) -> str:
    """The path's suffix, which must be one of `kinds`.

    A path that cannot be used is refused now, before the search.
    """
    kind = os.path.splitext(path)[1][1:].lower()
    if kind not in kinds:
        raise InputError(f"Cannot tell what to write to {path}. End its name with .{', .'.join(kinds)}.")
    refuse_input(path, inputs)
    check_writable(path)
    if kind == "pdf":
        check_typst()
    return kind
