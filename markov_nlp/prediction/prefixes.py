"""Finding the words that start with a prefix, or nearly do, without reading the vocabulary."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from markov_nlp.text.scripts import is_unspaced

_LAST = chr(0x10FFFF)


class Prefixes(NamedTuple):
    """Spellings in alphabetical order, and the word id that each stands for."""

    keys: list[str]
    ids: NDArray[np.int64]

    @classmethod
    def empty(cls) -> Prefixes:
        return cls([], np.empty(0, np.int64))

    def plus(self, keys: list[str], ids: list[int]) -> Prefixes:
        order = sorted(range(len(keys)), key=keys.__getitem__)
        added, added_ids = [keys[at] for at in order], np.array(ids, np.int64)[order]
        if not self.keys:
            return Prefixes(added, added_ids)
        places, merged = [bisect_left(self.keys, key) for key in added], []
        for key, (start, stop) in zip(added, pairwise([0, *places]), strict=True):
            merged += self.keys[start:stop]
            merged.append(key)
        merged += self.keys[max(places, default=0) :]
        return Prefixes(merged, np.insert(self.ids, places, added_ids))

    def matches(self, prefix: str) -> NDArray[np.int64]:
        return self.ids[bisect_left(self.keys, prefix) : bisect_left(self.keys, prefix + _LAST)]

    def equal(self, key: str) -> list[int]:
        return self.ids[bisect_left(self.keys, key) : bisect_left(self.keys, key + "\0")].tolist()

    def corrections(self, typed: str) -> set[str]:
        """The prefixes of keys that `typed` could be with a letter added, swapped, missed or mistaken."""
        guesses = set()
        for at in range(len(typed)):
            head, tail = typed[:at], typed[at:]
            guesses |= {head + tail[1:], head + tail[1:2] + tail[0] + tail[2:]}
            guesses.update(head + letter + rest for letter in self._letters_after(head) for rest in (tail, tail[1:]))
        return {guess for guess in guesses if self._first_from(guess).startswith(guess)}

    def _first_from(self, key: str) -> str:
        at = bisect_left(self.keys, key)
        return self.keys[at] if at < len(self.keys) else ""

    def _letters_after(self, head: str) -> Iterator[str]:
        """Each character that follows `head` in some key, short of the thousands that Japanese has."""
        key = self._first_from(head + "\0")
        while key and key.startswith(head) and not is_unspaced(letter := key[len(head)]):
            yield letter
            key = self._first_from(head + letter + _LAST)
