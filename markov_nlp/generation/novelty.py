"""Whether a sentence is new, at a cost that does not grow with the corpus."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from operator import mul

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import Corpus

_SHORT_GRAM = 4
_LONG_GRAM = 16
_FEW, _MANY = 4, 256
_MULTIPLIERS = [pow(0x9E3779B1, power + 1, 2**32) for power in range(_LONG_GRAM)]
_LOW_BITS = 2**32 - 1


def default_overlap(tokens: int) -> int:
    return min(15, round(0.7 * tokens))


class NoveltyIndex:
    """Where each n-gram of the corpus stands, by hash, and likewise each whole sentence.

    A shared run holds many 4-grams, so it is enough to look at the places of a rare one. Only where all are
    common, as in text made from templates, are longer n-grams indexed too.
    """

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._ids = corpus.ids.data
        self._grams: dict[int, memoryview] = {}

    def extended(self, corpus: Corpus) -> NoveltyIndex:
        """The index of a corpus that begins with this one."""
        index = NoveltyIndex(corpus)
        for size, old in self._grams.copy().items():
            keys, added = np.asarray(old), _gram_keys(corpus.ids, size, len(self._ids))
            index._grams[size] = np.insert(keys, np.searchsorted(keys, added), added).data
        return index

    def is_copy(self, ids: Sequence[int]) -> bool:
        """Whether these tokens spell a training sentence, however that one was tokenized."""
        word_prints, prints, sentences = self._prints
        wanted = sum([word_prints[word] for word in ids])
        for row in range(bisect_left(prints, wanted), len(prints)):
            if prints[row] != wanted:
                break
            corpus, sentence = self._corpus, sentences[row]
            if self._spell(self._ids[corpus.starts[sentence] : corpus.ends[sentence]]) == self._spell(ids):
                return True
        return False

    def shares_run(self, ids: Sequence[int], length: int, size: int = _SHORT_GRAM) -> bool:
        """Whether some `length` tokens in a row also stand in a training sentence."""
        start, size = 0, min(size, length)
        while start + length <= len(ids):
            keys = self._grams.get(size) or self._build(size)
            # The later the n-gram, the more windows it clears, so the first rare one from the right will do.
            fewest = len(keys) + 1
            for offset in range(start + length - size, start - 1, -1):
                key = (sum(map(mul, ids[offset : offset + size], _MULTIPLIERS)) & _LOW_BITS) << 32
                row = bisect_left(keys, key)
                count = _count_from(keys, row, key | _LOW_BITS)
                if count < fewest:
                    fewest, first_row, at = count, row, offset
                    if count <= _FEW:
                        break
            for row in range(first_row, first_row + fewest):
                if self._run_through(ids, at, keys[row] & _LOW_BITS) >= length:
                    return True
                if row - first_row == _MANY and size < min(length, _LONG_GRAM):
                    return self.shares_run(ids, length, _LONG_GRAM)
            start = at + 1
        return False

    def _run_through(self, ids: Sequence[int], at: int, position: int) -> int:
        """The length of the run that `ids` and the corpus share where `at` lies over `position`."""
        corpus, shift = self._ids, position - at
        first, stop, size = at, at, len(ids)
        # No id equals a BOUNDARY, so neither loop leaves the training sentence.
        while stop < size and ids[stop] == corpus[stop + shift]:
            stop += 1
        while stop > at and first and ids[first - 1] == corpus[first - 1 + shift]:
            first -= 1
        return stop - first

    def _build(self, size: int) -> memoryview:
        keys = self._grams[size] = _gram_keys(self._corpus.ids, size, 0).data
        return keys

    @cached_property
    def _prints(self) -> tuple[memoryview, memoryview, memoryview]:
        """Each word's print; the sentences' prints, sorted; and the sentence that each of those belongs to."""
        sentences = np.argsort(self._corpus.sentence_prints)
        return self._corpus.word_prints.data, self._corpus.sentence_prints[sentences].data, sentences.data

    def _spell(self, ids: Sequence[int]) -> str:
        return "".join([self._corpus.words[word] for word in ids])


def _count_from(keys: memoryview, row: int, highest: int) -> int:
    """How many keys from `row` on are at most `highest`. Most n-grams stand once or never."""
    if row == len(keys) or keys[row] > highest:
        return 0
    if row + 1 == len(keys) or keys[row + 1] > highest:
        return 1
    return bisect_left(keys, highest, row) - row


def _gram_keys(ids: NDArray[np.int32], size: int, first: int) -> NDArray[np.uint64]:
    """For each n-gram from position `first` on: its hash in the high half, its position in the low. Sorted."""
    count = max(0, len(ids) - first - size + 1)
    words = ids.view(np.uint32)[first:]
    hashes = np.zeros(count, np.uint32)
    for offset in range(size):
        hashes += words[offset : offset + count] * np.uint32(_MULTIPLIERS[offset])
    keys = np.left_shift(hashes, 32, dtype=np.uint64)
    keys |= np.arange(first, first + count, dtype=np.uint32)
    keys.sort()
    return keys
