"""A read-only map from integer keys to rows of numbers that is cheap to copy with a few changes."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.int64]
Rows = NDArray[np.int32 | np.float64]

_MOST_RECENT = 30_000
_FEWEST_SORTED = 256


class _Run(NamedTuple):
    """Sorted keys and their rows."""

    keys: Keys
    rows: Rows

    def find(self, wanted: Keys) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        """Where each key would stand, and whether it does. The run must not be empty."""
        if self.keys[-1] == len(self.keys) - 1:  # every key from 0 up, as of unigrams
            places = np.minimum(wanted, len(self.keys))
        elif len(wanted) < _FEWEST_SORTED or (wanted[:-1] <= wanted[1:]).all():
            places = self.keys.searchsorted(wanted)
        else:  # searches made in order find the keys in the processor's cache, which more than pays for the sort
            order, places = wanted.argsort(), np.empty(len(wanted), np.intp)
            places[order] = self.keys.searchsorted(wanted.take(order))
        return places, self.keys.take(places, mode="clip") == wanted

    def between(self, low: int, high: int) -> _Run:
        start, stop = self.keys.searchsorted((low, high)).tolist()
        return _Run(self.keys[start:stop], self.rows[start:stop])

    def updated(self, newer: _Run) -> _Run:
        if not (len(self.keys) and len(newer.keys)):
            return self if len(self.keys) else newer
        places, found = self.find(newer.keys)
        places += np.cumsum(~found) - ~found
        is_old = np.ones(len(self.keys) + np.count_nonzero(~found), bool)
        is_old[places] = found
        merged = _Run(np.empty(len(is_old), np.int64), np.empty((len(is_old), self.rows.shape[1]), self.rows.dtype))
        merged.keys[is_old], merged.keys[places] = self.keys, newer.keys
        _records(merged.rows)[is_old], _records(merged.rows)[places] = _records(self.rows), _records(newer.rows)
        return merged


class Table(NamedTuple):
    """A large run shared between copies, overridden by a small run of recent changes."""

    settled: _Run
    recent: _Run | None = None

    @classmethod
    def empty(cls, like: Rows) -> Table:
        return cls(_Run(np.empty(0, np.int64), like[:0]))

    def get(self, keys: Keys) -> Rows:
        """The row of each key, or zeros."""
        if not len(self.settled.keys):
            return np.zeros((len(keys), self.settled.rows.shape[1]), self.settled.rows.dtype)
        places, found = self.settled.find(keys)
        rows = self.settled.rows.take(places, axis=0, mode="clip")
        rows[~found] = 0
        if self.recent:
            places, found = self.recent.find(keys)
            rows[found] = self.recent.rows.take(places[found], axis=0)
        return rows

    def between(self, low: int, high: int) -> tuple[Keys, Rows]:
        """The keys from `low` up to `high`, in order, and their rows."""
        run = self.settled.between(low, high)
        return run.updated(self.recent.between(low, high)) if self.recent else run

    def rows(self) -> Rows:
        """All of them, in the order of their keys."""
        return (self.settled.updated(self.recent) if self.recent else self.settled).rows

    def updated(self, keys: Keys, rows: Rows) -> Table:
        """A copy in which these keys, sorted and distinct, have these rows."""
        recent = self.recent.updated(_Run(keys, rows)) if self.recent else _Run(keys, rows)
        if len(recent.keys) > min(_MOST_RECENT, len(self.settled.keys) // 4):
            return Table(self.settled.updated(recent))
        return Table(self.settled, recent)


def _records(rows: Rows) -> NDArray[np.void]:
    """Each row as one item, which NumPy moves several times faster."""
    return rows.view(f"V{rows.shape[1] * rows.itemsize}")[:, 0]
