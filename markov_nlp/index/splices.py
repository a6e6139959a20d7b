"""Paths of the chain that are made of just two training sentences.

A splice follows its frame sentence, crosses to a donor where both have one state, and either stays there to the end
or crosses back a few tokens later. Each crossing is a seam.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import iadd
from typing import Any

import numpy as np
from numpy.typing import NDArray

from markov_nlp.index.ngrams import Numbers, spread
from markov_nlp.index.passage import Passage


@dataclass(frozen=True, eq=False)
class Splices:
    passage: Passage
    cuts: Numbers
    """(6, splices) positions in the passage. The three pieces of a path are the ranges between them, pair by pair."""
    lead: int = 0
    """The tokens of a prompt, which stand before every path."""

    def __len__(self) -> int:
        return self.cuts.shape[1]

    def __getitem__(self, chosen: Numbers) -> Splices:
        return Splices(self.passage, self.cuts.take(chosen, axis=1), self.lead)

    def where(self, is_kept: NDArray[np.bool_]) -> Splices:
        return self if is_kept.all() else self[np.flatnonzero(is_kept)]

    def in_corpus(self) -> Numbers:
        """(splices, 6) the cuts, by corpus position."""
        return self.passage.origin[self.cuts.T]

    def pieces(self) -> Iterator[tuple[Numbers, Numbers]]:
        return zip(self.cuts[::2], self.cuts[1::2], strict=True)

    @cached_property
    def tokens(self) -> Numbers:
        return (self.cuts[1::2] - self.cuts[::2]).sum(axis=0, dtype=np.int32) + self.lead

    @property
    def returns(self) -> NDArray[np.bool_]:
        """Whether each crosses back to its frame."""
        return self.cuts[4] < self.cuts[5]

    @property
    def sentences(self) -> tuple[Numbers, Numbers]:
        """The frame and the donor, by their numbers in the corpus."""
        return self.passage.sentence[self.cuts[1]], self.passage.sentence[self.cuts[2]]

    @property
    def longest_run(self) -> Numbers:
        """The fewest tokens in a row that each is sure to share with a training sentence."""
        (begin, leave, enter, stop, resume, end), order = self.cuts, self.passage.order
        head = leave - begin + np.minimum(self.passage.before[begin], self.lead)
        return np.maximum(head, order + np.maximum(stop - enter, end - resume))

    def total(self, cost: Callable[[Numbers], NDArray[Any]]) -> NDArray[Any]:
        """The sum along each path of a cost by corpus position."""
        origin = self.passage.origin
        if len(self) > len(origin) / 50:
            return self.summed(self.passage.running(cost(origin)))
        positions, pieces = spread(self.cuts[::2].T.ravel(), self.cuts[1::2].T.ravel())
        return np.bincount(pieces // 3, cost(origin[positions]), len(self))

    def summed(self, running: NDArray[Any]) -> NDArray[Any]:
        """The sum along each path of the values whose `Passage.running` sums these are."""
        return reduce(iadd, (running.take(stop) - running.take(start) for start, stop in self.pieces()))

    def hold_any(self, places: Numbers) -> NDArray[np.bool_]:
        """Whether a piece of each covers one of these (places, 2) first and last corpus positions, which ascend."""
        origin, lasts = self.passage.origin, np.append(places[:, 1], np.int64(len(self.passage.corpus.ids)))
        next_lasts = lasts[places[:, 0].searchsorted(origin[self.cuts[::2]])]
        return np.logical_or.reduce(next_lasts < origin[self.cuts[1::2]])


def path_of(cuts: list[int]) -> list[int]:
    begin, leave, enter, stop, resume, end = cuts
    return [*range(begin, leave), *range(enter, stop), *range(resume, end)]
