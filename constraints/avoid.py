"""Earlier texts, of which no line or sentence may come again."""

import json
import logging
import os
import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Protocol, runtime_checkable

from verseloom.constraints.protocol import Constraint
from verseloom.corpora.errors import InputError
from verseloom.corpora.marks import STOPS
from verseloom.corpora.sources import read_text
from verseloom.corpora.tokenize import tokenize
from verseloom.corpora.tokens import BOUNDARY, LINE_BREAK, Token
from verseloom.corpora.words import STAND_IN, with_line_feeds, words


@runtime_checkable
class HasText(Protocol):
    @property
    def text(self) -> str: ...


Earlier = str | os.PathLike[str] | HasText
_State = tuple[str | None, str | None, str | None]
"""The keys of the words so far in the line, in the sentence, and since the last stop.

Each becomes None once no earlier line or sentence begins like that.
"""
_FILE_NAME = re.compile(r"[^\n]*\.\w{1,5}|\S*[/\\]\S*|-")
_BLANK_LINES = re.compile(r"\n\s*\n")
_OPEN_SENTENCES = 3
"""A sentence is taken to run across fewer blank lines than this."""


class Avoid(Constraint[_State]):
    """No line or sentence has just the words of a line or a sentence of these texts, poems or files.

    A string is a file or a folder if there is one of that name, or if it looks like a file's name.
    """

    advice = "use a larger corpus, or avoid less"

    def __init__(self, *earlier: Earlier) -> None:
        self.files: list[str] = []
        self._ordered: list[str] = []
        """The keys of all earlier lines and sentences, sorted, so that one can be found by how it begins."""
        self._known: set[str] = set()
        self.add(*earlier)

    def add(self, *earlier: Earlier) -> None:
        """Avoid these too. What was given before is not read again."""
        texts = [text for each in earlier for text in self._texts(each)]
        new = set(_keys_of("\n\n".join(texts))) - self._known - {""}
        self._known |= new
        self._ordered += new
        self._ordered.sort()

    def __contains__(self, text: str) -> bool:
        """Has this just the words of an earlier line or sentence?"""
        return _key_of(words(text)) in self._known

    def clashes(self, text: str | HasText) -> bool:
        """Does this text or poem repeat a line or a sentence?"""
        return not self._known.isdisjoint(_keys_of(text if isinstance(text, str) else text.text))

    def start(self) -> _State:
        return "", "", ""

    def extend(self, state: _State, token: Token) -> _State | None:
        line, sentence, stretch = state
        if word := token.word:
            if line is sentence is stretch is None:
                return state
            return self._after(line, word), self._after(sentence, word), self._after(stretch, word)
        if token is LINE_BREAK:
            return None if line in self._known else ("", sentence, stretch)
        if token is BOUNDARY:
            return None if sentence in self._known or stretch in self._known else (line, "", "")
        if token.text in STOPS:
            return None if sentence in self._known or stretch in self._known else (line, sentence, "")
        return state

    def accepts(self, state: _State) -> bool:
        return self._known.isdisjoint(state)

    def _after(self, key: str | None, word: str) -> str | None:
        """The key with one more word, or None if no earlier line or sentence begins like that."""
        if key is None:
            return None
        place = bisect_left(self._ordered, longer := f"{key}{word} ")
        return longer if place < len(self._ordered) and self._ordered[place].startswith(longer) else None

    def _texts(self, earlier: Earlier) -> list[str]:
        if isinstance(earlier, str) and not (os.path.exists(earlier) or _FILE_NAME.fullmatch(earlier)):
            return [_without_json(with_line_feeds(earlier))]
        if isinstance(earlier, str | os.PathLike):
            self.files.append(path := os.fspath(earlier))
            return list(map(_without_json, _read(path)))
        if isinstance(earlier, HasText):
            return [getattr(earlier, "title", None) or "", earlier.text]
        raise InputError(f"What is to be avoided is a file, a text or a poem, not {earlier!r}.")

    def __str__(self) -> str:
        return "the rule against repeating earlier texts (--avoid)"


def _read(path: str) -> Iterator[str]:
    """Yield the text of a file, or of each file in a folder.

    Unlike in a corpus, JSON Lines and empty files count.
    """
    if not os.path.isdir(path):
        yield read_text(path) if not os.path.isfile(path) or os.path.getsize(path) else ""
        return
    for file in sorted(Path(path).rglob("*")):
        if file.is_file() and not any(part.startswith(".") for part in file.relative_to(path).parts):
            try:
                yield from _read(str(file))
            except InputError as error:
                logging.getLogger(__name__).warning("Passed over a file to avoid. %s", error)


def _without_json(text: str) -> str:
    """The text, with each record that `write --json` printed replaced by its title and text."""

    def unpacked(line: re.Match[str]) -> str:
        with suppress(ValueError, KeyError, RecursionError):
            record = json.loads(line[0])
            return f"\n{record.get('title') or ''}\n\n{record['text']}\n"
        return line[0]

    return re.sub(r"(?m)^\{.*", unpacked, text)


def _keys_of(text: str) -> Iterator[str]:
    """Yield the key of each line and sentence. A blank line may end a sentence or not, so both are taken."""
    yield from (_key_of(words(line)) for line in text.split("\n"))
    said: list[str] = []
    starts = [0]
    tokens = tokenize(_BLANK_LINES.sub(f" {STAND_IN} ", f"{text}\n\n").replace("\n", " "))
    for token, following in zip(tokens, [*tokens[1:], BOUNDARY], strict=True):
        if token.word and token.word != STAND_IN:
            said.append(token.word)
        if token.word == STAND_IN or token.text in STOPS or (token.word and token.text.endswith(".")):
            yield from (_key_of(said[start:]) for start in starts)
            goes_on = token.word or following.text[:1].islower() or not following.word
            starts = [*starts[1 - _OPEN_SENTENCES :] * bool(goes_on), len(said)]


def _key_of(folded: list[str]) -> str:
    """The words as one string with a space after each, so that "the " is no prefix of "then "."""
    return "".join([f"{word} " for word in folded])
