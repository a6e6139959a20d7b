"""Kneser-Ney counts of every n-gram, kept so that adding text costs only as much as that text.

Level k holds the n-grams with k tokens of context. A context stops at the BOUNDARY before its sentence.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import BOUNDARY
from markov_nlp.index.ngrams import group, ranks
from markov_nlp.prediction.table import Keys, Rows, Table

# The columns of an n-gram's row, which is all zeros for one never seen.
NAME = 0
"""One more than the corpus position where it first ended. Unlike a rank, this survives learning."""
COUNT = 1
"""Its occurrences if no level holds a longer context for it; else the distinct tokens seen before it."""
TOTAL = 2
"""The sum of its followers' counts."""
CLASSES = slice(3, 6)
"""How many of its followers have a count of 1, of 2, and of 3 or more."""
_WIDTH = 6

_WORD_BITS = 32


class _Batch(NamedTuple):
    """The distinct n-grams of one level in some new text. All arrays are (n-grams,)."""

    keys: Keys
    rows: Rows
    context: NDArray[np.int32]
    """The n-gram without its last token, as an index into the batch one level down."""
    suffix: NDArray[np.int32]
    """The n-gram without its first token, likewise."""
    occurrences: NDArray[np.integer]
    """Those that no level holds a longer context for."""


class Counts(NamedTuple):
    levels: list[Table]
    """Keyed by the context's NAME and the last token's id."""
    root: Rows
    """(1, width) the row of the empty context."""
    size: int
    """The corpus positions counted."""

    @classmethod
    def empty(cls, order: int) -> Counts:
        return cls([Table.empty(_WIDTH)] * (order + 1), np.zeros((1, _WIDTH), np.int32), 0)

    def look_up(self, ids: NDArray[np.integer], longest: int | None = None) -> Rows:
        """(1 + lengths, positions, width) the row of the n-gram of each length, from 0, that ends at each position."""
        levels = self.levels[:longest]
        rows = np.zeros((len(levels) + 1, len(ids), _WIDTH), np.int32)
        rows[0] = self.root
        words = ids.astype(np.int64, copy=False)
        rows[1] = levels[0].get(words)
        for level in range(1, len(levels)):
            keys = np.left_shift(rows[level, :-1, NAME], _WORD_BITS, dtype=np.int64)
            keys |= words[1:]
            rows[level + 1, 1:] = levels[level].get(keys)
        return rows

    def followers(self, level: int, context_name: int) -> tuple[Keys, NDArray[np.int32]]:
        """The ids seen after a context of `level` tokens, in order, and their counts."""
        low = context_name << _WORD_BITS
        keys, rows = self.levels[level].between(low, low + (1 << _WORD_BITS))
        return keys - low, rows[:, COUNT]

    def plus(self, ids: NDArray[np.int32]) -> Counts:
        """The counts after reading these sentences too."""
        batches = self._batches(ids)
        levels, root = list(self.levels), self.root.copy()
        new_suffixes = np.empty(0, np.int32)
        while batches:
            batch = batches.pop()
            before = batch.rows[:, COUNT].copy()
            after = before + batch.occurrences + np.bincount(new_suffixes, minlength=len(before))
            batch.rows[:, COUNT] = after
            _recount(batches[-1].rows if batches else root, batch.context, before, after)
            levels[len(batches)] = levels[len(batches)].updated(batch.keys, batch.rows)
            new_suffixes = batch.suffix[before == 0]
        return Counts(levels, root, self.size + len(ids))

    def _batches(self, ids: NDArray[np.int32]) -> list[_Batch]:
        batches: list[_Batch] = []
        id_bits = int(ids.max(initial=0)).bit_length()
        # As the level rises, positions too near the start of their sentence drop out.
        positions = np.arange(len(ids), dtype=np.int32)
        gram_at = np.zeros(len(ids), np.int32)
        names = np.zeros(1, np.int64)
        for level, table in enumerate(self.levels):
            if not len(positions):
                break
            # Position -1 is the last BOUNDARY, which so serves the first sentence too.
            contexts = gram_at.take(positions - 1)
            order, is_first = group(names.take(contexts) << id_bits | ids.take(positions))
            examples = order[is_first]
            first_positions, contexts = positions.take(examples), contexts.take(examples)
            keys = names.take(contexts) << _WORD_BITS | ids.take(first_positions)
            rows = table.get(keys)
            names = np.where(rows[:, NAME], rows[:, NAME], first_positions + np.int64(self.size + 1))
            rows[:, NAME] = names
            grams = ranks(order, is_first)
            if level == len(self.levels) - 1:
                goes_on = np.zeros(len(positions), bool)
            else:
                goes_on = ids.take(positions - level) != BOUNDARY if level else np.ones(len(positions), bool)
            occurrences = np.bincount(grams[~goes_on], minlength=len(keys)).astype(np.int32)
            batches.append(_Batch(keys, rows, contexts, gram_at.take(first_positions), occurrences))
            gram_at[positions] = grams
            positions = positions[goes_on]
        return batches


def _recount(contexts: Rows, owners: NDArray[np.int32], before: NDArray[np.int32], after: NDArray[np.int64]) -> None:
    """Update the rows of contexts whose followers' counts have changed."""
    contexts[:, TOTAL] += np.bincount(owners, after - before, len(contexts)).astype(np.int32)
    slots = owners * np.int64(4)
    classes = np.bincount(slots + np.minimum(after, 3), minlength=4 * len(contexts))
    np.subtract.at(classes, (slots + np.minimum(before, 3))[before > 0], 1)
    contexts[:, CLASSES] += classes.reshape(-1, 4)[:, 1:]
