"""A read-only map from integer keys to rows of integers that is cheap to copy with a few changes."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.int64]
Rows = NDArray[np.int32]

_MOST_RECENT = 30_000
_FEWEST_SORTED = 256


class _Run(NamedTuple):
    """Sorted keys and their rows. The last key is above any that is sought, so a search never runs off the end."""

    keys: Keys
    rows: Rows

    def find(self, wanted: Keys) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        if len(wanted) < _FEWEST_SORTED or (wanted[:-1] <= wanted[1:]).all():
            places = self.keys.searchsorted(wanted)
        else:  # searches made in order find the keys in the processor's cache, which more than pays for the sort
            order, places = wanted.argsort(), np.empty(len(wanted), np.intp)
            places[order] = self.keys.searchsorted(wanted.take(order))
        return places, self.keys.take(places) == wanted

    def updated(self, keys: Keys, rows: Rows) -> _Run:
        places, found = self.find(keys)
        places += np.cumsum(~found) - ~found
        is_old = np.ones(len(self.keys) + np.count_nonzero(~found), bool)
        is_old[places] = found
        merged = _Run(np.empty(len(is_old), np.int64), np.empty((len(is_old), rows.shape[1]), np.int32))
        merged.keys[is_old], merged.keys[places] = self.keys, keys
        _records(merged.rows)[is_old], _records(merged.rows)[places] = _records(self.rows), _records(rows)
        return merged


class Table(NamedTuple):
    """A large run shared between copies, overridden by a small run of recent changes."""

    settled: _Run
    recent: _Run | None = None

    @classmethod
    def empty(cls, width: int) -> Table:
        return cls(_Run(np.array([np.iinfo(np.int64).max]), np.zeros((1, width), np.int32)))

    def get(self, keys: Keys) -> Rows:
        """The row of each key, or zeros."""
        places, found = self.settled.find(keys)
        rows = self.settled.rows.take(np.where(found, places, -1), axis=0)
        if self.recent:
            places, found = self.recent.find(keys)
            rows[found] = self.recent.rows.take(places[found], axis=0)
        return rows

    def between(self, low: int, high: int) -> tuple[Keys, Rows]:
        """The keys from `low` up to `high`, in order, and their rows."""
        start, stop = self.settled.keys.searchsorted((low, high)).tolist()
        run = _Run(self.settled.keys[start : stop + 1], self.settled.rows[start : stop + 1])
        if self.recent:
            start, stop = self.recent.keys.searchsorted((low, high)).tolist()
            if start < stop:
                run = run.updated(self.recent.keys[start:stop], self.recent.rows[start:stop])
        return run.keys[:-1], run.rows[:-1]

    def updated(self, keys: Keys, rows: Rows) -> Table:
        """A copy in which these keys, sorted and distinct, have these rows."""
        recent = (self.recent or Table.empty(rows.shape[1]).settled).updated(keys, rows)
        if len(self.settled.keys) == 1:
            return Table(recent)
        if len(recent.keys) > min(_MOST_RECENT, len(self.settled.keys) // 4):
            return Table(self.settled.updated(recent.keys[:-1], recent.rows[:-1]))
        return Table(self.settled, recent)


def _records(rows: Rows) -> NDArray[np.void]:
    """Each row as one item, which NumPy moves several times faster."""
    return rows.view(f"V{rows.shape[1] * rows.itemsize}")[:, 0]
