"""Grouping n-grams by sorting packed integer keys."""

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import BOUNDARY


def stable_order(keys: NDArray[np.integer]) -> NDArray[np.int32]:
    """`np.argsort(keys, kind="stable")` for keys from 0 up, many times faster.

    NumPy's plain sort uses SIMD and its stable argsort does not, so each key carries its own index in its low
    bits. A key too wide for that is sorted a digit at a time.
    """
    index_bits = np.uint64(len(keys).bit_length())
    order = None
    for shift in range(0, max(1, int(keys.max(initial=0)).bit_length()), 64 - int(index_bits)):
        packed = (keys if order is None else keys[order] >> shift).astype(np.uint64)
        packed <<= index_bits
        packed |= np.arange(len(keys), dtype=np.uint32)
        packed.sort()
        packed &= (np.uint64(1) << index_bits) - np.uint64(1)
        order = packed.astype(np.int32) if order is None else order[packed]
    assert order is not None
    return order


def group(keys: NDArray[np.integer]) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
    """The stable order of the keys, and which places in that order begin a new key."""
    order = stable_order(keys)
    ordered = keys.take(order)
    is_first = np.ones(len(keys), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_first[1:])
    return order, is_first


def ranks(order: NDArray[np.int32], is_first: NDArray[np.bool_]) -> NDArray[np.int32]:
    """The number of each key's group, from the result of `group`."""
    numbers = np.cumsum(is_first, dtype=np.int32)
    numbers -= 1
    ranked = np.empty(len(order), np.int32)
    ranked[order] = numbers
    return ranked


def context_keys(ids: NDArray[np.int32], length: int) -> NDArray[np.int64]:
    """(positions,) keys that sort as the `length` ids before each position do, latest first, up to a BOUNDARY."""
    latest = np.roll(ids, 1)
    id_bits = int(ids.max()).bit_length()
    at_start = np.flatnonzero(latest == BOUNDARY)
    keys, key_bits = latest.astype(np.int64), id_bits
    for _ in range(length - 1):
        if key_bits + id_bits > 63:
            keys = ranks(*group(keys)).astype(np.int64)
            key_bits = int(keys.max()).bit_length()
        earlier, keys = keys, np.left_shift(latest, key_bits, dtype=np.int64)
        keys[1:] |= earlier[:-1]
        keys[at_start] = 0
        key_bits += id_bits
    return keys


def ranges(starts: NDArray[np.integer], stops: NDArray[np.integer]) -> NDArray[np.int64]:
    """Every number in each range, one range after another."""
    sizes = stops - starts
    numbers = np.repeat(stops - np.cumsum(sizes), sizes)
    numbers += np.arange(len(numbers))
    return numbers


def spread(starts: NDArray[np.integer], stops: NDArray[np.integer]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """`ranges`, and for each number the index of the range that it came from."""
    return ranges(starts, stops), np.repeat(np.arange(len(starts)), stops - starts)
