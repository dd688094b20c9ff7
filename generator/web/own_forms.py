"""The forms that the page offers: the built-in ones, and the poet's own, which are ordinary TOML files."""

import re
import threading
from pathlib import Path
from tempfile import TemporaryDirectory

from verseloom.constraints.forms.library import form_names, form_toml, load_form
from verseloom.corpora.atomic import replacing
from verseloom.corpora.errors import InputError, reason
from verseloom.request import Request
from verseloom.web.records import Record
from verseloom.web.store import make_folder

_NAME = re.compile(r"\w[\w '’-]{0,59}")


class Forms:
    def __init__(self, folder: Path) -> None:
        self._folder, self._lock = make_folder(folder), threading.Lock()

    def listing(self) -> list[Record]:
        return [self._described(name) for name in dict.fromkeys([*form_names(), *sorted(self._own())])]

    def path(self, name: str) -> str:
        """What `Model.write` takes for this form. A name is looked up, and never made into a path."""
        if name in form_names():
            return name
        if not (file := self._own().get(name)):
            raise InputError(f'There is no form called "{name}". Choose another, or make it again.')
        return str(file)

    def save(self, name: str, toml: str, old: str | None) -> None:
        """`old` is the form's text as the page last saw it, if it is being changed."""
        if not _NAME.fullmatch(name) or name != name.strip():
            raise InputError("A form's name is up to 60 letters, digits, spaces and hyphens.")
        data = toml.encode("utf-8", "replace")
        with TemporaryDirectory() as folder:
            (trial := Path(folder, f"{name}.toml")).write_bytes(data)
            try:
                Request().task(trial, ())
            except InputError as error:
                raise InputError(str(error).replace(str(trial), name)) from None
        with self._lock:
            # Some file systems ignore letter case.
            taken = [each for each in (*form_names(), *self._own()) if each.casefold() == name.casefold()]
            if taken and (name in form_names() or taken != [name] or self._described(name)["toml"] != old):
                raise InputError(f'There is already a form called "{taken[0]}". Choose another name.')
            with replacing(self._folder / f"{name}.toml") as file:
                file.write(data)

    def remove(self, name: str) -> None:
        if file := self._own().get(name):
            try:
                file.unlink()
            except OSError as error:
                raise InputError(f"Cannot remove {file}: {reason(error)}.") from error

    def by_name(self, message: str) -> str:
        """The message with each path of the poet's own forms replaced by the form's name."""
        for name, file in self._own().items():
            message = message.replace(str(file), name)
        return message

    def _own(self) -> dict[str, Path]:
        return {file.stem: file for file in self._folder.glob("*.toml")}

    def _described(self, name: str) -> Record:
        record = {"name": name, "is_own": name not in form_names(), "toml": ""}
        try:
            record["toml"] = form_toml(self.path(name))
            return record | {"description": load_form(self.path(name)).description}
        except InputError as error:
            return record | {"description": self.by_name(str(error))}
