"""Poems made out of the draft's own text. Each is a new draft, and the old one stays."""

from dataclasses import replace
from typing import Any

from verseloom.found.erasure import erase
from verseloom.found.transform import transform
from verseloom.printing.erasure import STYLES, erasure_svg
from verseloom.web.draft import Draft
from verseloom.web.records import Record

TRANSFORMS = ("n+7", "cut-up")


def erased(draft: Draft, form: str, options: dict[str, Any]) -> Record:
    """A new draft that is an erasure of this one, with a picture of the page in each style."""
    poem = erase(form, draft.text, **options)
    pictures = {style: erasure_svg(poem.page, poem.kept, style) for style in STYLES}
    return {"draft": draft.with_text(str(poem)).to_record(), "pictures": pictures}


def transformed(draft: Draft, name: str, options: dict[str, Any]) -> Record:
    """A new draft that is this one after N+7 or a cut-up. It has no form or rules."""
    text = transform(name, draft.text, seed=options.get("seed"))
    return {"draft": replace(draft, form="free-verse", options={}).with_text(text).to_record()}
