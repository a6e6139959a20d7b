"""Counting the runs of ids that begin at given positions."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import BOUNDARY
from markov_nlp.index.ngrams import group, ranks
from markov_nlp.index.occurrences import Occurrences


class Runs(NamedTuple):
    """Each distinct run after each key. All arrays are (runs,)."""

    key: NDArray[np.int32]
    position: NDArray[np.int32]
    """Where it first begins."""
    length: NDArray[np.int32]
    """Less than was asked for where a BOUNDARY closes it."""
    weight: NDArray[Any]
    """Whole numbers unless the corpus is weighted."""


def count_runs(
    occurrences: Occurrences, positions: NDArray[np.int32], keys: NDArray[np.int32], length: int, *, marked: bool
) -> Runs:
    """Count the runs of `length` ids at `positions`, which ascend, apart for each of their `keys`.

    A run stops at a BOUNDARY, which is its last id if `marked`; otherwise that run does not count.
    """
    ids = occurrences.ids
    reached = positions
    order, is_first = group(keys.astype(np.int64) << 31 | ids[reached] if keys.any() else ids[reached])
    for _ in range(length - 1):
        reached = reached + (ids[reached] != BOUNDARY)
        order, is_first = group(ranks(order, is_first).astype(np.int64) << 31 | ids[reached])
    starts = np.flatnonzero(is_first)
    weights: NDArray[Any]
    if occurrences.weights is None:
        weights = np.diff(starts, append=len(order))
    else:
        weights = np.add.reduceat(occurrences.weights[positions[order]], starts)
    first = order[starts]
    if not marked:
        is_whole = ids[reached[first]] != BOUNDARY
        first, weights = first[is_whole], weights[is_whole]
    return Runs(keys[first], positions[first], reached[first] - positions[first] + 1, weights)


def has_whole_context(ids: NDArray[np.int32], positions: NDArray[np.int32], length: int) -> NDArray[np.bool_]:
    """Which positions have `length` items before them in their own sequence."""
    boundaries = np.append(-1, np.flatnonzero(ids == BOUNDARY))
    return positions - boundaries[np.searchsorted(boundaries, positions) - 1] > length
