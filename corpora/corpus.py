"""A corpus: sources as one array of token ids."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.errors import InputError
from verseloom.corpora.sources import Source
from verseloom.corpora.tokenize import STOPS, tokenize
from verseloom.corpora.tokens import BOUNDARY, LINE_BREAK, Token


@dataclass(frozen=True, eq=False)
class Corpus:
    vocabulary: list[Token]
    tokens: NDArray[np.int32]
    line_starts: NDArray[np.bool_]
    stanza_starts: NDArray[np.bool_]
    nesting: NDArray[np.uint8]
    line_numbers: NDArray[np.int32]
    source_starts: NDArray[np.int64]
    source_names: list[str]
    punctuated: bool

    @classmethod
    def from_sources(cls, sources: Iterable[Source], unit: str = "auto") -> "Corpus":
        vocabulary = [BOUNDARY, LINE_BREAK]
        ids: dict[str, int] = {}
        rows = [(0, 0, 0, 1)]
        starts, names, punctuated = [], [], False
        for source in sources:
            starts.append(len(rows))
            names.append(source.name)
            lines = source.text.split("\n")
            by_line = unit == "line" or not any(stop in source.text for stop in STOPS)
            punctuated |= not by_line
            verse = len(lines) > 1 and len(source.text) < 48 * len(lines)
            for number, line in enumerate(lines, 1):
                for place, token in enumerate(tokenize(line)):
                    if not token.word and not rows[-1][0]:
                        continue
                    text = token.text if token.text == "I" else token.text.lower()
                    if ids.setdefault(text, len(vocabulary)) == len(vocabulary):
                        vocabulary.append(replace(token, id=len(vocabulary), text=text))
                    first = verse and place == 0
                    rows.append((ids[text], first, first and (number == 1 or not lines[number - 2]), number))
                    if text in STOPS and not by_line:
                        rows.append((0, 0, 0, number))
                if rows[-1][0] and (by_line or number == len(lines)):
                    rows.append((0, 0, 0, number))
        if len(rows) == 1:
            raise InputError("The corpus holds no words.")
        tokens, first_in_line, first_in_stanza, numbers = np.array(rows, np.int32).T.copy()
        return cls(
            vocabulary, tokens, first_in_line > 0, first_in_stanza > 0, np.zeros(len(rows), np.uint8),
            numbers, np.array(starts), names, punctuated,
        )  # fmt: skip

    def locate(self, position: int) -> tuple[str, int]:
        source = max(int(np.searchsorted(self.source_starts, position, "right")) - 1, 0)
        return self.source_names[source], int(self.line_numbers[position])
