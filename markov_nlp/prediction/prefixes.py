"""Finding the words that start with a prefix, without reading the vocabulary."""

from __future__ import annotations

from bisect import bisect_left, bisect_right

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import BOUNDARY


class Prefixes:
    """Word ids in alphabetical order, sorted on first use."""

    def __init__(self, words: list[str], earlier: Prefixes | None = None) -> None:
        """`earlier` is for a vocabulary that this one begins with; the words that it sorted stay sorted."""
        self._words = words
        self._sorted: NDArray[np.int64] = earlier._sorted if earlier else np.array([BOUNDARY], np.int64)

    def matches(self, prefix: str) -> NDArray[np.int64]:
        """The ids of the words that start with `prefix`. BOUNDARY is never one."""
        words, ids = self._words, self._sorted
        if len(ids) < len(words):
            added = sorted(range(len(ids), len(words)), key=words.__getitem__)
            places = [bisect_left(ids.data, words[word], key=words.__getitem__) for word in added]
            ids = self._sorted = np.insert(ids, places, added)
        first = bisect_left(ids.data, prefix, 1, key=words.__getitem__)
        return ids[first : bisect_right(ids.data, prefix, first, key=lambda word: words[word][: len(prefix)])]
