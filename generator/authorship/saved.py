"""Known authors to a file and back: their works, and what the default method learnt of them."""

import logging
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from itertools import chain, islice
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from verseloom.authorship.calibration import Calibration, Scale
from verseloom.authorship.features import KINDS
from verseloom.authorship.judge import Judge
from verseloom.authorship.masks import Masks
from verseloom.authorship.regression import Regression
from verseloom.authorship.shelf import Book, Shelf, shelve
from verseloom.authorship.works import Passage
from verseloom.corpora.atomic import replacing
from verseloom.corpora.errors import printable
from verseloom.corpora.originals import Bytes, inflate
from verseloom.corpora.source import Spec
from verseloom.storage import container
from verseloom.storage.container import AUTHORS, require
from verseloom.storage.texts import pack_texts, unpack_texts

RECIPE = 1
"""How works become tokens, features and weights. A file of another recipe is learnt again."""


def save(shelf: Shelf, judge: Judge, path: Spec) -> None:
    """Write one file, whole or not at all."""
    books, regression = list(chain(*shelf.values())), cast(Regression, judge.scorer)
    described, texts = pack_texts([book.original for book in books])
    tokens = ["\n".join(book.passage).encode("utf-8", "surrogatepass") for book in books]
    packed = [np.frombuffer(zlib.compress(each, 1), np.uint8) for each in tokens]
    header = {
        "kind": AUTHORS,
        "authors": [[name, len(own)] for name, own in shelf.items()],
        **described,
        "recipe": RECIPE,
        "tokens": [[len(plain), len(each)] for plain, each in zip(tokens, packed, strict=True)],
        "masks": {name: sorted(words) for name, words in vars(judge.masks).items()},
        "piece_tokens": regression.piece_tokens,
        "features": [len(keys) for keys in regression.keys],
        "offsets": regression.offsets.tolist(),
        "calibration": asdict(judge.calibration) | {"table": judge.calibration.table.tolist()},
    }
    sections: dict[str, list[NDArray[Any]]] = {
        "texts": texts,
        "tokens": packed,
        "keys": [keys.astype("<u8") for keys in regression.keys],
        "weights": [weights.astype("<f2").ravel() for weights in regression.weights],
    }
    with replacing(path) as file:
        container.write(file, header, sections)


def load(path: Spec) -> tuple[Shelf, Judge | None]:
    """Open a file by memory map. There is no judge if it has to learn again."""
    with container.reading(path):
        header, sections = container.read(path, AUTHORS)
        originals = unpack_texts(header, sections)
        counts = {printable(name): count for name, count in header["authors"]}
        require(min(counts.values()) > 0 and sum(counts.values()) == len(originals))
        if header["recipe"] != RECIPE:
            notice = "%s is from another release, so it is learnt again. `verseloom learn` can save it anew."
            logging.getLogger("verseloom").warning(notice, path)
            sources = (original.source() for original in originals)
            return shelve({name: list(islice(sources, count)) for name, count in counts.items()}), None

        sizes, packed = zip(*header["tokens"], strict=True)
        parts = zip(originals, _split(sections["tokens"], packed), sizes, strict=True)
        books = iter([Book(original, partial(_passage, path, part, size)) for original, part, size in parts])
        shelf = {name: list(islice(books, count)) for name, count in counts.items()}
        return shelf, _judge(list(shelf), header, sections)


def _judge(names: list[str], header: dict[str, Any], sections: dict[str, Bytes]) -> Judge:
    masks = Masks(**{name: frozenset(words) for name, words in header["masks"].items()})
    features, size = header["features"], int(header["piece_tokens"])
    require(len(features) == len(KINDS) and size > 0)
    keys = _split(sections["keys"].view("<u8"), features)
    weights = _split(sections["weights"].view("<f2").reshape(-1, len(names)), features)
    offsets = np.array(header["offsets"], np.float64).reshape(len(names))

    fitted = header["calibration"]
    lengths, doubt = list(map(int, fitted["lengths"])), float(fitted["doubt"])
    table = np.array(fitted["table"], np.float64).reshape(len(lengths), len(Scale._fields) - 1 + len(names))
    require(min(lengths) > 0 and 0 <= doubt <= 1 and bool(np.isfinite([*table.flat, *offsets]).all()))
    regression = Regression(masks, size, keys, weights, offsets)
    return Judge(names, masks, regression, Calibration(lengths, table, doubt))


def _passage(path: Spec, packed: Bytes, size: int) -> Passage:
    with container.reading(path):
        spellings: dict[str, str] = {}
        tokens = inflate(packed, size).decode("utf-8", "surrogatepass").split("\n")
        require(all(tokens))
        return list(map(spellings.setdefault, tokens, tokens))  # One string for each spelling saves memory.


def _split(array: NDArray[Any], sizes: Sequence[int]) -> list[NDArray[Any]]:
    require(min(sizes) >= 0 and sum(sizes) == len(array))
    return np.split(array, np.cumsum(sizes)[:-1])
