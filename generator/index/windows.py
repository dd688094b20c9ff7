"""A one-hash Bloom filter over all runs of one length, which rules most of them out without a search."""

from collections.abc import Sequence

import numpy as np

from verseloom.index.suffixes import WIDTH, Ints

LONGEST = 64
"""Beyond this many ids, the sums below could overflow."""
_BITS_PER_RUN = 64
_LARGEST_MODULUS = 2**31 - 1


class WindowFilter:
    def __init__(self, ids: Ints, length: int) -> None:
        self._size = length * WIDTH
        self._modulus = modulus = min(_BITS_PER_RUN * len(ids) + 1, _LARGEST_MODULUS)
        # The hash is the packed run read as one number, which Python reduces in a single step.
        count = max(len(ids) - length + 1, 0)
        hashes = np.zeros(count, np.int64)
        for offset in range(length):
            hashes += ids[offset : offset + count] * np.int64(
                pow(256, WIDTH * (length - 1 - offset), modulus)
            )
        hashes %= modulus
        bits = np.zeros(modulus // 8 + 1, np.uint8)
        np.bitwise_or.at(bits, hashes >> 3, (1 << (hashes & 7)).astype(np.uint8))
        self._bits = bits.tobytes()

    def suspects(self, packed: bytes, starts: Sequence[int]) -> list[int]:
        """Those of some byte offsets at which a run of the sequence may start."""
        bits, modulus, size, number = self._bits, self._modulus, self._size, int.from_bytes
        return [
            start
            for start in starts
            if bits[(code := number(packed[start : start + size]) % modulus) >> 3] >> (code & 7) & 1
        ]
