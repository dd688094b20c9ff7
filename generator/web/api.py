"""What the page can ask for. `app.py` lists the methods that answer POST /api/NAME."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from verseloom.checking.reading import read_for
from verseloom.corpora.errors import InputError
from verseloom.corpora.source import Source
from verseloom.corpora.sources import read_bytes
from verseloom.manuscript import Manuscript
from verseloom.model import Model
from verseloom.request import Request
from verseloom.revising.opening import draft_of
from verseloom.web import fields
from verseloom.web.draft import Citation, Draft, Offsets
from verseloom.web.drafts import Drafts
from verseloom.web.exports import export
from verseloom.web.guard import MOST_UPLOAD_BYTES
from verseloom.web.migration import read_draft
from verseloom.web.own_forms import Forms
from verseloom.web.procedures import TRANSFORMS, erased, transformed
from verseloom.web.records import Record, optional, parse, required
from verseloom.web.review import outline, review
from verseloom.web.rolling import Found, Roller
from verseloom.web.searches import Searches, Ticket
from verseloom.web.shelf import Shelf
from verseloom.web.store import Folder, Receipt

_LONGEST_NAME = 200
_NO_RULES = "free-verse"
_MOST_CHARACTERS = 20_000
"""A longer draft is saved, but not searched or reviewed."""


class Api:
    def __init__(self, home: Path, given: tuple[str, Model] | None = None) -> None:
        self._shelf = Shelf(home / "texts", given)
        self._drafts = Drafts(home, partial(read_draft, shelf=self._shelf))
        self._forms = Forms(home / "forms")
        self._searches = Searches()

    def start(self, _asked: Record) -> Record:
        """All that a page needs to begin, or to catch up with another."""
        drafts, warnings = _listing(self._drafts.present)
        return {
            "forms": self._forms.listing(),
            "groups": fields.described(),
            "texts": self._shelf.listing(),
            "most_upload_bytes": MOST_UPLOAD_BYTES,
            "blank": Draft(texts=(self._shelf.first,)).to_record(),
            "drafts": drafts,
            "warnings": [*self._shelf.warnings, *warnings],
        }

    def add_text(self, asked: Mapping[str, str], data: bytes) -> Record:
        source = _upload(asked, data)
        if column := asked.get("column"):
            source = replace(source, name=f"{source.name}#{column}")
        return {"added": self._shelf.add(source)._asdict(), "texts": self._shelf.listing()}

    def preview_text(self, asked: Mapping[str, str], data: bytes) -> Record:
        source = _upload(asked, data)
        return {"opening": source.text[:600], "encoding": source.encoding}

    def remove_text(self, asked: Record) -> Record:
        self._shelf.remove(required(asked, "id", str))
        return {"texts": self._shelf.listing()}

    def passage(self, asked: Record) -> Record:
        cited = Citation(
            required(asked, "name", str), required(asked, "line", int), optional(asked, "id", str)
        )
        return {"lines": self._shelf.passage(cited)}

    def save_form(self, asked: Record) -> Record:
        self._forms.save(
            required(asked, "name", str), required(asked, "toml", str), optional(asked, "old", str)
        )
        return {"forms": self._forms.listing()}

    def remove_form(self, asked: Record) -> Record:
        self._forms.remove(required(asked, "name", str))
        return {"forms": self._forms.listing()}

    def search(self, asked: Record) -> Record:
        draft = _draft(asked)
        form, options = self._request(draft)
        with self._searches.running(_ticket(asked)) as report:
            if (action := required(asked, "action", str)) == "erase":
                return {"found": [erased(draft, form, options | {"progress": report})]}
            if action in TRANSFORMS:
                return {"found": [transformed(draft, action, options)]}
            model = self._shelf.model(draft.texts, report)
            report("Preparing the search")
            found = _act(
                Roller(model, draft, form, options, self._shelf.citer(draft.texts), report), draft, asked
            )
        return {"found": [{"draft": each.draft.to_record(), "shown": each.shown} for each in found]}

    def progress(self, asked: Record) -> Record:
        return {"progress": self._searches.progress(_ticket(asked))}

    def cancel(self, asked: Record) -> Record:
        self._searches.cancel(_ticket(asked))
        return {}

    def review(self, asked: Record) -> Record:
        """The draft's lines, sounds and faults. If its rules are refused, its lines and the reason."""
        draft = _draft(asked)
        with self._searches.engine:
            try:
                form, options = self._request(draft)
                found = review(form, draft.text, options)
                faults = [each | {"message": self.in_page_terms(each["message"])} for each in found["faults"]]
                return found | {"faults": faults}
            except InputError as error:
                lines = outline(_unruled(draft.text[:_MOST_CHARACTERS]), is_heard=False)
                return lines | {"faults": [], "refusal": self.in_page_terms(str(error))}

    def save_draft(self, asked: Record) -> Record:
        receipt = optional(asked, "receipt", dict)
        over = receipt and Receipt(required(receipt, "id", str), required(receipt, "digest", str))
        writer, serial = required(asked, "writer", str), required(asked, "serial", int)
        return {"receipt": self._drafts.save(_draft(asked), over or None, writer, serial)._asdict()}

    def versions(self, asked: Record) -> Record:
        versions = self._drafts.versions(required(asked, "id", str))
        return {"versions": [{"saved": saved, "draft": draft.to_record()} for saved, draft in versions]}

    def removed_drafts(self, _asked: Record) -> Record:
        return {"drafts": _listing(self._drafts.removed)[0]}

    def remove_draft(self, asked: Record) -> Record:
        self._drafts.remove(required(asked, "id", str))
        return {}

    def restore_draft(self, asked: Record) -> Record:
        self._drafts.restore(required(asked, "id", str))
        return {}

    def erase_draft(self, asked: Record) -> Record:
        self._drafts.erase(required(asked, "id", str))
        return {}

    def open_draft(self, asked: Mapping[str, str], data: bytes) -> Record:
        """The draft in an uploaded .json file. Any other file opens as a poem, all kept and with no rules."""
        name = _label(asked)
        if not name.lower().endswith(".json"):
            return {"draft": Draft(_NO_RULES).with_text(draft_of(name, data)).to_record()}
        try:
            return {"draft": read_draft(parse(data), self._shelf).to_record()}
        except InputError as error:
            raise InputError(f"Cannot open {name}. {error}") from None

    def export(self, asked: Record) -> Record:
        draft = _draft(asked)
        try:
            form, options = self._request(draft)
            manuscript = read_for(Request(**options), form, (), draft.text)
        except InputError:  # A mistake in the rules must not lock the text in.
            manuscript = _unruled(draft.text)
        return {"content": export(draft, manuscript, required(asked, "kind", str))}

    def in_page_terms(self, message: str) -> str:
        return fields.in_page_terms(self._forms.by_name(message))

    def _request(self, draft: Draft) -> tuple[str, dict[str, Any]]:
        """The form and the options, as `Model.write` takes them."""
        if len(draft.text) > _MOST_CHARACTERS:
            raise InputError(
                f"A draft of over {_MOST_CHARACTERS:,} characters is saved, but not checked or rolled."
            )
        for share in draft.texts:
            fields.weight_of(share)
        return self._forms.path(draft.form), fields.checked_options(draft.options)


def _act(roller: Roller, draft: Draft, asked: Record) -> list[Found]:
    action = required(asked, "action", str)
    for whole in roller.write, roller.roll, roller.complete:
        if whole.__name__ == action:
            return whole()
    for part in roller.roll_line, roller.other_lines, roller.other_words:
        if part.__name__ == action:
            return part(Offsets(draft.text).range(required(asked, "selection", dict)))
    raise InputError(f'There is no action "{action}".')


def _unruled(text: str) -> Manuscript:
    return read_for(Request(), _NO_RULES, (), text)


def _listing(folder: Folder[Draft]) -> tuple[list[Record], list[str]]:
    drafts, warnings = folder.load()
    listed = [{"receipt": receipt._asdict(), "draft": draft.to_record()} for receipt, draft in drafts.items()]
    return listed[::-1], warnings


def _draft(asked: Record) -> Draft:
    return Draft.from_record(required(asked, "draft", dict))


def _ticket(asked: Record) -> Ticket:
    return Ticket(required(asked, "tab", str), required(asked, "number", int))


def _upload(asked: Mapping[str, str], data: bytes) -> Source:
    return read_bytes(_label(asked), data, asked.get("encoding") or None, asked.get("column") or None)


def _label(asked: Mapping[str, str]) -> str:
    """An upload's name, which is only ever shown. A long one keeps its end, for the suffix."""
    return asked.get("name", "").strip()[-_LONGEST_NAME:] or "untitled"
