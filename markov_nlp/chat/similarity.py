"""How alike texts are, by their character n-grams. No tokenizer is needed."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_MOST_CHARS = 300
"""A longer text is judged by its beginning."""
_FIRST_WIDE = 0x2E80
_BATCH = 5_000
_HALF = np.uint64(32)


class KeyIndex:
    """The TF-IDF cosine between a text and every key, from an inverted index."""

    def __init__(self, keys: Sequence[str], earlier: KeyIndex | None = None) -> None:
        """`earlier` is an index of the first of these keys, whose work is then not done again."""
        self._size = len(keys)
        done = earlier._size if earlier else 0
        parts = [_grams(keys[at : at + _BATCH], at) for at in range(done, len(keys), _BATCH)]
        if earlier:
            parts.insert(0, earlier._packed())
        packed = np.concatenate(parts)
        del parts
        packed.sort(kind="stable" if earlier else None)  # the stable sort is quick on what is nearly sorted
        self._holders = packed.astype(np.int32)
        """(entries,) the keys that hold each n-gram, one n-gram after another."""
        packed >>= _HALF
        self._first = np.append(np.flatnonzero(_begins_run(packed)), len(packed))
        """(n-grams + 1,) where each n-gram's holders begin."""
        self._grams = packed[self._first[:-1]]
        counts = np.diff(self._first)
        del packed
        squares = np.zeros(len(keys), np.float32)
        np.add.at(squares, self._holders, np.repeat(self._squared_idf(counts).astype(np.float32), counts))
        self._norms = np.sqrt(np.maximum(squares, 1))

    def similarities(self, text: str) -> NDArray[np.float64]:
        """(keys,) from 0 to 1."""
        grams = _grams([text]) >> _HALF
        starts, stops = (self._first[np.searchsorted(self._grams, grams, side)] for side in ("left", "right"))
        counts = stops - starts
        if not counts.any():
            return np.zeros(self._size)
        weights = self._squared_idf(counts)  # an unseen n-gram weighs the most, and so makes every key less near
        holders = np.concatenate([self._holders[start:stop] for start, stop in zip(starts, stops, strict=True)])
        return np.bincount(holders, np.repeat(weights, counts), self._size) / (self._norms * np.sqrt(weights.sum()))

    def _packed(self) -> NDArray[np.uint64]:
        """(entries,) in the form that `_grams` gives."""
        return np.repeat(self._grams << _HALF, np.diff(self._first)) | self._holders.view(np.uint32)

    def _squared_idf(self, counts: NDArray[np.int64]) -> NDArray[np.float64]:
        return (np.log((self._size + 1) / (counts + 1)) + 1) ** 2


def agreement(texts: Sequence[str], votes: Sequence[float]) -> NDArray[np.float64]:
    """(texts,) the votes that each gathers when every text lends its own, by the share of bigrams that the two have."""
    codes, numbers = _characters([text[:_MOST_CHARS].casefold() for text in texts])
    inside = numbers[:-1] == numbers[1:]
    packed = np.sort((codes[:-1] << np.uint64(43) | codes[1:] << np.uint64(22) | numbers[1:])[inside])
    # A text's second `the` matches only another text's second `the`, so each repeat is a bigram of its own.
    places = np.arange(len(packed), dtype=np.uint64)
    repeats = places - np.maximum.accumulate(places * _begins_run(packed))
    bigrams, columns = np.unique(packed >> np.uint64(22) << np.uint64(22) | repeats, return_inverse=True)
    holds = np.zeros((len(texts), len(bigrams) // 64 * 64 + 64), bool)
    holds[packed & np.uint64(2**22 - 1), columns] = True
    bits = np.packbits(holds, axis=1).view(np.uint64)
    shared = np.bitwise_count(bits[:, None] & bits).sum(axis=2)
    sizes = shared.diagonal()
    overlap = 2 * shared / np.maximum(sizes[:, None] + sizes, 1)
    np.fill_diagonal(overlap, 1)
    return (overlap * votes).sum(axis=1)


def _characters(texts: Sequence[str]) -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
    """The code points of all the texts, and the number of the text that each belongs to."""
    codes = np.frombuffer("".join(texts).encode("utf-32-le"), np.uint32).astype(np.uint64)
    return codes, np.repeat(np.arange(len(texts), dtype=np.uint64), list(map(len, texts)))


def _grams(texts: Sequence[str], first_number: int = 0) -> NDArray[np.uint64]:
    """Each text's distinct n-grams, sorted: a hash in the high half and the text's number in the low.

    A kana or kanji says about as much as two letters, so n-grams are one or two of those, or three or four letters.
    """
    codes, numbers = _characters([f" {text[:_MOST_CHARS]} " for text in texts])
    numbers += np.uint64(first_number)
    char_widths = (codes >= _FIRST_WIDE).astype(np.uint8) + np.uint8(1)
    hashes, widths, found = np.zeros_like(codes), np.zeros_like(char_widths), []
    for last in range(4):
        count = max(len(codes) - last, 0)
        hashes = (hashes[:count] ^ (hashes[:count] >> _HALF) ^ codes[last:]) * np.uint64(0x9E3779B97F4A7C15)
        widths = widths[:count] + char_widths[last:]
        kept = (widths >= (3 if last else 2)) & (widths <= 4) & (numbers[:count] == numbers[last:])
        found.append(hashes[kept] >> _HALF << _HALF | numbers[:count][kept])
    packed = np.sort(np.concatenate(found))
    return packed[_begins_run(packed)]


def _begins_run(values: NDArray[np.uint64]) -> NDArray[np.bool_]:
    begins = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=begins[1:])
    return begins
