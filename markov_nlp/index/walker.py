"""Random walks along the chain, in either direction, at a temperature."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cached_property
from math import floor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from markov_nlp.index.ngrams import Numbers
from markov_nlp.index.occurrences import START, Occurrences
from markov_nlp.index.rows import Row, cut_up
from markov_nlp.index.rows import row as as_row

Random = Callable[[], float]
Step = tuple[Numbers, Numbers]
"""Of many walks in step: those that are still going, and the position that each took."""

_LEAST_ODDS = 1e-20
"""However low the temperature, a step stays possible for a search that needs it."""
_FEWEST_IN_STEP = 40
"""With fewer walks still going, NumPy's overhead outweighs its speed."""


class Walker:
    """A walk is a list of corpus positions, which carry both the token and its spacing.

    The loops read memoryviews, which index several times faster than arrays do.
    """

    def __init__(self, occurrences: Occurrences, temperature: float) -> None:
        self.occurrences = occurrences
        self.temperature = temperature
        self._even = temperature == 1 and occurrences.weights is None
        self._views = occurrences.first_row.data, occurrences.positions.data, occurrences.state_at.data

    def forward(self, state: int, most: int, random: Random) -> list[int]:
        """From `state` to the end of a sentence, or else `most` + 1 steps."""
        first_row, positions, state_at = self._views
        totals = None if self._even else self._forward_totals
        path = []
        for _ in range(most + 1):
            row = first_row[state]
            choices = first_row[state + 1] - row
            if choices > 1:
                row = row + floor(random() * choices) if totals is None else pick(totals, row, row + choices, random)
            position = positions[row]
            state = state_at[position + 1]
            if not state:
                break
            path.append(position)
        return path

    def forward_each(self, states: list[int], most: int, random: Random) -> list[Row]:
        """`forward` from each state. Many walks go in step, on arrays."""
        if len(states) <= 2 * _FEWEST_IN_STEP:
            return [as_row(self.forward(state, most, random)) for state in states]
        return self._forward_in_step(np.array(states), most, random)

    def _forward_in_step(self, states: Numbers, most: int, random: Random) -> list[Row]:
        count, draw = len(states), _draws(random)
        walks = np.arange(count)
        steps: list[Step] = []
        while len(walks) > _FEWEST_IN_STEP and len(steps) <= most:
            positions, states = self._step(states, draw(len(walks)))
            going = states.nonzero()[0]
            walks, states = walks.take(going), states.take(going)
            steps.append((walks, positions.take(going)))
        paths = _paths(steps, count)
        for walk, state in zip(walks.tolist(), states.tolist(), strict=True):
            paths[walk].extend(self.forward(state, most - len(steps), random))
        return paths

    def forward_costing(
        self, states: Numbers, cost: Callable[[Numbers], NDArray[Any]], total: float, most: int, random: Random
    ) -> list[Row]:
        """Of a walk from each state, those whose tokens cost exactly `total`. The rest stop once they are over it."""
        count, draw = len(states), _draws(random)
        walks, spent, is_exact = np.arange(count), np.zeros(count), np.zeros(count, bool)
        steps: list[Step] = []
        while len(walks) and len(steps) <= most:
            positions, states = self._step(states, draw(len(walks)))
            spent += cost(positions)
            is_exact[walks[(states == START) & (spent == total)]] = True
            going = np.flatnonzero((states != START) & (spent <= total))
            walks, states, spent = walks.take(going), states.take(going), spent.take(going)
            steps.append((walks, positions.take(going)))
        numbers = np.cumsum(is_exact) - 1
        kept = [(numbers[walking[is_exact[walking]]], positions[is_exact[walking]]) for walking, positions in steps]
        return _paths(kept, int(is_exact.sum()))

    def _step(self, states: Numbers, luck: NDArray[np.float64]) -> tuple[Numbers, Numbers]:
        """The position that each walk takes, and the state that it reaches."""
        chain = self.occurrences
        first, stop = chain.first_row.take(states), chain.first_row.take(states + 1)
        if self._even:
            rows = first + (luck * (stop - first)).astype(np.int32)
        else:
            totals = np.asarray(self._forward_totals)
            points = totals[first] + luck * (totals[stop] - totals[first])
            rows = np.minimum(totals.searchsorted(points, "right"), stop) - 1
        positions = chain.positions.take(rows)
        return positions, chain.state_at.take(positions + 1)

    def backward(self, state: int, most: int, random: Random) -> list[int]:
        """From the start of a sentence to `state`, or else `most` + 1 steps.

        Counted from whole sentences, the reversed chain gives each such path exactly its forward odds.
        """
        first_row, positions, state_at = self._views
        totals = None if self._even else self._backward_totals
        path: list[int] = []
        while state != START and len(path) <= most:
            row, stop = first_row[state], first_row[state + 1]
            row = pick(totals, row, stop, random) if totals else row + int(random() * (stop - row))
            path.append(positions[row] - 1)
            state = state_at[path[-1]]
        return path[::-1]

    def odds(self, rows: NDArray[np.int64], states: NDArray[np.integer]) -> NDArray[np.float64]:
        """The probability of each row as the next step from its state."""
        if self._even:
            first_row = self.occurrences.first_row
            return 1 / (first_row[states + 1] - first_row[states])
        return self._forward_odds[rows]

    def visits(self, states: NDArray[np.integer]) -> NDArray[np.float64]:
        """How often sentences pass through each state."""
        first_row = self.occurrences.first_row
        if self.occurrences.weights is None:
            return (first_row[states + 1] - first_row[states]).astype(float)
        return self._state_weights[states]

    @cached_property
    def _state_weights(self) -> NDArray[np.float64]:
        chain = self.occurrences
        return np.add.reduceat(chain.weights_at(chain.positions), chain.first_row[:-1])

    @cached_property
    def _forward_odds(self) -> NDArray[np.float64]:
        return self._tempered(0)

    @cached_property
    def _forward_totals(self) -> memoryview:
        return running_totals(self._forward_odds)

    @cached_property
    def _backward_totals(self) -> memoryview:
        return running_totals(self._tempered(-self.occurrences.order - 1))

    def _tempered(self, offset: int) -> NDArray[np.float64]:
        """(rows,) odds that sum to 1 in each state, tempered by how common the id at `offset` is there."""
        chain = self.occurrences
        first_rows, sizes = chain.first_row[:-1], np.diff(chain.first_row)
        weights = chain.weights_at(chain.positions)
        if self.temperature != 1:
            rows, is_first = chain.group_rows_by(offset)
            steps = np.cumsum(is_first) - 1
            counts = np.empty(len(rows))
            counts[rows] = np.bincount(steps, weights[rows])[steps]
            # Relative to the state's commonest step, so that no power overflows.
            relative = counts / np.repeat(np.maximum.reduceat(counts, first_rows), sizes)
            weights = weights / counts * np.maximum(relative ** (1 / self.temperature), _LEAST_ODDS)
        return weights / np.repeat(np.add.reduceat(weights, first_rows), sizes)


def _draws(random: Random) -> Callable[[int], NDArray[np.float64]]:
    return np.random.default_rng(int(random() * 2**53)).random


def _paths(steps: list[Step], count: int) -> list[Row]:
    sizes = np.bincount(np.concatenate([walking for walking, _ in steps]), minlength=count)
    starts = np.append(0, np.cumsum(sizes))
    joined = np.empty(starts[-1], np.int32)
    for number, (walking, positions) in enumerate(steps):
        joined[starts.take(walking) + number] = positions
    return cut_up(joined, starts[:-1], starts[1:])


def running_totals(weights: NDArray[np.float64]) -> memoryview:
    return np.append(0, np.cumsum(weights)).data


def pick(totals: Sequence[Any], first: int, stop: int, random: Random) -> int:
    """An index from `first` up to `stop`, by the weights whose `running_totals` these are."""
    return bisect_right(totals, totals[first] + random() * (totals[stop] - totals[first]), first + 1, stop) - 1
