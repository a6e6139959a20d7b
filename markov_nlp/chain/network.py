"""A chain's states and the steps between them, on ids alone."""

from __future__ import annotations

from bisect import bisect_right
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import BOUNDARY
from markov_nlp.index.occurrences import Occurrences
from markov_nlp.index.runs import has_whole_context

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class Network:
    """With `marked`, a BOUNDARY is a step like any other, back to START. Without, nothing steps over one."""

    def __init__(self, occurrences: Occurrences, *, marked: bool) -> None:
        steps = occurrences.transitions
        kept = slice(None) if marked else steps.item != BOUNDARY
        # These five are (steps,), sorted by source and item.
        self.source, self.item = steps.source[kept], steps.item[kept]
        self.target, self.weight = steps.target[kept], steps.weight[kept]
        self.size = occurrences.state_count
        self.outflow = np.bincount(self.source, self.weight, self.size).astype(np.float64)
        """(states,) the weight of all the steps from each; 0 at a dead end."""
        self.probability = self.weight / self.outflow[self.source]
        self.first_step = np.append(0, np.cumsum(np.bincount(self.source, minlength=self.size)))
        """(states + 1,) the steps from state s run from `first_step[s]` up to `first_step[s + 1]`."""
        examples = occurrences.positions[occurrences.first_row[:-1]]
        self.last_item = occurrences.ids[examples - 1]
        """(states,)"""
        self.is_shown = (
            np.ones(self.size, bool) if marked else has_whole_context(occurrences.ids, examples, occurrences.order)
        )
        """(states,) False for a state that holds a BOUNDARY which users are not to see."""

    @cached_property
    def matrix(self) -> csr_array:
        """(states, states) the probability of each step."""
        from scipy.sparse import csr_array

        return csr_array((self.probability, (self.source, self.target)), shape=(self.size, self.size))

    def walk(self, state: int, steps: int, random: Random) -> tuple[list[int], int]:
        """The ids of `steps` random steps, or fewer if a dead end comes first, and the state that they reach."""
        first_step, running, items, targets = self.first_step.data, self._running.data, self.item.data, self.target.data
        walked = []
        for _ in range(steps):
            first, stop = first_step[state], first_step[state + 1]
            if first == stop:
                break
            step = bisect_right(running, running[first] + random.random(), first + 1, stop) - 1
            walked.append(items[step])
            state = targets[step]
        return walked, state

    @cached_property
    def _running(self) -> NDArray[np.float64]:
        """(steps + 1,) the sum of the probabilities of all earlier steps."""
        return np.append(0, np.cumsum(self.probability))
