"""What a sentence shares with the corpus, at a cost that does not grow with the corpus."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from operator import iadd, mul

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import BOUNDARY, Corpus
from markov_nlp.index.ngrams import spread

LONGEST_NEW_RUN = 15

_SHORT_GRAM = 4
_LONG_GRAM = 16
_FEW, _SOME, _MANY = 4, 32, 256
_MULTIPLIERS = [pow(0x9E3779B1, power + 1, 2**32) for power in range(_LONG_GRAM)]
_LOW_BITS = 2**32 - 1
_BLOCK = 2**16
_SCANS = 10
"""A process that wants one sentence is done before an index would repay its time and memory."""


def longest_new_run(tokens: int) -> int:
    """By default, a sentence of so many tokens is new if it shares no longer run with the corpus."""
    return min(LONGEST_NEW_RUN, round(0.7 * tokens))


_LONGEST_NEW_RUNS = np.array(list(map(longest_new_run, range(2 * LONGEST_NEW_RUN))))


def longest_new_runs(tokens: NDArray[np.integer]) -> NDArray[np.int64]:
    return _LONGEST_NEW_RUNS.take(tokens, mode="clip")


class Overlaps:
    """Where each n-gram of the corpus stands, by hash, and likewise each whole sentence.

    A shared run holds many 4-grams, so it is enough to look at the places of a rare one. Only where all are
    common, as in text made from templates, are longer n-grams indexed too.
    """

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._ids = corpus.ids.data
        self._grams: dict[int, memoryview] = {}
        self._scans_left = _SCANS

    def extended(self, corpus: Corpus) -> Overlaps:
        """The index of a corpus that begins with this one."""
        index = Overlaps(corpus)
        for size, old in self._grams.copy().items():
            keys, added = np.asarray(old), _gram_keys(corpus.ids, size, len(self._ids))
            index._grams[size] = np.insert(keys, np.searchsorted(keys, added), added).data
        return index

    def is_copy(self, ids: Sequence[int]) -> bool:
        """Whether these tokens spell a training sentence, however that one was tokenized."""
        word_prints, prints, sentences = self._prints
        wanted = sum(map(word_prints.__getitem__, ids)) & _LOW_BITS
        for row in range(bisect_left(prints, wanted), len(prints)):
            if prints[row] != wanted:
                break
            corpus, sentence = self._corpus, sentences[row]
            if self._spell(self._ids[corpus.starts[sentence] : corpus.ends[sentence]]) == self._spell(ids):
                return True
        return False

    def shares_run(self, ids: Sequence[int], length: int, size: int = _SHORT_GRAM) -> bool:
        """Whether some `length` tokens in a row also stand in a training sentence."""
        if not self._grams and self._scans_left > 0:
            self._scans_left -= 1
            return self._scan_for_run(ids, length)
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

    def _scan_for_run(self, ids: Sequence[int], length: int) -> bool:
        """`shares_run` with no index: by the places of the rarest word in each window."""
        corpus, words, start = self._corpus, np.array([*ids, BOUNDARY]), 0
        while start + length <= len(ids):
            at = start + int(corpus.word_counts[words[start : start + length]].argmin())
            places = np.flatnonzero(corpus.ids == words[at])
            if (self._runs_through(words, np.full(len(places), at), places) >= length).any():
                return True
            start = at + 1
        return False

    def are_new(self, ids: NDArray[np.int32], starts: NDArray[np.int64], runs: NDArray[np.int64]) -> NDArray[np.bool_]:
        """For sentences laid out as in a corpus, with (sentences + 1,) `starts`: neither `shares_run` nor `is_copy`.

        `runs` is the length to test in each. The usual cases are settled on arrays, and the rest by those two methods.
        """
        sizes = np.diff(starts) - 1
        # Every run holds one of the n-grams that stand a stride apart.
        strides = np.maximum(1, runs - _SHORT_GRAM + 1)
        numbers, sentences = spread(np.zeros_like(sizes), np.maximum(0, sizes - _SHORT_GRAM + 1) // strides)
        offsets = starts[sentences] + (numbers + 1) * strides[sentences] - 1
        keys = np.asarray(self._grams.get(_SHORT_GRAM) or self._build(_SHORT_GRAM))
        wanted = _hashes(ids[offsets + shift] for shift in range(_SHORT_GRAM))
        firsts, stops = keys.searchsorted(wanted), keys.searchsorted(wanted | _LOW_BITS)
        rows, grams = spread(firsts, np.minimum(stops, firsts + _SOME))
        shared = self._runs_through(ids, offsets[grams], (keys[rows] & _LOW_BITS).astype(np.int64))
        is_new = np.ones(len(sizes), bool)
        is_new[sentences[grams][shared >= runs[sentences[grams]]]] = False
        _, prints, _ = self._prints
        own_prints = np.add.reduceat(self._corpus.word_prints[ids], starts[:-1], dtype=np.uint32)
        unsettled = np.asarray(prints).take(np.searchsorted(prints, own_prints), mode="clip") == own_prints
        unsettled |= runs < _SHORT_GRAM
        unsettled[sentences[stops - firsts > _SOME]] = True
        for sentence in np.flatnonzero(is_new & unsettled).tolist():
            tokens = ids[starts[sentence] : starts[sentence + 1] - 1].tolist()
            is_new[sentence] = not (self.is_copy(tokens) or self.shares_run(tokens, int(runs[sentence])))
        return is_new

    def _runs_through(
        self, ids: NDArray[np.int32], offsets: NDArray[np.int64], positions: NDArray[np.int64]
    ) -> NDArray[np.int64]:
        """`_run_through` for many pairs."""
        lengths = np.zeros(len(offsets), np.int64)
        for direction, shift in ((1, 0), (-1, -1)):
            pairs = np.arange(len(offsets))
            while len(pairs):
                words = ids[offsets[pairs] + shift]
                pairs = pairs[(words == self._corpus.ids[positions[pairs] + shift]) & (words != BOUNDARY)]
                lengths[pairs] += 1
                shift += direction
        return lengths

    def _run_through(self, ids: Sequence[int], at: int, position: int) -> int:
        """The length of the run that `ids` and the corpus share where `at` lies over `position`."""
        corpus, shift = self._ids, position - at
        first, stop, size = at, at, len(ids)
        # No id equals a BOUNDARY, so neither loop leaves the training sentence.
        while stop < size and ids[stop] == corpus[stop + shift]:
            stop += 1
        while first and ids[first - 1] == corpus[first - 1 + shift]:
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


def _hashes(columns: Iterable[NDArray[np.int32]]) -> NDArray[np.uint64]:
    """The hashes of n-grams given as their first ids, their second ids and so on, in the high half of a key."""
    terms = (column.view(np.uint32) * np.uint32(factor) for column, factor in zip(columns, _MULTIPLIERS, strict=False))
    return np.left_shift(reduce(iadd, terms), 32, dtype=np.uint64)


def _gram_keys(ids: NDArray[np.int32], size: int, first: int) -> NDArray[np.uint64]:
    """For each n-gram from position `first` on: its hash in the high half, its position in the low. Sorted."""
    keys = np.arange(first, len(ids) - size + 1, dtype=np.uint64)
    for start in range(0, len(keys), _BLOCK):  # in blocks, so that the temporary arrays stay in the cache
        block = keys[start : start + _BLOCK]
        block |= _hashes(ids[first + start + shift :][: len(block)] for shift in range(size))
    keys.sort()
    return keys
