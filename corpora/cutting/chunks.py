"""Chunks: what stands between white space and the commonest marks, numbered without a string for each.

A chunk of up to 16 bytes is two integers, so NumPy can find the equal ones. A dictionary of strings gives
the same numbers, but was half of the time that reading took.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verseloom.corpora.arrays import Flags, Places, runs
from verseloom.corpora.words import without_colours

_Keys = NDArray[np.uint64]

_SPACE, _MARK, _OTHER = range(3)
# These marks are never inside a word. Cutting them off makes "owl," and "owl." one chunk, not two.
_CLASSES = bytes(
    _SPACE if code < 128 and chr(code).isspace() else _MARK if code in b',.;:!?"()' else _OTHER
    for code in range(256)
)
_WIDE_SPACES = [chr(code) for code in range(128, 0x3001) if chr(code).isspace()]
_KEY_BYTES = 8
_MASKS = np.array([256**size - 1 for size in range(_KEY_BYTES + 1)], np.uint64)
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio, as in Knuth's multiplicative hashing.


class Chunks(NamedTuple):
    numbers: NDArray[np.int32]
    """From 0, in order of first appearance."""
    lines: NDArray[np.int32]
    spaced: Flags
    """White space comes before the chunk."""
    distinct: str
    """One chunk for each number, each followed by a space."""


def cut_chunks(lines: Sequence[str]) -> Chunks:
    data = _encode(lines)
    classes = np.frombuffer(data.translate(_CLASSES), np.uint8)
    edges = (classes[1:] != classes[:-1]) | (classes[1:] == _MARK)
    starts = np.flatnonzero(edges & (classes[1:] != _SPACE)) + 1
    sizes = np.flatnonzero(edges & (classes[:-1] != _SPACE)) + 1 - starts
    del edges

    heads, tails = _keys(data, starts, sizes)
    firsts = _first_equals(heads, tails, heads)
    del heads, tails
    is_first = firsts == np.arange(len(firsts), dtype=np.int32)
    codes = np.frombuffer(data, np.uint8)
    per_line = np.diff(np.searchsorted(starts, np.flatnonzero(codes == ord("\n"))))
    return Chunks(
        numbers=np.cumsum(is_first, dtype=np.int32).take(firsts) - 1,
        lines=np.repeat(np.arange(len(per_line), dtype=np.int32), per_line),
        spaced=classes.take(starts - 1) == _SPACE,
        distinct=_spell(codes, starts[is_first], sizes[is_first]),
    )


def _encode(lines: Sequence[str]) -> bytes:
    """UTF-8 with only ASCII spaces, a line feed around each line, and room to read a key at the end."""
    text = without_colours("\n".join(["", *lines, " " * 2 * _KEY_BYTES])).replace("\0", "")
    for space in () if text.isascii() else _WIDE_SPACES:
        text = text.replace(space, " ")
    return text.encode("utf-8", "surrogatepass")


def _keys(data: bytes, starts: Places, sizes: Places) -> tuple[_Keys, _Keys]:
    """Two integers for each chunk, its head and its tail.

    Two chunks are equal exactly when both of them are.
    """
    at_each_byte = np.ndarray(len(data) - _KEY_BYTES, "<u8", data, strides=(1,))
    heads: _Keys = at_each_byte[starts] & _MASKS.take(sizes, mode="clip")
    tails = np.zeros_like(heads)
    more = np.flatnonzero(sizes > _KEY_BYTES)
    tails[more] = at_each_byte[starts[more] + _KEY_BYTES] & _MASKS.take(sizes[more] - _KEY_BYTES, mode="clip")

    long = more[sizes[more] > 2 * _KEY_BYTES]
    seen: dict[bytes, int] = {}
    spans = zip(starts[long].tolist(), sizes[long].tolist(), strict=True)
    heads[long] = [seen.setdefault(data[start : start + size], len(seen)) for start, size in spans]
    tails[long] = _MASKS[-1]  # No UTF-8 looks like this.
    return heads, tails


def _first_equals(heads: _Keys, tails: _Keys, hashes: _Keys) -> NDArray[np.int32]:
    """For each key, the first place that has it.

    Each slot of a hash table goes to the first key that falls in it, and the others hash again. The first
    key always wins, so the work ends, and a few rounds are enough.
    """
    size = len(heads)
    bits = (size // 2 + 64).bit_length()
    hashes = hashes * _MIXER
    hashes ^= heads >> np.uint64(32)
    hashes += tails
    hashes *= _MIXER
    slots = (hashes >> np.uint64(64 - bits)).view(np.int64)
    table = np.full(1 << bits, size, np.int32)
    np.minimum.at(table, slots, np.arange(size, dtype=np.int32))
    firsts = table.take(slots)
    slots[:] = firsts  # NumPy would widen the indices for each look-up.
    lost = np.flatnonzero((heads.take(slots) != heads) | (tails.take(slots) != tails))
    if len(lost):
        firsts[lost] = lost.take(_first_equals(heads[lost], tails[lost], hashes[lost]))
    return firsts


def _spell(codes: NDArray[np.uint8], starts: Places, sizes: Places) -> str:
    """The chunks at these places as one string, with a space after each."""
    spelt = codes.take(runs(starts, sizes + 1))
    spelt[np.cumsum(sizes + 1) - 1] = ord(" ")
    return str(spelt.data, "utf-8", "surrogatepass")
