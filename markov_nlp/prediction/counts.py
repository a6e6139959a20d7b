"""Kneser-Ney counts of every n-gram, kept so that adding text costs only as much as that text.

Level k holds the n-grams with k tokens of context. A context stops at the BOUNDARY before its sentence.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import BOUNDARY
from markov_nlp.index.ngrams import group, stable_order
from markov_nlp.prediction.table import Keys, Rows, Table

Floats = NDArray[np.float64]

# The columns of an n-gram's row, which is all zeros for one never seen. Rows are floats where sentences have weights.
NAME = 0
"""One more than the corpus position where it first ended. Unlike a rank, this survives learning."""
COUNT = 1
"""Its occurrences if no level holds a longer context for it; else the distinct tokens seen before it."""
_UNIT = 2
"""Only in rows of floats: the weight of its heaviest sentence. In the sums that count it once, it counts as this."""
TOTAL = -4
"""The sum of its followers' counts. The top level has no followers, and its rows stop before this column."""
CLASSES = slice(-3, None)
"""How many of its followers have a count of 1, of 2, and of 3 or more."""

_WORD_BITS = 32
_BLOCK = 1 << 16  # rows worked on together, so that temporary arrays stay small
_ROUNDING = 1e-6


def is_weighted(rows: Rows) -> bool:
    return rows.dtype.kind == "f"


def units(rows: Rows) -> NDArray:
    """What one occurrence of each n-gram counts as: 1 unless sentences have weights, and 0 if it was never seen."""
    return rows[..., _UNIT] if is_weighted(rows) else np.sign(rows[..., COUNT])


def whole_counts(rows: Rows) -> NDArray:
    """How many of its own units each n-gram's count holds. This chooses its discount."""
    if not is_weighted(rows):
        return rows[..., COUNT]
    return (rows[..., COUNT] / np.where(units(rows), units(rows), 1) + _ROUNDING).astype(np.int32)


class _Batch(NamedTuple):
    """The distinct n-grams of one level in some new text. All arrays are (n-grams,)."""

    keys: Keys
    rows: Rows
    context: NDArray[np.int32]
    """The n-gram without its last token, as an index into the batch one level down."""
    suffix: NDArray[np.int32]
    """The n-gram without its first token, likewise."""
    gain: NDArray
    """What the new text adds to its count."""
    heaviest: Floats | None


class Counts(NamedTuple):
    levels: list[Table]
    """Keyed by the context's NAME and the last token's id."""
    root: Rows
    """(1, width) the row of the empty context."""
    size: int
    """The corpus positions counted."""

    @classmethod
    def empty(cls, order: int, weighted: bool) -> Counts:
        root = np.zeros((1, 7), np.float64) if weighted else np.zeros((1, 6), np.int32)
        return cls([*[Table.empty(root)] * order, Table.empty(root[:, :TOTAL])], root, 0)

    def look_up(self, ids: NDArray[np.integer], longest: int | None = None) -> Rows:
        """(1 + lengths, positions, width) the row of the n-gram of each length, from 0, that ends at each position."""
        levels = self.levels[:longest]
        rows = np.zeros((len(levels) + 1, len(ids), self.root.shape[1]), self.root.dtype)
        rows[0] = self.root
        words = ids.astype(np.int64, copy=False)
        rows[1] = levels[0].get(words)
        for level in range(1, len(levels)):
            found = levels[level].get(_packed(rows[level, :-1, NAME], words[1:], _WORD_BITS))
            rows[level + 1, 1:, : found.shape[1]] = found
        return rows

    def followers(self, level: int, context_name: int) -> tuple[Keys, Rows]:
        """The ids seen after a context of `level` tokens, in order, and their rows."""
        low = context_name << _WORD_BITS
        keys, rows = self.levels[level].between(low, low + (1 << _WORD_BITS))
        return keys - low, rows

    def plus(self, ids: NDArray[np.int32], weights: Floats | None) -> Counts:
        """The counts after reading these sentences too. `weights` are by position."""
        if not len(ids):
            return self
        batches = list(self._batches(ids, weights))
        levels, root = list(self.levels), self.root.copy()
        while batches:
            batch = batches.pop()
            contexts, suffix_gain = (batches[-1].rows, batches[-1].gain) if batches else (root, np.zeros(1))
            for start in range(0, len(batch.keys), _BLOCK):
                _count(batch, slice(start, start + _BLOCK), contexts, suffix_gain)
            levels[len(batches)] = levels[len(batches)].updated(batch.keys, batch.rows)
        return Counts(levels, root, self.size + len(ids))

    def _batches(self, ids: NDArray[np.int32], weights: Floats | None) -> Iterator[_Batch]:
        batch = self._unigrams(ids, weights)
        yield batch
        # The n-gram one level down at each position, as its rank in NAME, which sorts as NAME does in fewer bits.
        by_rank, ranks = _ranked(batch)
        rank_of_word = np.zeros(int(ids.max()) + 1, np.int32)
        rank_of_word[batch.keys] = ranks
        rank_at = rank_of_word[ids]
        for level in range(1, len(self.levels)):
            order, sizes = _group_positions(ids, rank_at, level)
            if not len(order):
                return
            starts = sizes.cumsum(dtype=np.int32) - sizes
            firsts, gain, heaviest = order[starts], sizes, None
            if weights is not None:
                gain, heaviest = (ufunc.reduceat(weights[order], starts) for ufunc in (np.add, np.maximum))
            # Position -1 is the last BOUNDARY, which so serves the first sentence too.
            contexts, suffixes = by_rank[rank_at[firsts - 1]], by_rank[rank_at[firsts]]
            if is_top := level == len(self.levels) - 1:
                del order, starts, rank_at  # the largest level needs their room
            else:  # unless it starts a sentence, an n-gram is counted by the level above
                gain = gain * (ids[firsts - level] == BOUNDARY)
            keys = _packed(batch.rows[contexts, NAME], ids[firsts], _WORD_BITS)
            yield (batch := _Batch(keys, self._rows(level, keys, firsts), contexts, suffixes, gain, heaviest))
            if not is_top:
                by_rank, ranks = _ranked(batch)
                rank_at[:] = 0  # for the positions too near the start of their sentence to have an n-gram
                rank_at[order] = np.repeat(ranks, sizes)
                del order, starts, firsts, sizes, ranks

    def _unigrams(self, ids: NDArray[np.int32], weights: Floats | None) -> _Batch:
        """Ids are few enough to be tallied without a sort."""
        first_use = np.full(int(ids.max()) + 1, len(ids), np.int32)
        np.minimum.at(first_use, ids, np.arange(len(ids), dtype=np.int32))
        words, heaviest = np.flatnonzero(first_use < len(ids)), None
        if weights is not None:
            np.maximum.at(by_word := np.zeros(len(first_use)), ids, weights)
            heaviest = by_word[words]
        rows, root = self._rows(0, words, first_use[words]), np.zeros(len(words), np.int32)
        return _Batch(words, rows, root, root, np.zeros(len(words), rows.dtype), heaviest)

    def _rows(self, level: int, keys: Keys, firsts: NDArray[np.int32]) -> Rows:
        """The rows of these n-grams so far. A new one is named after its first position in the new text."""
        rows = self.levels[level].get(keys)
        np.copyto(rows[:, NAME], firsts + (self.size + 1), where=rows[:, NAME] == 0)
        return rows


def _ranked(batch: _Batch) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The n-gram of each rank in NAME, and the rank of each n-gram. Ranks start at 1."""
    by_name = stable_order(batch.rows[:, NAME].astype(np.int32))
    ranks = np.empty_like(by_name)
    ranks[by_name] = np.arange(1, len(ranks) + 1)
    return np.insert(by_name, 0, 0), ranks


def _group_positions(ids: NDArray[np.int32], rank_at: NDArray[np.int32], level: int) -> tuple[NDArray, NDArray]:
    """The positions that have an n-gram of this level, sorted by it, and how many of them each n-gram has."""
    id_bits = int(ids.max()).bit_length()
    keys = _packed(np.roll(rank_at, 1), ids, id_bits)
    if level > 1:
        keys[np.roll(ids == BOUNDARY, 1)] = 0
    without = np.count_nonzero(keys < 1 << id_bits)
    order, is_first = group(keys, overwrite=True)
    del keys
    return order[without:], np.diff(np.flatnonzero(np.append(is_first[without:], True)).astype(np.int32))


def _packed(high: NDArray, low: NDArray[np.integer], low_bits: int) -> Keys:
    keys = high.astype(np.int64)
    keys <<= low_bits
    keys |= low
    return keys


def _count(batch: _Batch, block: slice, contexts: Rows, suffix_gain: NDArray) -> None:
    """Add some n-grams' gains to their counts, and pass the changes down to their contexts and suffixes."""
    rows, gain = batch.rows[block], batch.gain[block]
    before = rows.copy()
    rows[:, COUNT] += gain
    if batch.heaviest is not None:
        rows[:, _UNIT] = np.maximum(rows[:, _UNIT], batch.heaviest[block])
    np.add.at(suffix_gain, batch.suffix[block], units(rows) - units(before))
    cells, totals = contexts.reshape(-1), (batch.context[block] + np.int64(1)) * contexts.shape[1] + TOTAL
    np.add.at(cells, totals, gain)
    np.add.at(cells, totals + np.minimum(whole_counts(rows), 3), units(rows))
    np.subtract.at(cells, totals + np.minimum(whole_counts(before), 3), units(before))
