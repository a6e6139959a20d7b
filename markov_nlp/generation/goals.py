"""A stretch of the chain that a sentence has to cross."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from markov_nlp.index.walker import Walker

NO_STEP = -1
"""Fills a row of steps. As a position it is the corpus's last BOUNDARY, which costs nothing."""


@dataclass(frozen=True, eq=False)
class Goal:
    """Every way to cross it, side by side. Arrays are (crossings,) unless they say otherwise."""

    entry: NDArray[np.integer]
    """The state at which a crossing begins."""
    exit: NDArray[np.integer]
    odds: NDArray[np.float64]
    """Of going from entry to exit this way."""
    steps: NDArray[np.integer]
    """(crossings, most steps) the positions taken."""
    places: NDArray[np.integer]
    """(places, 2) the first and last position of each place where a training sentence crosses it, in order."""
    last: bool = False
    """Whether the sentence ends with it."""

    def path(self, crossing: int) -> list[int]:
        return [position for position in self.steps[crossing].tolist() if position != NO_STEP]

    def weights(self, walker: Walker) -> NDArray[np.float64]:
        """How often sentences take each crossing."""
        return self.odds * walker.visits(self.entry)

    def within(self, states: NDArray[np.integer]) -> Goal:
        """The crossings that a part of the chain still has, in its numbering. `states` are its states here."""
        entry, exit = renumbered(self.entry, states), renumbered(self.exit, states)
        kept = (entry >= 0) & (exit >= 0)
        return Goal(entry[kept], exit[kept], self.odds[kept], self.steps[kept], self.places, self.last)


def renumbered(states: NDArray[np.integer], kept: NDArray[np.integer]) -> NDArray[np.int64]:
    """The index of each state in `kept`, which ascends; -1 for one that is not there."""
    indexes = kept.searchsorted(states)
    return np.where(kept.take(indexes, mode="clip") == states, indexes, -1)
