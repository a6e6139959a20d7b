"""Grouping n-grams by sorting packed integer keys."""

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import BOUNDARY

Numbers = NDArray[np.integer]

_BLOCK = 12_000


def group(keys: NDArray[np.integer], *, overwrite: bool = False) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
    """The stable order of keys from 0 up, and which places in that order begin a new key.

    NumPy's plain sort uses SIMD and its stable argsort does not, so each key carries its own index in its low bits.
    """
    index_bits = len(keys).bit_length()
    room = 63 - index_bits
    if int(keys.max(initial=0)).bit_length() > room:
        # Too wide to carry an index: sort by the low bits, then by the rest.
        order = group(keys & (1 << room) - 1, overwrite=True)[0]
        order = order.take(group((keys >> room).astype(np.int32).take(order))[0])
        ordered = keys.take(order)
    else:
        ordered = keys.astype(np.int64, copy=not overwrite)
        ordered <<= index_bits
        ordered |= np.arange(len(keys), dtype=np.int32)
        ordered.sort()
        order = ordered.astype(np.int32)
        order &= (1 << index_bits) - 1
        ordered >>= index_bits
    is_first = np.ones(len(keys), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_first[1:])
    return order, is_first


def stable_order(keys: NDArray[np.integer]) -> NDArray[np.int32]:
    """`np.argsort(keys, kind="stable")` for keys from 0 up, many times faster."""
    return group(keys)[0]


def ranks(order: NDArray[np.int32], is_first: NDArray[np.bool_], size: int = 0) -> NDArray[np.int32]:
    """The number of each key's group, from the result of `group`, with zeros up to `size`."""
    numbers = is_first.astype(np.int32)
    numbers.cumsum(out=numbers)
    numbers -= 1
    ranked = np.zeros(size or len(order), np.int32)
    ranked[order] = numbers
    return ranked


def context_keys(ids: NDArray[np.int32], length: int) -> NDArray[np.integer]:
    """(positions,) keys that sort as the `length` ids before each position do, latest first, up to a BOUNDARY."""
    latest = np.roll(ids, 1)
    id_bits = int(ids.max()).bit_length()
    at_start = np.flatnonzero(latest == BOUNDARY)
    keys: NDArray[np.integer] = latest
    key_bits = id_bits
    for _ in range(length - 1):
        if key_bits + id_bits > 63:
            keys = ranks(*group(keys, overwrite=True))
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


def evenly(values: NDArray[np.integer], most: int) -> NDArray[np.integer]:
    """All the values, or else `most` of them at even steps."""
    return values if len(values) <= most else values[np.arange(most) * len(values) // most]


def places_in_group(keys: NDArray[np.integer]) -> NDArray[np.int32]:
    """For each key, how many equal ones come before it."""
    order, is_first = group(keys)
    rows = np.arange(len(keys), dtype=np.int32)
    places = np.empty(len(keys), np.int32)
    places[order] = rows - np.maximum.accumulate(rows * is_first)
    return places


def distinct(values: Numbers) -> Numbers:
    """`np.unique` for values from 0 up, which is faster and does not import `numpy.ma`."""
    values = np.sort(values)
    return values[np.diff(values, prepend=-1) > 0]


def blocks(values: Numbers) -> list[Numbers]:
    """One piece or more, each so short that work on it stays in the processor's cache."""
    return [values[start : start + _BLOCK] for start in range(0, max(1, len(values)), _BLOCK)]
