"""`novelty` and `max_overlap`."""

from enum import IntEnum
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from markov_nlp.corpus import BOUNDARY
from markov_nlp.generation.constraints.protocol import Constraint, Context
from markov_nlp.generation.drafts import MANY, Draft
from markov_nlp.index.overlaps import longest_new_run, longest_new_runs
from markov_nlp.index.rows import laid_out
from markov_nlp.index.splices import Splices


class Level(IntEnum):
    COPY = 0
    VARIANT = 1
    """Not a copy, but shares too long a run with the corpus."""
    NEW = 2


class Novelty(Constraint):
    """The one constraint that gives way: `selection` lowers the level when nothing better can be found."""

    def __init__(self, context: Context, least: Level) -> None:
        self.least, self._max_overlap = least, context.controls.max_overlap
        self._overlaps, self._order = context.indexes.overlaps, context.indexes.order

    def allows(self, draft: Draft) -> bool:
        if self.least == Level.NEW:
            run = (self._max_overlap or longest_new_run(len(draft.ids))) + 1
            # Every step of a walk repeats order + 1 tokens of the corpus.
            if run <= min(len(draft.path), self._order + 1) or self._overlaps.shares_run(draft.ids, run):
                return False
        return self.least == Level.COPY or not self._overlaps.is_copy(draft.ids)

    def keep(self, drafts: list[Draft]) -> list[Draft]:
        if len(drafts) < MANY or self.least != Level.NEW or drafts[0].prompt.text:
            return super().keep(drafts)
        ids, starts = laid_out([draft.ids for draft in drafts], BOUNDARY)
        return list(compress(drafts, self._overlaps.are_new(ids, starts, self._longest(np.diff(starts) - 1) + 1)))

    def sift(self, splices: Splices) -> Splices:
        return splices.where(splices.longest_run <= self._longest(splices.tokens))

    def _longest(self, tokens: NDArray[np.integer]) -> NDArray[np.int64]:
        return np.full(len(tokens), self._max_overlap) if self._max_overlap else longest_new_runs(tokens)
