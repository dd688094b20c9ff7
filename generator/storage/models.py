"""A corpus and its indexes to a file, and back."""

from collections.abc import Mapping
from itertools import starmap
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.arrays import Flags
from verseloom.corpora.asides import Aside, Reading
from verseloom.corpora.atomic import replacing
from verseloom.corpora.corpus import UNITS, Corpus
from verseloom.corpora.errors import printable
from verseloom.corpora.originals import Bytes
from verseloom.corpora.sources import Spec
from verseloom.corpora.tokens import BOUNDARY, Token, make_vocabulary
from verseloom.index.indexed import IndexedCorpus
from verseloom.index.suffixes import Ints
from verseloom.storage import container, tables
from verseloom.storage.container import require
from verseloom.storage.outputs import check_target
from verseloom.storage.texts import is_aside, pack_texts, unpack_texts

Settings = dict[str, Any]
"""Whatever else a model must remember, as JSON."""


class Saved(NamedTuple):
    indexed: IndexedCorpus
    settings: Settings


def save(
    index: IndexedCorpus, path: Spec, settings: Mapping[str, Any] | None = None, with_tables: bool = True
) -> None:
    """Write one file, whole or not at all."""
    check_target(path)
    corpus, tokens = index.corpus, index.corpus.vocabulary[2:]
    described, texts = pack_texts(corpus.originals)
    header = {
        "settings": dict(settings or {}),
        "punctuated": corpus.punctuated,
        "source_names": corpus.source_names,
        **described,
        "readings": corpus.readings,
        "printed": {token.text: token.printed for token in tokens if token.printed},
        "spellings": [token.text for token in tokens],
        "words": [None if token.word == token.text else token.word for token in tokens],
    }
    line_changes = np.append([0], np.flatnonzero(corpus.line_numbers[1:] != corpus.line_numbers[:-1]) + 1)
    numbers: dict[str, NDArray[Any]] = {
        "tokens": corpus.tokens,
        "token_suffixes": index.tokens.suffixes.positions,
        "word_suffixes": index.words.suffixes.positions,
        "source_starts": corpus.source_starts,
        "line_changes": line_changes,
        "line_numbers": corpus.line_numbers[line_changes],
    }
    flags = {
        "joins_left": np.array([token.joins_left for token in tokens], np.bool_),
        "joins_right": np.array([token.joins_right for token in tokens], np.bool_),
        "line_starts": corpus.line_starts,
        "stanza_starts": corpus.stanza_starts,
    }
    sections: dict[str, list[NDArray[Any]]] = {
        **{name: [array.astype("<i4", copy=False)] for name, array in numbers.items()},
        **{name: [np.packbits(array)] for name, array in flags.items()},
        "nesting": [corpus.nesting],
        "texts": texts,
    }
    with replacing(path) as file:
        made = index.tables.every() if with_tables else {}
        extras = {f"table {name}": table for name, table in made.items()}
        container.write(file, header | {"tables": tables.described(made)}, sections, extras)


def load(path: Spec) -> Saved:
    """Open a saved model by memory map. Unless its format is older, nothing is sorted or read again."""
    with container.reading(path):
        header, sections = container.read(path)
        if header["version"] == 1:
            return Saved(_read_again(header, sections), dict(header["settings"]))
        corpus = _corpus(header, sections)
        size = len(corpus.tokens)
        token_suffixes = _numbers(sections["token_suffixes"], below=size)
        word_suffixes = _numbers(sections["word_suffixes"], below=len(sections["word_suffixes"]) // 4)
        index = IndexedCorpus(
            corpus, token_suffixes, word_suffixes, tables.mapped(header.get("tables"), sections)
        )
        require(len(token_suffixes) == size and len(word_suffixes) == len(index.words.stream))
        return Saved(index, dict(header["settings"]))


def _read_again(header: dict[str, Any], sections: dict[str, Bytes]) -> IndexedCorpus:
    """The tokens of format 1 lack what was taken for a heading, and all signs. Its saved text has them."""
    originals = unpack_texts(header, sections)
    require(len(originals) == len(header["source_names"]) > 0)
    return IndexedCorpus(Corpus.from_sources(original.source() for original in originals))


def _corpus(header: dict[str, Any], sections: dict[str, Bytes]) -> Corpus:
    vocabulary = _vocabulary(header, sections)
    tokens = _numbers(sections["tokens"], below=len(vocabulary))
    size = len(tokens)
    changes = _numbers(sections["line_changes"], below=size)
    starts = _numbers(sections["source_starts"], below=size).astype(np.int64)
    names = list(map(printable, header["source_names"]))
    require(tokens[0] == tokens[-1] == BOUNDARY.id and len(sections["nesting"]) == size)
    require(changes[0] == 0 and starts[0] <= 1 and len(starts) == len(names))
    require(bool((np.diff(starts) >= 0).all()))
    return Corpus(
        vocabulary=vocabulary,
        tokens=tokens,
        line_starts=_flags(sections["line_starts"], size),
        stanza_starts=_flags(sections["stanza_starts"], size),
        nesting=sections["nesting"],
        line_numbers=np.repeat(_numbers(sections["line_numbers"], 2**31), np.diff(changes, append=size)),
        source_starts=starts,
        source_names=names,
        punctuated=bool(header["punctuated"]),
        originals=unpack_texts(header, sections),
        readings=_readings(header["readings"], len(names)),
    )


def _vocabulary(header: dict[str, Any], sections: dict[str, Bytes]) -> list[Token]:
    texts = list(header["spellings"])
    words = [text if word is None else word for text, word in zip(texts, header["words"], strict=True)]
    printed = dict(header["printed"])
    everything = "".join([*texts, *words, *printed.values()])
    require(all(texts) and printable(everything) == everything)
    left, right = (_flags(sections[side], len(texts)).tolist() for side in ("joins_left", "joins_right"))
    return make_vocabulary(texts, words, left, right, printed)


def _readings(entries: list[Any], sources: int) -> tuple[Reading, ...]:
    readings = tuple(Reading(unit, tuple(starmap(Aside, asides))) for unit, asides in entries)
    require(len(readings) in (0, sources))
    for unit, asides in readings:
        require(unit in UNITS and sorted(asides, key=Aside.place) == list(asides))
        require(all(map(is_aside, asides)))
    return readings


def _numbers(section: Bytes, below: int) -> Ints:
    # On a little-endian machine nothing is copied. The last view gives a format that memoryview reads.
    numbers = section.view("<i4").astype(np.int32, copy=False).view(np.int32)
    require(int(numbers.view(np.uint32).max()) < below)
    return numbers


def _flags(section: Bytes, size: int) -> Flags:
    require(len(section) == (size + 7) // 8)
    return np.unpackbits(section, count=size).view(np.bool_)
