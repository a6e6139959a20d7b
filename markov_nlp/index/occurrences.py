"""The order-N chain itself, on ids alone."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import BOUNDARY
from markov_nlp.errors import check_count
from markov_nlp.index.ngrams import context_keys, group, ranks, spread

MAX_ORDER = 100

START = 0
"""The state at the start of every sequence."""

_MOST_INSERTED = 500
"""Beyond this many new positions, sorting afresh is faster than finding a place for each."""


def check_order(order: object) -> int:
    return check_count("order", order, most=MAX_ORDER)


class Transitions(NamedTuple):
    """Each distinct step, sorted by source and item. All arrays are (transitions,)."""

    source: NDArray[np.int32]
    item: NDArray[np.int32]
    target: NDArray[np.int32]
    """START after a BOUNDARY."""
    weight: NDArray[np.float64]


class Occurrences:
    """The positions of a corpus, grouped by the state before each.

    Choosing evenly among a state's positions and reading the id there is one step of the chain; reading the id
    before it is one step of the reversed chain. Whatever else belongs to a position, such as spacing, comes along.
    States are sorted by context, latest id first, so those that share a shorter context are neighbours.
    """

    def __init__(
        self,
        ids: NDArray[np.int32],
        order: int,
        weights: NDArray[np.float64] | None = None,
        grouped: tuple[NDArray[np.int32], NDArray[np.bool_]] | None = None,
    ) -> None:
        self.ids = ids
        """(positions,) sequences, each followed by BOUNDARY."""
        self.order = order
        self.weights = weights
        """(positions,) or None where all weigh 1."""
        positions, self._is_first = grouped or group(context_keys(ids, order), overwrite=True)
        self.positions = positions
        """(rows,) by state, and in corpus order within a state."""
        self.first_row = np.flatnonzero(np.append(self._is_first, True)).astype(np.int32)
        """(states + 1,) state s owns the rows from `first_row[s]` up to `first_row[s + 1]`."""
        self.state_at = ranks(positions, self._is_first, len(ids) + 1)
        """(positions + 1,) the state before each position, and START after the last."""

    @property
    def state_count(self) -> int:
        return len(self.first_row) - 1

    def extended(self, ids: NDArray[np.int32], weights: NDArray[np.float64] | None) -> Occurrences:
        """The index of a corpus that begins with this one."""
        if len(ids) - len(self.ids) > _MOST_INSERTED:
            return Occurrences(ids, self.order, weights)
        added = sorted((_context(ids.data, at, self.order), at) for at in range(len(self.ids), len(ids)))
        rows, is_first, previous = [], [], None
        for context, _ in added:
            known = self.states_after(context)
            rows.append(self.first_row[known.stop])
            is_first.append(not known and context != previous)
            previous = context
        positions = np.insert(self.positions, rows, [at for _, at in added])
        return Occurrences(ids, self.order, weights, (positions, np.insert(self._is_first, rows, is_first)))

    def within(self, positions: NDArray[np.integer]) -> tuple[Occurrences, NDArray[np.int32]]:
        """The chain of some whole sequences alone, and the number that each of its states has here."""
        order, is_first = group(self.state_at[positions])
        kept = positions[order].astype(np.int32)
        return Occurrences(self.ids, self.order, self.weights, (kept, is_first)), self.state_at[kept[is_first]]

    def context(self, state: int) -> tuple[int, ...]:
        """A state's ids, latest first. One near the start of a sequence stops at the BOUNDARY."""
        return _context(self.ids.data, int(self.positions[self.first_row[state]]), self.order)

    def states_after(self, context: Sequence[int]) -> range:
        """The states whose context begins with these ids, latest first."""
        ids, positions, wanted = self.ids.data, self.positions.data, tuple(context)

        def context_of(row: int) -> tuple[int, ...]:
            return _context(ids, positions[row], len(wanted))

        first_rows = self.first_row.data[:-1]
        first = bisect_left(first_rows, wanted, key=context_of)
        return range(first, bisect_right(first_rows, wanted, first, key=context_of))

    def positions_after(self, context: Sequence[int]) -> NDArray[np.int32]:
        """The positions that follow these ids, latest first, however many they are."""
        states = self.states_after(context[: self.order])
        found = self.positions[self.first_row[states.start] : self.first_row[states.stop]]
        for back in range(self.order, len(context)):
            found = found[self.ids[found - back - 1] == context[back]]
        return found

    def positions_after_word(self, word: int) -> NDArray[np.int32]:
        return self.positions[self.first_row[self.first_state[word]] : self.first_row[self.first_state[word + 1]]]

    def rows_of(self, states: NDArray[np.integer]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Every row of these states, and the index in `states` of each row's owner."""
        return spread(self.first_row[states], self.first_row[states + 1])

    def weights_at(self, positions: NDArray[np.integer]) -> NDArray[np.float64]:
        return np.ones(len(positions)) if self.weights is None else self.weights[positions]

    @cached_property
    def first_state(self) -> NDArray[np.int64]:
        """(ids + 1,) the states that end in id i run from `first_state[i]` up to `first_state[i + 1]`."""
        latest = self.ids.take(self.positions.take(self.first_row[:-1]) - 1)
        return np.append(0, np.cumsum(np.bincount(latest)))

    @cached_property
    def transitions(self) -> Transitions:
        rows, is_first = self.group_rows_by(0)
        positions = self.positions[rows]
        examples = positions[is_first]
        weight = np.add.reduceat(self.weights_at(positions), np.flatnonzero(is_first))
        return Transitions(self.state_at[examples], self.ids[examples], self.state_at[examples + 1], weight)

    def group_rows_by(self, offset: int) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
        """Group the rows by state, then by the id at `offset` from their position."""
        states = np.cumsum(self._is_first, dtype=np.int64) - 1
        neighbours = self.ids.take(self.positions + offset, mode="wrap")
        if offset < 0:
            # Before the start of a sequence there is nothing to tell rows apart.
            for back in range(1, -offset):
                neighbours[self.ids.take(self.positions - back, mode="wrap") == BOUNDARY] = BOUNDARY
        return group(states << int(self.ids.max()).bit_length() | neighbours, overwrite=True)


def _context(ids: memoryview, position: int, length: int) -> tuple[int, ...]:
    context = []
    # Index -1 is the corpus's last BOUNDARY, which so serves the first sequence too.
    for at in range(position - 1, position - 1 - length, -1):
        context.append(ids[at])
        if ids[at] == BOUNDARY:
            break
    return tuple(context)
